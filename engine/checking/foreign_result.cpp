#include "engine/checking/foreign_result.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/rules/keys.hpp"
#include <blackjack/narration.hpp>

namespace blackjack {
namespace {

constexpr double rounding = 0.00501;  // amounts may be written to the nearest hundredth

std::string rule_behind(const Rules& rules, const Settlement& result) {
    switch (result.reason) {
    case Reason::natural:
        if (result.outcome == Outcome::win) return key_text(rules, "natural_pays");
        return "a natural beats every other hand";
    case Reason::player_bust:
    case Reason::dealer_bust: return "a bust loses";
    case Reason::both_bust: return "two busts push";
    case Reason::surrender: return "a surrender loses half";
    case Reason::charlie: return key_text(rules, "charlie");
    case Reason::insurance:
    case Reason::totals: break;
    }
    return "the higher total wins";
}

class ResultCheck {
public:
    ResultCheck(const Rules& rules, const Table& table, const ForeignHand& record)
        : rules_(rules), table_(table), record_(record), box_(table.box(record.box)) {}

    std::optional<ForeignFault> of_outcomes() const {
        if (!fits_the_hands(record_.outcomes.size()))
            return ForeignFault{0, "there must be one outcome, or one for each hand", "each hand has one outcome"};
        for (std::size_t index = 0; index < record_.outcomes.size(); ++index) {
            const ClaimedResult& claimed = record_.outcomes[index];
            const bool is_of_hand = record_.outcomes.size() == box_.hands.size();
            const Outcome due = is_of_hand ? box_.hands[index].result->outcome : outcome_of(box_.net());
            if (claimed.outcome != due) {
                return ForeignFault{0,
                                    fmt::format("wrong outcome: recorded {}, expected {} ({})", name(claimed.outcome),
                                                name(due), is_of_hand ? showdown_text(index) : "over all hands"),
                                    is_of_hand ? rule_behind(rules_, *box_.hands[index].result) : each_hand_counts};
            }
            if (auto fault = claimed.reason ? of_reason(*claimed.reason, index, is_of_hand) : std::nullopt)
                return fault;
        }
        return std::nullopt;
    }

    std::optional<ForeignFault> of_reasons() const {
        if (!fits_the_hands(record_.reasons.size()))
            return ForeignFault{0, "there must be one reason, or one for each hand", "each hand has one outcome"};
        for (std::size_t index = 0; index < record_.reasons.size(); ++index) {
            if (auto fault = of_reason(record_.reasons[index], index, record_.reasons.size() == box_.hands.size()))
                return fault;
        }
        return std::nullopt;
    }

    std::optional<ForeignFault> of_money() const {
        if (record_.stake && *record_.stake <= 0)
            return ForeignFault{0, fmt::format("the stake cannot be {:.12g}", *record_.stake),
                                "a stake is more than nothing"};
        if (!record_.net) return std::nullopt;
        const double due = in_chips(box_.net()) * record_.stake.value_or(1);
        const bool has_its_sign = (*record_.net > 0) == (due > 0) && (*record_.net < 0) == (due < 0);
        if (record_.stake ? std::abs(*record_.net - due) < rounding : has_its_sign) return std::nullopt;
        const std::string why =
            box_.is_split() ? "over all hands" : showdown_text(0) + (box_.hands[0].doubled ? ", doubled" : "");
        const std::string message =
            record_.stake ? fmt::format("wrong payout: recorded {:.12g}, expected {:.12g}", *record_.net, due)
                          : fmt::format("wrong outcome: recorded {:.12g}, expected {}", *record_.net,
                                        name(outcome_of(box_.net())));
        return ForeignFault{0, fmt::format("{} ({}{})", message, why, box_.insurance_result ? ", insured" : ""),
                            rule_behind_net()};
    }

private:
    static constexpr const char* each_hand_counts = "each split hand has a stake of its own";

    bool fits_the_hands(std::size_t claims) const { return claims <= 1 || claims == box_.hands.size(); }

    std::string showdown_text(std::size_t index) const {
        return fmt::format("{} against {}", player_standing_text(rules_, box_.hands[index].cards, box_.is_split()),
                           record_.dealer.size() < 2 ? "any hand" : standing_text(rules_, table_.dealer));
    }

    std::optional<ForeignFault> of_reason(Reason claimed, std::size_t index, bool is_of_hand) const {
        const auto has_it = [&](const PlayerHand& hand) { return hand.result->reason == claimed; };
        if (is_of_hand ? has_it(box_.hands[index]) : std::ranges::any_of(box_.hands, has_it)) return std::nullopt;
        const Settlement& due = *box_.hands[index].result;
        return ForeignFault{0,
                            fmt::format("wrong reason: recorded {}, expected {} ({})", name(claimed), name(due.reason),
                                        showdown_text(index)),
                            rule_behind(rules_, due)};
    }

    std::string rule_behind_net() const {
        if (box_.insurance_result) return "insurance costs half the stake and pays 2:1";
        if (box_.is_split()) return each_hand_counts;
        if (box_.hands[0].doubled) return "a double is for twice the stake";
        const Settlement& result = *box_.hands[0].result;
        return result.reason == Reason::totals && result.outcome == Outcome::win ? "a win pays 1:1"
                                                                                 : rule_behind(rules_, result);
    }

    const Rules& rules_;
    const Table& table_;
    const ForeignHand& record_;
    BoxView box_;
};

}  // namespace

std::vector<ForeignFault> faults_of_result(const Rules& rules, const Table& table, const ForeignHand& record) {
    const ResultCheck check(rules, table, record);
    const auto of_outcomes = check.of_outcomes();
    std::vector<ForeignFault> faults;
    // A wrong outcome has a wrong reason as a matter of course.
    for (const auto& fault : {of_outcomes, of_outcomes ? std::nullopt : check.of_reasons(), check.of_money()}) {
        if (fault) faults.push_back(*fault);
    }
    return faults;
}

}  // namespace blackjack
