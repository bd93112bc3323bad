#include <functional>
#include <tuple>

#include <blackjack/conformance.hpp>
#include <blackjack/play_rules.hpp>
#include <blackjack/strategy.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

using enum Action;

bool has_aces(const Hand& hand) { return std::ranges::count(hand, Rank::ace, &Card::rank) > 1; }

/// Whether the hand was ever so, as its cards came.
template <typename Test>
bool was_ever(const Hand& hand, Test holds) {
    Total total;
    std::size_t cards = 0;
    return std::ranges::any_of(hand, [&](Card card) {
        total = total.plus(card.points());
        return ++cards >= 2 && holds(total);
    });
}

bool turned_hard(const Hand& hand) {
    return !hand.total().soft() && was_ever(hand, [](Total total) { return total.soft(); });
}

using Position = ChartHand::Type;

struct Choice {
    Action action;
    Hand cards;

    Position position() const { return is_pair(Rules{}, cards) ? Position::pair : ChartHand::of(cards.total()).type; }
};

/// One box's round, with the questions that the traits ask of it.
struct Play {
    const Rules& rules;
    const Table& table;
    const TableBox& box;
    std::vector<Choice> choices;

    const Hand& dealer() const { return table.dealer; }
    int up() const { return dealer()[0].points(); }
    bool dealer_has_natural() const { return is_natural(rules, dealer(), false); }
    /// When it was to draw or stand.
    bool dealer_had(int value, bool soft) const {
        const bool has_played = table.dealer_stood || dealer().size() > 2;
        return has_played &&
               was_ever(dealer(), [&](Total total) { return total.value() == value && total.soft() == soft; });
    }

    template <typename Test>
    bool any_hand(Test holds) const {
        return std::ranges::any_of(box.hands, [&](const PlayerHand& hand) { return holds(hand.cards); });
    }
    bool settles(Reason reason, Outcome outcome) const {
        return std::ranges::any_of(box.hands, [&](const PlayerHand& hand) {
            return hand.result && hand.result->reason == reason && hand.result->outcome == outcome;
        });
    }
    std::ptrdiff_t busts() const {
        return std::ranges::count_if(box.hands, [](const PlayerHand& hand) { return hand.cards.total().bust(); });
    }
    bool lives_with(std::size_t cards) const {
        return any_hand([&](const Hand& hand) { return hand.size() >= cards + (hand.total().bust() ? 1 : 0); });
    }
    bool has_charlie() const {
        return any_hand([&](const Hand& hand) { return is_charlie(rules, hand); });
    }
    bool splits_aces() const { return is_split_ace(box.hands[0].cards, box.hands.size()); }
    bool has_rank(Rank rank) const {
        const auto holds = [&](const Hand& hand) { return std::ranges::count(hand, rank, &Card::rank) > 0; };
        return holds(dealer()) || any_hand(holds);
    }

    template <typename Test>
    bool chose_where(Action action, Test holds) const {
        return std::ranges::any_of(choices, [&](const Choice& each) { return each.action == action && holds(each); });
    }
    bool chose(Action action) const { return std::ranges::count(choices, action, &Choice::action) > 0; }
    bool chose(Action action, Position position) const {
        return chose_where(action, [&](const Choice& each) { return each.position() == position; });
    }
    bool doubles_hard(int lowest, int highest) const {
        return chose_where(double_down, [&](const Choice& each) {
            const Total total = each.cards.total();
            return !total.soft() && total.value() >= lowest && total.value() <= highest;
        });
    }
    bool double_ends_in(Outcome outcome) const {
        return std::ranges::any_of(box.hands, [&](const PlayerHand& hand) {
            return hand.doubled && hand.result && hand.result->outcome == outcome;
        });
    }
};

using Is = const Play&;

bool hits_after_standing(Is play) {
    const auto stood = std::ranges::find(play.choices, stand, &Choice::action);
    return !play.box.is_split() && std::ranges::count(stood, play.choices.end(), hit, &Choice::action) > 0;
}

bool has_unlike_tens(const Choice& choice) {
    return choice.position() == Position::pair && choice.cards[0].rank() != choice.cards[1].rank();
}

bool split_ace_gets_an_ace(Is play) {
    const auto has_two = [](const Hand& hand) { return hand[1].rank() == Rank::ace; };
    return play.splits_aces() && play.any_hand(has_two);
}

bool busts_a_double(Is play) {
    return std::ranges::any_of(play.box.hands,
                               [](const PlayerHand& hand) { return hand.doubled && hand.cards.total().bust(); });
}

/// Where nothing else would end the hand.
bool hits_to_21(Is play) {
    return std::ranges::any_of(play.box.hands, [&](const PlayerHand& hand) {
        return hand.has_hit() && hand.cards.total().value() == best_total && !is_charlie(play.rules, hand.cards);
    });
}

bool dealer_draws_for_others(Is play) {
    const bool is_out = play.busts() == std::ssize(play.box.hands) || has_natural(play.rules, play.box);
    return is_out && play.table.boxes.size() > 1 && play.dealer().size() > 2;
}

struct Trait {
    std::string_view words;  ///< `{0}` is the dealer or the rival, `{1}` is `stand_on`, and `{2}` is one less.
    bool (*holds)(Is);
};

using enum Position;
using enum Outcome;
using Cards = const Hand&;

constexpr auto of_naturals = std::to_array<Trait>({
    {"both sides have blackjack",
     [](Is play) { return has_natural(play.rules, play.box) && play.dealer_has_natural(); }},
    {"the player's blackjack wins", [](Is play) { return play.settles(Reason::natural, win); }},
    {"a blackjack is insured", [](Is play) { return has_natural(play.rules, play.box) && play.chose(insure); }},
    {"insurance wins", [](Is play) { return play.chose(insure) && play.dealer_has_natural(); }},
    {"insurance loses", [](Is play) { return play.chose(insure) && !play.dealer_has_natural(); }},
    {"a double meets a blackjack", [](Is play) { return play.chose(double_down) && play.dealer_has_natural(); }},
    {"a split meets a blackjack", [](Is play) { return play.chose(split) && play.dealer_has_natural(); }},
    {"a Charlie meets a blackjack", [](Is play) { return play.has_charlie() && play.dealer_has_natural(); }},
    {"a surrender meets a blackjack under an ace",
     [](Is play) { return play.chose(surrender) && play.dealer_has_natural() && play.up() == ace_points; }},
    {"a surrender meets a blackjack under a ten",
     [](Is play) { return play.chose(surrender) && play.dealer_has_natural() && play.up() == ten_points; }},
    {"the dealer's blackjack under an ace wins",
     [](Is play) { return play.settles(Reason::natural, lose) && play.up() == ace_points; }},
    {"the dealer's blackjack under a ten wins",
     [](Is play) { return play.settles(Reason::natural, lose) && play.up() == ten_points; }},
    {"the player declines insurance", [](Is play) { return play.chose(decline); }},
});

constexpr auto of_splits = std::to_array<Trait>({
    {"the player splits to four hands", [](Is play) { return play.box.hands.size() == most_hands; }},
    {"aces are split again", [](Is play) { return play.splits_aces() && play.box.hands.size() > 2; }},
    {"the player splits again", [](Is play) { return play.box.hands.size() > 2; }},
    {"a split ace ends with another ace", split_ace_gets_an_ace},
    {"a split ace draws",
     [](Is play) { return play.splits_aces() && play.any_hand([](Cards hand) { return hand.size() > 2; }); }},
    {"a split hand has 21 in two cards",
     [](Is play) { return play.box.is_split() && play.any_hand(std::mem_fn(&Hand::is_two_card_21)); }},
    {"a split ace stays below 21",
     [](Is play) {
         return play.splits_aces() && play.any_hand([](Cards hand) { return hand.total().value() < best_total; });
     }},
    {"aces are split", [](Is play) { return play.splits_aces(); }},
    {"two unlike cards worth ten are split", [](Is play) { return play.chose_where(split, has_unlike_tens); }},
    {"a split hand doubles", [](Is play) { return play.box.is_split() && play.chose(double_down); }},
    {"every split hand busts",
     [](Is play) { return play.box.is_split() && play.busts() == std::ssize(play.box.hands); }},
    {"one split hand busts while another lives",
     [](Is play) { return play.busts() > 0 && play.busts() < std::ssize(play.box.hands); }},
    {"the player splits", [](Is play) { return play.chose(split); }},
});

constexpr auto of_doubles_and_surrenders = std::to_array<Trait>({
    {"the player doubles hard 8 or less", [](Is play) { return play.doubles_hard(4, 8); }},
    {"the player doubles hard 9", [](Is play) { return play.doubles_hard(9, 9); }},
    {"the player doubles hard 10", [](Is play) { return play.doubles_hard(10, 10); }},
    {"the player doubles hard 11", [](Is play) { return play.doubles_hard(11, 11); }},
    {"the player doubles hard 12 or more", [](Is play) { return play.doubles_hard(12, best_total); }},
    {"the player doubles a soft hand", [](Is play) { return play.chose(double_down, soft); }},
    {"the player doubles a pair", [](Is play) { return play.chose(double_down, pair); }},
    {"a double busts", busts_a_double},
    {"a double pushes", [](Is play) { return play.double_ends_in(push); }},
    {"a double loses", [](Is play) { return play.double_ends_in(lose); }},
    {"a double wins", [](Is play) { return play.double_ends_in(win); }},
    {"the player surrenders against an ace", [](Is play) { return play.chose(surrender) && play.up() == ace_points; }},
    {"the player surrenders a pair", [](Is play) { return play.chose(surrender, pair); }},
    {"the player surrenders a soft hand", [](Is play) { return play.chose(surrender, soft); }},
    {"the player surrenders a hard hand", [](Is play) { return play.chose(surrender, hard); }},
});

constexpr auto of_the_player = std::to_array<Trait>({
    {"a Charlie wins", [](Is play) { return play.settles(Reason::charlie, win); }},
    {"the player has seven cards without busting", [](Is play) { return play.lives_with(7); }},
    {"the player has six cards without busting", [](Is play) { return play.lives_with(6); }},
    {"the player has five cards without busting", [](Is play) { return play.lives_with(5); }},
    {"the player hits after standing", hits_after_standing},
    {"the player hits 21",
     [](Is play) {
         return play.chose_where(hit, [](const Choice& each) { return each.cards.total().value() == best_total; });
     }},
    {"the player hits to 21", hits_to_21},
    {"the player has several aces", [](Is play) { return play.any_hand(has_aces); }},
    {"the player's soft total turns hard", [](Is play) { return play.any_hand(turned_hard); }},
    {"the player hits a pair", [](Is play) { return play.chose(hit, pair); }},
    {"the player stands on a pair", [](Is play) { return play.chose(stand, pair); }},
    {"the player hits a soft hand", [](Is play) { return play.chose(hit, soft); }},
    {"the player stands on a soft hand", [](Is play) { return play.chose(stand, soft); }},
    {"the player hits a hard hand", [](Is play) { return play.chose(hit, hard); }},
    {"the player stands on a hard hand", [](Is play) { return play.chose(stand, hard); }},
});

constexpr auto of_the_dealer = std::to_array<Trait>({
    {"the {0} has soft 17", [](Is play) { return play.dealer_had(17, true); }},
    {"the {0} has soft {2}",
     [](Is play) { return play.rules.stand_on - 1 != 17 && play.dealer_had(play.rules.stand_on - 1, true); }},
    {"the {0} has hard {2}", [](Is play) { return play.dealer_had(play.rules.stand_on - 1, false); }},
    {"the {0} has hard {1}", [](Is play) { return play.dealer_had(play.rules.stand_on, false); }},
    {"the {0} has several aces", [](Is play) { return has_aces(play.dealer()); }},
    {"the {0}'s soft total turns hard", [](Is play) { return turned_hard(play.dealer()); }},
    {"the {0} has five cards or more", [](Is play) { return play.dealer().size() >= 5; }},
    {"the {0} draws to 21",
     [](Is play) { return play.dealer().size() > 2 && play.dealer().total().value() == best_total; }},
});

constexpr auto of_the_result = std::to_array<Trait>({
    {"both sides bust", [](Is play) { return play.settles(Reason::both_bust, push); }},
    {"the player busts", [](Is play) { return play.busts() > 0; }},
    {"the {0} busts", [](Is play) { return play.dealer().total().bust(); }},
    {"the totals tie", [](Is play) { return play.settles(Reason::totals, push); }},
    {"the player's total wins", [](Is play) { return play.settles(Reason::totals, win); }},
    {"the player's total loses", [](Is play) { return play.settles(Reason::totals, lose); }},
    {"a payout has part of a chip", [](Is play) { return !is_whole_chips(play.box.net()); }},
    {"the last chips are staked", [](Is play) { return play.table.purse && play.table.not_yet_staked() < one_chip; }},
    {"a box is left empty", [](Is play) { return std::ssize(play.table.boxes) < play.table.box_count; }},
});

constexpr auto of_boxes = std::to_array<Trait>({
    {"the dealer draws for another box alone", dealer_draws_for_others},
    {"several boxes are played", [](Is play) { return play.table.boxes.size() > 1; }},
});

/// They help to explain a failure, but need no test of their own.
constexpr auto hints = std::to_array<Trait>({
    {"the player has blackjack", [](Is play) { return has_natural(play.rules, play.box); }},
    {"the {0} has blackjack", [](Is play) { return play.dealer_has_natural(); }},
    {"the player insures", [](Is play) { return play.chose(insure); }},
    {"the player surrenders", [](Is play) { return play.chose(surrender); }},
    {"the player doubles", [](Is play) { return play.chose(double_down); }},
    {"the player hits", [](Is play) { return play.chose(hit); }},
    {"the player has two unlike cards worth ten",
     [](Is play) { return std::ranges::any_of(play.choices, has_unlike_tens); }},
    {"the player starts with two cards of one suit",
     [](Is play) { return play.any_hand([](Cards hand) { return hand[0].suit() == hand[1].suit(); }); }},
    {"the player has three of a kind",
     [](Is play) {
         return play.any_hand([](Cards hand) { return std::ranges::count(hand, hand[0].rank(), &Card::rank) >= 3; });
     }},
    {"the player has 21",
     [](Is play) { return play.any_hand([](Cards hand) { return hand.total().value() == best_total; }); }},
    {"the player ends on a soft total",
     [](Is play) { return play.any_hand([](Cards hand) { return hand.total().soft(); }); }},
    {"the {0} ends on a soft total", [](Is play) { return play.dealer().total().soft(); }},
    {"the {0} has 21", [](Is play) { return play.dealer().total().value() == best_total; }},
    {"the {0} has 22", [](Is play) { return play.dealer().total().value() == best_total + 1; }},
    {"the {0} draws", [](Is play) { return play.dealer().size() > 2; }},
    {"the up card is an ace", [](Is play) { return play.up() == ace_points; }},
    {"the up card is worth ten", [](Is play) { return play.up() == ten_points; }},
    {"the player wins", [](Is play) { return play.box.net() > Money{}; }},
    {"the player loses", [](Is play) { return play.box.net() < Money{}; }},
    {"the stake is odd", [](Is play) { return play.rules.betting && !is_whole_chips(play.box.stake / 2); }},
    {"the stake is large", [](Is play) { return play.box.stake > one_chip * 1000; }},
    {"a ten is dealt", [](Is play) { return play.has_rank(Rank::ten); }},
    {"a jack is dealt", [](Is play) { return play.has_rank(Rank::jack); }},
    {"a queen is dealt", [](Is play) { return play.has_rank(Rank::queen); }},
    {"a king is dealt", [](Is play) { return play.has_rank(Rank::king); }},
    {"an ace is dealt", [](Is play) { return play.has_rank(Rank::ace); }},
});

constexpr auto all_traits = std::apply([](auto... each) { return std::array{each...}; },
                                       std::tuple_cat(of_naturals, of_splits, of_doubles_and_surrenders, of_the_player,
                                                      of_the_dealer, of_the_result, of_boxes, hints));
static_assert(all_traits.size() <= most_traits);

constexpr std::size_t first_hint = all_traits.size() - hints.size();

Traits first_traits(std::size_t count) { return Traits().set() >> (most_traits - count); }

}  // namespace

Traits traits_of(const Rules& rules, std::span<const Event> round, const Table& settled, BoxNumber box) {
    Play play{rules, settled, settled.box(box), {}};
    for (Table table; const Event& event : round) {
        if (const auto action = action_of(event); action && event.box.value_or(1) == box)
            play.choices.push_back({*action, hand_of(table, event).cards});
        apply(table, event);
    }
    Traits traits;
    for (std::size_t index = 0; index < all_traits.size(); ++index) traits[index] = all_traits[index].holds(play);
    return traits;
}

std::vector<std::string> traits_text(const Traits& traits, const Rules& rules) {
    std::vector<std::string> phrases;
    for (std::size_t index = 0; index < all_traits.size(); ++index) {
        if (traits[index])
            phrases.push_back(fmt::format(fmt::runtime(all_traits[index].words), name(rules.opponent), rules.stand_on,
                                          rules.stand_on - 1));
    }
    return phrases;
}

Traits traits_to_test() { return first_traits(first_hint); }

Traits traits_to_test(const Rules& rules) {
    // The cases for other programs come from walking the rules, so they reach all that one box can.
    Traits possible = rules.boxes > 1 ? ~first_traits(first_hint - of_boxes.size()) : Traits();
    for (const TestCase& each : make_suite(rules)) possible |= each.traits();
    return possible & traits_to_test();
}

}  // namespace blackjack
