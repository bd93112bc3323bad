#include "store/exchange/hands/hands_check.hpp"

#include <algorithm>

namespace blackjack {
namespace {

std::vector<FaultyRow> faulty_rows(const Rules& rules, const std::vector<HandsRow>& rows) {
    std::vector<ForeignHand> round;
    round.reserve(rows.size());
    for (const HandsRow& row : rows) {
        if (!row.unreadable.empty()) return {{row.line, {}, row.unreadable}};
        round.push_back(row.hand);
    }
    std::vector<FaultyRow> found;
    for (ForeignFault& fault : find_faults(rules, round)) {
        const std::int64_t line = rows[fault.record].line;
        if (found.empty() || found.back().line != line) found.push_back({line});
        found.back().faults.push_back(std::move(fault));
    }
    return found;
}

}  // namespace

bool FaultyRow::is_harmless() const {
    return !is_unreadable() && std::ranges::all_of(faults, &ForeignFault::is_harmless);
}

std::string FaultyRow::message() const {
    std::string text = unreadable;
    for (const ForeignFault& fault : faults) text += (text.empty() ? "" : "; ") + fault.message;
    return text;
}

HandsSummary check_hands(HandsReader& reader, const Rules& rules, Harmless harmless,
                         const std::function<void(const FaultyRow&)>& report) {
    HandsSummary summary;
    for (auto rows = reader.next_round(); !rows.empty(); rows = reader.next_round()) {
        ++summary.rounds;
        std::vector<FaultyRow> found = faulty_rows(rules, rows);
        if (!found.empty() && std::ranges::all_of(found, &FaultyRow::is_harmless)) ++summary.harmless;
        if (harmless == Harmless::accepted) {
            std::erase_if(found, std::mem_fn(&FaultyRow::is_harmless));
            for (FaultyRow& row : found) std::erase_if(row.faults, std::mem_fn(&ForeignFault::is_harmless));
        }
        if (!found.empty()) ++(found.front().is_unreadable() ? summary.unreadable : summary.faulty);
        for (const FaultyRow& row : found) report(row);
    }
    summary.unchecked_columns = reader.unchecked_columns();
    return summary;
}

}  // namespace blackjack
