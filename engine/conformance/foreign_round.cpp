#include <blackjack/foreign_hands.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/conformance/foreign_box.hpp"
#include <blackjack/event.hpp>
#include <blackjack/game.hpp>
#include <blackjack/rules.hpp>
#include "engine/dealing/shuffle.hpp"
#include <blackjack/text.hpp>
#include <blackjack/narration.hpp>

namespace blackjack {
namespace {

bool have_same_cards(const std::vector<CardPattern>& one, const std::vector<CardPattern>& other) {
    return std::ranges::equal(one, other, {}, as_card, as_card);
}

/// The key that bars an action, or else the rule in words.
std::string rule_against(const Rules& rules, const Table& table, Action action) {
    const Turn turn = whose_turn(rules, table).value_or(Turn{});
    const BoxView box = table.box(turn.box);
    const Hand& cards = box.hands[turn.hand].cards;
    if (action == Action::insure || action == Action::decline) return key_text(rules, "insurance");
    if (action == Action::surrender) return key_text(rules, "surrender");
    if (action == Action::split)
        return cards.is_pair()
                   ? key_text(rules, is_split_ace(cards, box.hands.size()) && !rules.resplit_aces ? "resplit_aces"
                                                                                                  : "max_hands")
                   : "only a pair may split";
    if (takes_one_card(rules, cards, box.hands.size())) return key_text(rules, "hit_split_aces");
    return key_text(rules, box.is_split() && !rules.double_after_split ? "double_after_split" : "double");
}

class Reenactment {
public:
    Reenactment(const Rules& rules, std::span<const ForeignHand> round, std::span<const Reading> readings)
        : rules_(rules), round_(round), dealer_(round.front().dealer), opponent_(name(rules.opponent)) {
        for (const ForeignHand& record : round) boxes_.emplace_back(rules, record, readings[boxes_.size()], table_);
    }

    std::vector<ForeignFault> run() {
        try {
            play();
        } catch (const BrokenRule& broken) {
            return {{in_hand_, broken.what(), broken.rule}};
        }
        std::vector<ForeignFault> faults;
        const auto note = [&](ForeignFault fault, std::size_t record) {
            fault.record = record;
            const auto is_the_same = [&](const ForeignFault& other) {
                return other.record == record && other.message == fault.message;
            };
            if (std::ranges::none_of(faults, is_the_same)) faults.push_back(std::move(fault));
        };
        for (std::size_t record = 0; record < round_.size(); ++record) {
            if (const auto fault = boxes_[record].fault_of_further_play()) note(*fault, record);
            if (const auto fault = record == 0 ? fault_of_further_draws() : std::nullopt) note(*fault, record);
            for (const ForeignFault& fault : faults_of_result(rules_, table_, round_[record])) note(fault, record);
        }
        return faults;
    }

private:
    void play() {
        apply(table_, round_start());
        require_cards_fit_shoe();
        while (table_.open) {
            Event event = next_event();
            const bool is_players_card = takes_card(event.kind) && event.seat == Seat::player;
            if (takes_card(event.kind))
                event.card = is_players_card ? turn_to(event.box.value_or(1)).next_card(event) : dealer_card();
            apply(table_, event);
            if (is_players_card) turn_to(event.box.value_or(1)).pass_needless_stand(event);
        }
        in_hand_ = 0;
        if (dealer_.size() < table_.dealer.size() && (dealer_played() || any_hand_is_settled_by({Reason::natural})))
            throw missing_second_card();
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
                throw BrokenRule("the player has no cards", "a hand starts with two cards");
            if (record.box < 1 || record.box > rules_.boxes)
                throw BrokenRule(
                    fmt::format("there is no box {}: these rules have {}", record.box, boxes_text(rules_.boxes)),
                    key_text(rules_, "boxes"));
            if (!have_same_cards(record.dealer, dealer_))
                throw BrokenRule("the dealer's cards are not those of this round's first box",
                                 "all boxes play against one hand");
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
            throw BrokenRule(error.what(), key_text(rules_, "decks"));
        }
    }

    Event next_event() {
        if (auto forced = forced_event(rules_, table_)) return *forced;
        const ActionSet legal = legal_actions(rules_, table_);
        const Action action = turn_to(whose_turn(rules_, table_).value_or(Turn{}).box).next_action(legal);
        if (!legal.contains(action)) {
            throw BrokenRule(fmt::format("the player cannot {}: {}", name(action), why_not(rules_, table_, action)),
                             rule_against(rules_, table_, action));
        }
        return chosen_event(rules_, table_, action);
    }

    Card dealer_card() {
        in_hand_ = 0;
        const std::size_t held = table_.dealer.size();
        if (held < dealer_.size()) return as_card(dealer_[held]);
        const bool is_hole_card = held == 1 && rules_.opponent == Opponent::dealer && rules_.hole_card;
        if (is_hole_card) return stand_in;
        if (dealer_.size() < 2) throw missing_second_card();
        throw BrokenRule(
            fmt::format("the {} stopped early: {} must draw", opponent_, total_text(table_.dealer.total())),
            dealers_rule());
    }

    BrokenRule missing_second_card() const {
        return {fmt::format("the {}'s second card is missing", opponent_), "a hand starts with two cards"};
    }

    std::string dealers_rule() const {
        const Total total = table_.dealer.total();
        return key_text(rules_,
                        total.soft() && total.value() == 17 && rules_.stand_on == 17 ? "hit_soft_17" : "stand_on");
    }

    bool dealer_played() const {
        return any_hand_is_settled_by({Reason::totals, Reason::dealer_bust, Reason::both_bust});
    }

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

    std::optional<ForeignFault> fault_of_further_draws() const {
        if (table_.dealer.size() >= dealer_.size() || second_card_may_have_been_due()) return std::nullopt;
        if (dealer_played()) {
            return ForeignFault{
                0,
                fmt::format("the {} drew late: the round was over at {}", opponent_, total_text(table_.dealer.total())),
                dealers_rule(), table_.dealer.total().bust()};
        }
        if (any_hand_is_settled_by({Reason::natural}))
            return ForeignFault{0, "play went on after a natural", natural_ends_the_round, true};
        return ForeignFault{0,
                            fmt::format("the {} drew late: the player had already {}", opponent_,
                                        any_hand_is_settled_by({Reason::charlie}) ? "finished" : "lost"),
                            "the dealer draws only against a live hand", true};
    }

    const Rules& rules_;
    std::span<const ForeignHand> round_;
    const std::vector<CardPattern>& dealer_;
    std::string_view opponent_;
    Table table_;
    std::vector<ForeignBox> boxes_;
    std::size_t in_hand_ = 0;
};

std::ptrdiff_t harm_of(const std::vector<ForeignFault>& faults) {
    return std::ranges::count(faults, false, &ForeignFault::is_harmless);
}

}  // namespace

std::vector<ForeignFault> find_faults(const Rules& rules, std::span<const ForeignHand> round) {
    std::vector<Reading> readings(round.size());
    std::vector<ForeignFault> faults = Reenactment(rules, round, readings).run();
    // The record gets the benefit of any doubt, box by box.
    for (std::size_t record = 0; record < round.size() && harm_of(faults) > 0; ++record) {
        std::vector<Reading> tried = readings;
        for (const Reading& reading : readings_of(round[record])) {
            tried[record] = reading;
            auto found = Reenactment(rules, round, tried).run();
            if (harm_of(found) >= harm_of(faults)) continue;
            faults = std::move(found);
            readings = tried;
        }
    }
    return faults;
}

}  // namespace blackjack
