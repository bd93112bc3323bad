#include <tuple>

#include <blackjack/game.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/conformance/foreign_box.hpp"

namespace blackjack {
namespace {

using Code = ForeignFault::Code;

bool have_same_cards(const std::vector<CardPattern>& one, const std::vector<CardPattern>& other) {
    return std::ranges::equal(one, other, {}, as_card, as_card);
}

struct Findings {
    std::vector<ForeignFault> faults;
    bool broke_off = false;

    std::ptrdiff_t harm() const { return std::ranges::count(faults, false, &ForeignFault::is_harmless); }
    /// A round that breaks off has one fault only because the rest was never looked at.
    bool fits_better_than(const Findings& other) const {
        return std::tuple(broke_off, harm(), faults.size()) <
               std::tuple(other.broke_off, other.harm(), other.faults.size());
    }
};

class Reenactment {
public:
    Reenactment(const Rules& rules, std::span<const ForeignHand> round, std::span<const Reading> readings,
                Payouts payouts)
        : rules_(rules), payouts_(payouts), round_(round), dealer_(round.front().dealer) {
        for (const ForeignHand& record : round) boxes_.emplace_back(rules, record, readings[boxes_.size()], table_);
    }

    Findings run() {
        std::vector<ForeignFault> faults;
        const auto note = [&](ForeignFault fault, std::size_t record) {
            const auto is_the_same = [&](const ForeignFault& other) {
                return other.record == record && other.code == fault.code;
            };
            if (std::ranges::any_of(faults, is_the_same)) return;
            fault.record = record;
            fault.claimed = round_[record];
            fault.table = table_;
            faults.push_back(std::move(fault));
        };
        try {
            play();
        } catch (const BrokenRule& broken) {
            note(broken.fault, in_hand_);
            return {std::move(faults), true};
        }
        for (std::size_t record = 0; record < round_.size(); ++record) {
            if (const auto fault = boxes_[record].fault_of_further_play()) note(*fault, record);
            if (const auto fault = record == 0 ? fault_of_further_draws() : std::nullopt) note(*fault, record);
            for (const ForeignFault& fault : faults_of_result(table_, round_[record], payouts_)) note(fault, record);
        }
        return {std::move(faults)};
    }

private:
    void play() {
        apply(table_, round_start());
        require_cards_fit_shoe();
        while (table_.open) {
            Event event = next_event();
            const bool is_players_card = takes_card(event.kind) && event.seat == Seat::player;
            if (takes_card(event.kind))
                event.card = is_players_card ? turn_to(event.box.value_or(1)).next_card(event) : dealer_card(event);
            apply(table_, event);
            if (is_players_card) turn_to(event.box.value_or(1)).pass_needless_stand(event);
        }
        in_hand_ = 0;
        if (table_.has_hole_card && dealer_.size() < 2 && any_hand_is_settled_by({Reason::natural}))
            throw BrokenRule({Code::no_second_card});
    }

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
                throw BrokenRule({Code::no_cards});
            if (record.box < 1 || record.box > rules_.boxes) throw BrokenRule({Code::no_such_box});
            if (!have_same_cards(record.dealer, dealer_)) throw BrokenRule({Code::other_dealer});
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
        try {
            pick_cards(cards, rules_.decks);
        } catch (const Error& error) {
            ForeignFault fault{Code::too_many_copies};
            fault.detail = error.what();
            throw BrokenRule(fault);
        }
    }

    Event next_event() {
        if (auto forced = forced_event(rules_, table_)) return *forced;
        const ActionSet legal = legal_actions(rules_, table_);
        const Action action = turn_to(whose_turn(rules_, table_).value_or(Turn{}).box).next_action(legal);
        if (const auto refusal = refusal_of_action(rules_, table_, action))
            throw BrokenRule({.code = Code::refused, .refusal = *refusal});
        return chosen_event(rules_, table_, action);
    }

    /// A hole card that the record leaves out stays unknown, which does no harm unless the dealer needs it.
    std::optional<Card> dealer_card(const Event& event) {
        in_hand_ = 0;
        if (table_.dealer.size() < dealer_.size()) return as_card(dealer_[table_.dealer.size()]);
        if (event.face_down) return std::nullopt;
        throw BrokenRule({dealer_.size() < 2 ? Code::no_second_card : Code::dealer_stopped_early});
    }

    bool any_hand_is_settled_by(std::initializer_list<Reason> reasons) const {
        return std::ranges::any_of(table_.boxes, [&](const TableBox& box) {
            return std::ranges::any_of(box.hands, [&](const PlayerHand& hand) {
                return std::ranges::count(reasons, hand.result->reason) > 0;
            });
        });
    }

    /// Where choices are not recorded, an insurance or a double that cannot be seen may have called for a second card.
    bool second_card_may_have_been_due() const {
        const bool by_insurance = offers_insurance(rules_, table_.dealer[0]);
        const bool by_double = rules_.original_bets_only && may_make_natural(table_.dealer[0]);
        return dealer_.size() == 2 && (by_insurance || by_double) &&
               std::ranges::any_of(round_, [](const ForeignHand& record) { return record.actions.empty(); });
    }

    std::optional<ForeignFault> fault_of_further_draws() const {
        if (table_.dealer.size() >= dealer_.size() || second_card_may_have_been_due()) return std::nullopt;
        if (any_hand_is_settled_by({Reason::totals, Reason::dealer_bust, Reason::both_bust}))
            return ForeignFault{Code::dealer_drew_late, table_.dealer.total().bust()};
        return ForeignFault{
            any_hand_is_settled_by({Reason::natural}) ? Code::play_after_natural : Code::dealer_drew_needlessly, true};
    }

    const Rules& rules_;
    Payouts payouts_;
    std::span<const ForeignHand> round_;
    const std::vector<CardPattern>& dealer_;

    Table table_;
    std::vector<ForeignBox> boxes_;
    std::size_t in_hand_ = 0;
};

/// Improves on these readings box by box, since there are too many to try every mix.
Findings best_fit(const Rules& rules, std::span<const ForeignHand> round, std::vector<Reading> readings,
                  Payouts payouts) {
    Findings best = Reenactment(rules, round, readings, payouts).run();
    for (std::size_t record = 0; record < round.size() && !best.faults.empty(); ++record) {
        std::vector<Reading> tried = readings;
        for (const Reading& reading : readings_of(round[record])) {
            tried[record] = reading;
            Findings found = Reenactment(rules, round, tried, payouts).run();
            if (!found.fits_better_than(best)) continue;
            best = std::move(found);
            readings = tried;
        }
    }
    return best;
}

}  // namespace

std::vector<ForeignFault> find_faults(const Rules& rules, std::span<const ForeignHand> round, Payouts payouts) {
    const std::vector<Reading> plainest(round.size());
    Findings least = Reenactment(rules, round, plainest, payouts).run();
    const auto give_benefit_of_doubt = [&](const std::vector<Reading>& start) {
        Findings found = best_fit(rules, round, start, payouts);
        if (found.harm() < least.harm()) least = std::move(found);
    };
    if (least.harm() > 0) give_benefit_of_doubt(plainest);
    if (least.harm() > 0 && round.size() > 1) {
        // Some readings help only together: the dealer need not draw once every box has surrendered.
        std::vector<Reading> boldest;
        for (const ForeignHand& record : round) boldest.push_back(readings_of(record).back());
        give_benefit_of_doubt(boldest);
    }
    return std::move(least.faults);
}

}  // namespace blackjack
