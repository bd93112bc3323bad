#include "engine/checking/foreign_hand.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/rules/play_rules.hpp"
#include "engine/shoe/shuffle.hpp"
#include "engine/wording/narration.hpp"

namespace blackjack {
namespace {

Card as_card(const CardPattern& pattern) { return {pattern.rank, pattern.suit.value_or(Suit::spades)}; }

/// Throws Error at the first thing that the rules do not allow.
class Reenactment {
public:
    Reenactment(const Rules& rules, const ForeignHand& record)
        : rules_(rules), record_(record), opponent_(name(rules.opponent)) {}

    void run() {
        require_cards_fit_shoe();
        apply(table_, Event{.kind = Kind::round_start});
        while (table_.open) {
            Event event = next_event();
            if (takes_card(event.kind)) event.card = event.seat == Seat::dealer ? dealer_card() : player_card(event);
            apply(table_, event);
        }
        require_everything_used();
        require_outcomes();
    }

private:
    void require_cards_fit_shoe() const {
        std::vector<CardPattern> cards = record_.dealer;
        for (const auto& hand : record_.player) cards.insert(cards.end(), hand.begin(), hand.end());
        std::ranges::partition(cards, [](const CardPattern& card) { return card.suit.has_value(); });
        pick_cards(cards, rules_.decks);
    }

    Event next_event() {
        if (auto forced = forced_event(rules_, table_)) return *forced;
        const ActionSet legal = legal_actions(rules_, table_);
        const Action action = next_action(legal);
        if (!legal.contains(action)) {
            throw Error(fmt::format("the player cannot {}: {}", name(action), why_not(rules_, table_, action)));
        }
        return chosen_event(rules_, table_, action);
    }

    Action next_action(ActionSet legal) {
        const bool recorded = actions_used_ < record_.actions.size();
        if (legal.contains(Action::decline) && !(recorded && legal.contains(record_.actions[actions_used_]))) {
            return Action::decline;  // few programs record a refused insurance
        }
        if (recorded) return record_.actions[actions_used_++];
        return record_.actions.empty() ? inferred_action() : Action::stand;
    }

    Action inferred_action() const {
        if (hands_missing()) return Action::split;
        const std::size_t index = active_hand(rules_, table_).value_or(0);
        const Hand& hand = table_.hands[index].cards;
        if (hand.size() >= record_.player[index].size())
            return surrender_explains_it() ? Action::surrender : Action::stand;
        // A bust ends a duel, so the player must have stood until the rival's last card.
        const bool busts = hand.total().plus(points(record_.player[index][hand.size()].rank)).bust();
        const bool waits = rules_.opponent == Opponent::rival && busts &&
                           record_.dealer.size() > table_.dealer.size() + 1 &&
                           opponent_draws(rules_, table_.dealer.total());
        return waits ? Action::stand : Action::hit;
    }

    /// A loss in which the dealer never played, where the player could surrender.
    bool surrender_explains_it() const {
        return legal_actions(rules_, table_).contains(Action::surrender) && record_.dealer.size() <= 2 &&
               record_.outcomes == std::vector{Outcome::lose};
    }

    bool hands_missing() const { return table_.hands.size() < record_.player.size(); }

    bool splits_next() const {
        const auto rest = std::span(record_.actions).subspan(actions_used_);
        const auto next = std::ranges::find_if(
            rest, [](Action action) { return action != Action::insure && action != Action::decline; });
        return hands_missing() && (record_.actions.empty() || (next != rest.end() && *next == Action::split));
    }

    Card player_card(const Event& event) const {
        const std::size_t index = hand_index(table_, event);
        const std::size_t held = table_.hands[index].cards.size();
        // The card that made a pair is listed as the first of a later hand.
        if (held == 1 && splits_next()) return as_card(record_.player[table_.hands.size()].front());
        if (index >= record_.player.size())
            throw Error("the player split, but the hands are not listed apart with '|'");
        if (held >= record_.player[index].size()) throw Error("the player has too few cards for this play");
        return as_card(record_.player[index][held]);
    }

    Card dealer_card() const {
        const std::size_t held = table_.dealer.size();
        if (held < record_.dealer.size()) return as_card(record_.dealer[held]);
        if (held == 1 && rules_.opponent == Opponent::dealer) return {Rank::two, Suit::spades};  // makes no natural
        if (record_.dealer.size() < 2) throw Error(missing_hole());
        throw Error(fmt::format("the {} stopped early: {} must draw", opponent_, total_text(table_.dealer.total())));
    }

    std::string missing_hole() const { return fmt::format("the {}'s second card is missing", opponent_); }

    void require_everything_used() const {
        const Reason reason = table_.hands[0].result->reason;
        const bool dealer_played = std::ranges::any_of(table_.hands, [](const PlayerHand& hand) {
            return hand.result->reason != Reason::player_bust && hand.result->reason != Reason::surrender;
        });
        if (record_.dealer.size() < 2 && dealer_played) throw Error(missing_hole());

        bool player_left = hands_missing() || actions_used_ < record_.actions.size();
        for (std::size_t index = 0; index < table_.hands.size(); ++index) {
            player_left = player_left || table_.hands[index].cards.size() < record_.player[index].size();
        }
        const bool dealer_left = table_.dealer.size() < record_.dealer.size();
        if (reason == Reason::natural && (player_left || dealer_left)) throw Error("play went on after a natural");
        if (player_left) throw Error("the player played on after the hand had ended");
        if (dealer_left && !dealer_played)
            throw Error(fmt::format("the {} drew late: the player had already lost", opponent_));
        if (dealer_left) {
            throw Error(fmt::format("the {} drew late: the round was over at {}", opponent_,
                                    total_text(table_.dealer.total())));
        }
    }

    void require_outcomes() const {
        const bool one_each = record_.outcomes.size() == table_.hands.size();
        if (!one_each && record_.outcomes.size() != 1) throw Error("there must be one outcome, or one for each hand");
        for (std::size_t index = 0; index < record_.outcomes.size(); ++index) {
            const PlayerHand& hand = table_.hands[index];
            const Outcome expected = one_each ? hand.result->outcome : outcome_of(table_.net());
            if (record_.outcomes[index] == expected) continue;
            const std::string why =
                one_each ? fmt::format("{} against {}", standing_text(rules_, hand.cards, table_.is_split()),
                                       record_.dealer.size() < 2 ? "any hand" : standing_text(rules_, table_.dealer))
                         : "over all hands";
            throw Error(fmt::format("wrong outcome: recorded {}, expected {} ({})", name(record_.outcomes[index]),
                                    name(expected), why));
        }
    }

    const Rules& rules_;
    const ForeignHand& record_;
    std::string_view opponent_;
    Table table_;
    std::size_t actions_used_ = 0;
};

}  // namespace

std::optional<std::string> find_fault(const Rules& rules, const ForeignHand& hand) {
    if (hand.player.empty() || std::ranges::any_of(hand.player, [](const auto& cards) { return cards.empty(); })) {
        return "the player has no cards";
    }
    try {
        Reenactment(rules, hand).run();
        return std::nullopt;
    } catch (const Error& fault) {
        return fault.what();
    }
}

}  // namespace blackjack
