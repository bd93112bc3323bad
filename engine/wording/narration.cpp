#include <numeric>

#include <blackjack/game.hpp>
#include <blackjack/narration.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

class Narrator {
public:
    Narrator(const State& before, const Event& event, const Voice& voice)
        : before_(before), event_(event), voice_(voice), after_(before.table) {
        if (const auto& setup = before.setup ? before.setup : event.setup) rules_ = setup->rules;
        apply(after_, event);
    }

    Story story() const {
        switch (event_.kind) {
        case Kind::game_start: return game_start();
        case Kind::shuffle:
        case Kind::reshuffle: return shuffle();
        case Kind::round_start: return {fmt::format("Round {} begins", event_.round), rules_.betting ? stakes() : ""};
        case Kind::deal: return deal();
        case Kind::hit: return {hit_or_stand("hit"), drawn()};
        case Kind::stand: return {hit_or_stand("stand"), ""};
        case Kind::double_down:
            return {fmt::format("{} on {}", does("double"), total_before()),
                    "Twice the stake for one card. " + drawn()};
        case Kind::reveal: return {fmt::format("{} reveals {}: {}", opponent(), card(), standing()), ""};
        case Kind::split:
            return {fmt::format("{} {}", does("split"), cards_text(hand_on(before_.table), voice_.card)),
                    "Each card starts a hand with a stake of its own"};
        case Kind::surrender: return {fmt::format("{} {}", does("surrender"), total_before()), what_surrender_costs()};
        case Kind::insure: return {does("insure"), "Half the stake is bet on a dealer's blackjack, at 2:1"};
        case Kind::decline: return {does("decline") + " insurance", ""};
        case Kind::settle: return settle();
        case Kind::disclose: return disclose();
        }
        return {};
    }

private:
    bool by_player() const { return event_.seat == Seat::player; }
    std::string_view opponent() const { return opponent_title(rules_); }
    std::string card() const { return event_.card ? voice_.card(*event_.card) : "a card"; }
    Hand hand_on(const Table& table) const {
        return by_player() ? hand_of(table, event_).cards : table.dealer_showing();
    }
    std::string total_before() const { return total_text(hand_on(before_.table).total()); }
    std::string standing() const {
        if (!by_player()) return standing_text(rules_, hand_on(after_));
        return player_standing_text(rules_, hand_on(after_), box_of(after_, event_).is_split());
    }
    std::string drawn() const { return fmt::format("{} makes {}", card(), standing()); }

    /// "Dealer hits", "Box 3, hand 2 hits", "You hit"
    std::string does(std::string_view verb) const {
        const std::string_view ending = verb.ends_with("sh") ? "es" : "s";
        if (!by_player()) return fmt::format("{} {}{}", opponent(), verb, ending);
        if (event_.box || event_.hand) return fmt::format("{} {}{}", hand_title(event_.box, event_.hand), verb, ending);
        return voice_.to_player ? fmt::format("You {}", verb) : fmt::format("Player {}{}", verb, ending);
    }

    std::string stakes() const {
        if (after_.box_count == 1) return "The stake is " + money_text(after_.total_stake());
        std::string text;
        for (const TableBox& box : after_.boxes)
            text += fmt::format("{} {} on box {}", text.empty() ? "The stakes are" : ",", money_text(box.stake),
                                box.number);
        return text;
    }

    std::string what_surrender_costs() const {
        const Card up = after_.dealer[0];
        if (dealer_looks(rules_, up) || !may_make_natural(up)) return "Half the stake is given up";
        return surrender_is_early(rules_, up) ? "Half the stake is given up, even if the dealer gets blackjack"
                                              : "Half the stake is given up, or all if the dealer gets blackjack";
    }

    Story game_start() const {
        if (!event_.setup) return {"The game starts", ""};
        const Setup& setup = *event_.setup;
        std::string detail = "The seed is " + quote(setup.seed);
        if (setup.house)
            detail = fmt::format("It is a fair game, whose house has committed to the secret of every {}",
                                 setup.is_dealt(Dealt::by_move) ? "move" : "shoe");
        if (setup.player) detail += ". The player signs each move";
        if (setup.own_box) detail += fmt::format(". The player has box {}", *setup.own_box);
        if (setup.limits != Limits{}) detail += ". " + capitalised(limits_text(setup.limits));
        if (!setup.stacked.empty())
            detail += ". The first shoe is stacked with " + cards_text(setup.stacked, voice_.card);
        if (setup.origin) detail += fmt::format(". It is an excerpt of round {} of another game", setup.origin->round);
        return {fmt::format("The game starts under {}", rules_text(setup.rules)), detail};
    }

    Story shuffle() const {
        const ShoeNumber shoe = event_.shoe.value_or(0);
        if (event_.refill)
            return {fmt::format("Shoe {} has run out", shoe), "The cards not on the table are shuffled to refill it"};
        const std::string headline = fmt::format("Shoe {} is shuffled", shoe);
        if (before_.is_dealt(Dealt::by_shoe))
            return {headline, fmt::format("Its client seed is '{}'", printable(event_.client_seed))};
        if (event_.kind == Kind::shuffle) return {headline, "It holds " + count_of(rules_.decks, "deck")};
        if (before_.shoe.refilled) return {headline, "The last one ran out"};
        if (cut_position(rules_) == 0) return {headline, "Every round has a new shoe"};
        return {headline, fmt::format("The last one reached its cut, at {} cards", cut_position(rules_))};
    }

    Story disclose() const {
        return {fmt::format("Shoe {} {} and is disclosed", event_.shoe.value_or(0),
                            before_.setup && !needs_new_shoe(before_) ? "ends early" : "ends"),
                event_.secret ? "Its secret is " + hex_text(*event_.secret) : ""};
    }

    Story deal() const {
        if (event_.face_down) return {fmt::format("{} {} face down", does("get"), card()), ""};
        const std::string headline = fmt::format("{} {}", does("get"), card());
        return {hand_on(after_).size() < 2 ? headline : fmt::format("{}: {}", headline, standing()), ""};
    }

    std::string hit_or_stand(std::string_view verb) const {
        if (by_player())
            return fmt::format("{} {}{}", does(verb), event_.kind == Kind::stand ? "on " : "", total_before());
        const Total total = before_.table.dealer.total();
        if (total.value() < rules_.stand_on)
            return fmt::format("{}: {} is below {}", does(verb), total_before(), rules_.stand_on);
        if (opponent_draws(rules_, total)) return fmt::format("{}: these rules draw on soft 17", does(verb));
        return fmt::format("{}: {} is {} or more", does(verb), total_before(), rules_.stand_on);
    }

    std::string why_by_natural(Outcome outcome) const {
        if (outcome == Outcome::win) return fmt::format("blackjack pays {}", name(rules_.natural_pays));
        if (has_spared_bets(rules_, box_of(after_, event_))) return "the dealer's blackjack takes only the first stake";
        return outcome == Outcome::push ? "both have blackjack" : "the dealer has blackjack";
    }

    std::string why_settled() const {
        const int player = hand_on(after_).total().value();
        const int other = after_.dealer.total().value();
        const std::string them = "the " + std::string(name(rules_.opponent));
        const Outcome outcome = event_.outcome.value_or(Outcome::push);
        switch (event_.reason.value_or(Reason::totals)) {
        case Reason::natural: return why_by_natural(outcome);
        case Reason::charlie: return fmt::format("{} cards without busting", rules_.charlie);
        case Reason::player_bust: return fmt::format("bust with {}", player);
        case Reason::dealer_bust: return fmt::format("{} busts with {}", them, other);
        case Reason::both_bust: return "both bust";
        case Reason::surrender: return "surrendered";
        case Reason::insurance: return them + (outcome == Outcome::win ? " has blackjack" : " has no blackjack");
        case Reason::totals: break;
        }
        if (player == other) return fmt::format("both have {}", player);
        return fmt::format("{} {} {}", player, player > other ? "beats" : "is short of", other);
    }

    Story settle() const {
        const std::string_view verb = name(event_.outcome.value_or(Outcome::push));
        const std::string insurance = event_.box ? fmt::format("Box {}'s insurance", *event_.box) : "Insurance";
        std::string who = event_.reason == Reason::insurance ? fmt::format("{} {}s", insurance, verb) : does(verb);
        const Money net = event_.net.value_or(Money{});
        if (rules_.betting && net != Money{}) who += " " + money_text(std::max(net, -net));
        return {fmt::format("{}: {}", who, why_settled()), ""};
    }

    const State& before_;
    const Event& event_;
    const Voice& voice_;
    Table after_;
    Rules rules_;
};

}  // namespace

Story tell(const State& before, const Event& event, const Voice& voice) {
    return Narrator(before, event, voice).story();
}

std::string kind_of_game_text(const Setup& setup) {
    return rules_text(setup.rules) + (setup.stacked.empty() ? "" : ", stacked") + (setup.house ? ", fair" : "") +
           (setup.own_box ? fmt::format(", box {}", *setup.own_box) : "");
}

std::string bets_text(const Limits& limits) {
    const auto& [bankroll, least, most] = limits;
    if (least && least == most) return "bets of " + money_text(*least);
    if (least && most) return fmt::format("bets of {} to {}", money_text(*least), money_text(*most));
    if (least) return fmt::format("bets of {} or more", money_text(*least));
    return most ? "bets of up to " + money_text(*most) : "";
}

std::string limits_text(const Limits& limits) {
    std::string bets = bets_text(limits);
    if (!limits.bankroll) return bets;
    return "bankroll " + money_text(*limits.bankroll) + (bets.empty() ? "" : ", " + bets);
}

std::string_view opponent_title(const Rules& rules) { return rules.opponent == Opponent::rival ? "Rival" : "Dealer"; }

std::string standing_text(const Rules& rules, const Hand& hand, bool after_split) {
    if (is_natural(rules, hand, after_split)) return "blackjack";
    return total_text(hand.total()) + (hand.total().bust() ? ", bust" : "");
}

std::string player_standing_text(const Rules& rules, const Hand& hand, bool after_split) {
    return standing_text(rules, hand, after_split) + (is_charlie(rules, hand) ? ", a Charlie" : "");
}

std::string hand_title(std::optional<BoxNumber> box, std::optional<int> hand) {
    if (box && hand) return fmt::format("Box {}, hand {}", *box, *hand);
    if (box) return fmt::format("Box {}", *box);
    return hand ? fmt::format("Hand {}", *hand) : "Player";
}

std::string hand_title(const Table& table, const TableBox& box, const PlayerHand& hand) {
    return hand_title(table.box_count > 1 ? std::optional(box.number) : std::nullopt,
                      box.is_split() ? std::optional(hand.number) : std::nullopt);
}

std::vector<std::size_t> hands_by_number(const TableBox& box) {
    std::vector<std::size_t> places(box.hands.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, {}, [&](std::size_t place) { return box.hands[place].number; });
    return places;
}

std::string move_in_words(std::string_view move) {
    const auto command = parse_move(move, "", {});
    const auto* const bet = command ? std::get_if<StartRound>(&*command) : nullptr;
    if (bet == nullptr) return quote(move);
    std::string stakes;
    for (const Money stake : bet->stakes) stakes += (stakes.empty() ? "" : " / ") + money_text(stake);
    return "the bet of " + stakes;
}

std::vector<std::string> felt_phrases(const Rules& rules) {
    const std::string stands = rules.hit_soft_17 ? "hits soft 17" : fmt::format("stands on {}", rules.stand_on);
    std::vector phrases{fmt::format("{} {}", opponent_title(rules), stands)};
    if (rules.opponent == Opponent::rival) return {phrases.front(), "one card a turn"};
    phrases.push_back(fmt::format("blackjack pays {}", name(rules.natural_pays)));
    if (!rules.hole_card) phrases.emplace_back("no hole card");
    if (rules.peek != Peek::all) phrases.emplace_back(rules.peek == Peek::ace ? "peeks under an ace" : "no peek");
    return phrases;
}

std::string_view warning_for_newcomers(const Rules& rules) {
    if (rules.opponent != Opponent::rival) return "";
    return "Standing is not final: if the rival draws, you choose again. A round ends when both stand or one busts.";
}

std::string showing_text(Card up) {
    return up.rank() == Rank::ace ? "ace showing" : fmt::format("{} showing", up.points());
}

}  // namespace blackjack
