#include "engine/checking/foreign_hand.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/checking/foreign_box.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/shoe/shuffle.hpp"
#include "engine/text/text.hpp"
#include "engine/wording/narration.hpp"

namespace blackjack {
namespace {

bool have_same_cards(const std::vector<CardPattern>& one, const std::vector<CardPattern>& other) {
    return std::ranges::equal(one, other, {}, as_card, as_card);
}

class Reenactment {
public:
    Reenactment(const Rules& rules, std::span<const ForeignHand> round)
        : rules_(rules), round_(round), dealer_(round.front().dealer), opponent_(name(rules.opponent)) {
        for (const ForeignHand& record : round) boxes_.emplace_back(rules, record, table_);
    }

    /// Throws Error at the first thing that the rules do not allow.
    void run() {
        apply(table_, round_start());
        require_cards_fit_shoe();
        while (table_.open) {
            Event event = next_event();
            if (takes_card(event.kind))
                event.card =
                    event.seat == Seat::dealer ? dealer_card() : turn_to(event.box.value_or(1)).next_card(event);
            apply(table_, event);
        }
        require_everything_used();
        for (const ForeignHand& record : round_) turn_to(record.box).require_outcomes();
    }

    std::size_t record_in_hand() const { return in_hand_; }

private:
    /// So that a fault is laid at this box's door.
    ForeignBox& turn_to(BoxNumber box) {
        in_hand_ = static_cast<std::size_t>(std::ranges::find(round_, box, &ForeignHand::box) - round_.begin());
        return boxes_.at(in_hand_);
    }

    Event round_start() {
        Event start{.kind = Kind::round_start, .stakes = std::vector<Money>(static_cast<std::size_t>(rules_.boxes))};
        for (const ForeignHand& record : round_) {
            turn_to(record.box);
            if (record.player.empty() ||
                std::ranges::any_of(record.player, [](const auto& cards) { return cards.empty(); }))
                throw Error("the player has no cards");
            if (record.box < 1 || record.box > rules_.boxes)
                throw Error(
                    fmt::format("there is no box {}: these rules have {}", record.box, boxes_text(rules_.boxes)));
            if (!have_same_cards(record.dealer, dealer_))
                throw Error("the dealer's cards are not those of this round's first box");
            start.stakes[static_cast<std::size_t>(record.box - 1)] = one_chip;
        }
        in_hand_ = 0;
        return start;
    }

    void require_cards_fit_shoe() const {
        std::vector<CardPattern> cards = dealer_;
        for (const ForeignHand& record : round_) {
            for (const auto& hand : record.player) cards.insert(cards.end(), hand.begin(), hand.end());
        }
        std::ranges::partition(cards, [](const CardPattern& card) { return card.suit.has_value(); });
        pick_cards(cards, rules_.decks);
    }

    Event next_event() {
        if (auto forced = forced_event(rules_, table_)) return *forced;
        const ActionSet legal = legal_actions(rules_, table_);
        const Action action = turn_to(whose_turn(rules_, table_).value_or(Turn{}).box).next_action(legal);
        if (!legal.contains(action)) {
            throw Error(fmt::format("the player cannot {}: {}", name(action), why_not(rules_, table_, action)));
        }
        return chosen_event(rules_, table_, action);
    }

    Card dealer_card() {
        in_hand_ = 0;
        const std::size_t held = table_.dealer.size();
        if (held < dealer_.size()) return as_card(dealer_[held]);
        const bool is_hole_card = held == 1 && rules_.opponent == Opponent::dealer && rules_.hole_card;
        if (is_hole_card) return {Rank::two, Suit::spades};  // makes no natural
        if (dealer_.size() < 2) throw Error(missing_second_card());
        throw Error(fmt::format("the {} stopped early: {} must draw", opponent_, total_text(table_.dealer.total())));
    }

    std::string missing_second_card() const { return fmt::format("the {}'s second card is missing", opponent_); }

    bool any_hand_is_settled_by(std::initializer_list<Reason> reasons) const {
        return std::ranges::any_of(table_.staked_boxes(), [&](const BoxView& box) {
            return std::ranges::any_of(box.hands, [&](const PlayerHand& hand) {
                return std::ranges::count(reasons, hand.result->reason) > 0;
            });
        });
    }

    /// Where choices are not recorded, an insurance or a double that cannot be seen may have called for a second card.
    bool second_card_may_have_been_due() const {
        const bool by_insurance = rules_.insurance && table_.dealer[0].rank() == Rank::ace;
        const bool by_double = rules_.original_bets_only && may_make_natural(table_.dealer[0]);
        return dealer_.size() == 2 && (by_insurance || by_double) &&
               std::ranges::any_of(round_, [](const ForeignHand& record) { return record.actions.empty(); });
    }

    void require_everything_used() {
        in_hand_ = 0;
        const bool dealer_played = any_hand_is_settled_by({Reason::totals, Reason::dealer_bust, Reason::both_bust});
        const bool by_natural = any_hand_is_settled_by({Reason::natural});
        if (dealer_.size() < table_.dealer.size() && (dealer_played || by_natural)) throw Error(missing_second_card());

        for (const ForeignHand& record : round_) {
            if (!turn_to(record.box).has_play_left()) continue;
            const bool had_no_turn = has_natural(rules_, table_.box(record.box)) ||
                                     (rules_.hole_card && is_natural(rules_, table_.dealer, false));
            throw Error(had_no_turn ? "play went on after a natural" : "the player played on after the hand had ended");
        }

        in_hand_ = 0;
        if (table_.dealer.size() >= dealer_.size() || second_card_may_have_been_due()) return;
        if (dealer_played)
            throw Error(fmt::format("the {} drew late: the round was over at {}", opponent_,
                                    total_text(table_.dealer.total())));
        if (by_natural) throw Error("play went on after a natural");
        throw Error(fmt::format("the {} drew late: the player had already {}", opponent_,
                                any_hand_is_settled_by({Reason::charlie}) ? "finished" : "lost"));
    }

    const Rules& rules_;
    std::span<const ForeignHand> round_;
    const std::vector<CardPattern>& dealer_;
    std::string_view opponent_;
    Table table_;
    std::vector<ForeignBox> boxes_;
    std::size_t in_hand_ = 0;
};

}  // namespace

std::optional<ForeignFault> find_fault(const Rules& rules, std::span<const ForeignHand> round) {
    Reenactment reenactment(rules, round);
    try {
        reenactment.run();
        return std::nullopt;
    } catch (const Error& fault) {
        return ForeignFault{reenactment.record_in_hand(), fault.what()};
    }
}

}  // namespace blackjack
