#include <algorithm>

#include "engine/rules/keys.hpp"
#include "engine/text/text.hpp"
#include "store/exchange/hands/hands_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/analysis_reports.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {

namespace {

std::optional<ForeignFault> fault_in(const Rules& rules, const std::vector<HandsRow>& rows) {
    std::vector<ForeignHand> round;
    round.reserve(rows.size());
    for (const HandsRow& row : rows) round.push_back(row.hand);
    return find_fault(rules, round);
}

}  // namespace

Status run_check(const Options& options) {
    finish_even_if_output_closes();
    const Rules rules = options.chosen_rules();
    const std::string file = display_name(options.operands.front());
    HandsReader reader(options.operands.front(), rules);
    std::int64_t hands = 0;
    std::int64_t faulty = 0;
    std::int64_t unreadable = 0;
    LongList faults;
    for (auto rows = reader.next_round(); !rows.empty(); rows = reader.next_round()) {
        ++hands;
        const auto bad_row = std::ranges::find_if(rows, [](const HandsRow& row) { return !row.unreadable.empty(); });
        const bool readable = bad_row == rows.end();
        const auto fault = readable
                               ? fault_in(rules, rows)
                               : ForeignFault{static_cast<std::size_t>(bad_row - rows.begin()), bad_row->unreadable};
        if (!fault) continue;
        const std::int64_t line = rows[fault->record].line;
        ++(readable ? faulty : unreadable);
        if (options.json) faults.add(hand_fault_json(line, fault->message));
        if (!readable) warn(fmt::format("{}:{}: {}", file, line, fault->message));
        if (readable && !options.json) say("{}:{}: {}", file, line, fault->message);
    }
    if (hands == 0) throw Error(file + " has a header but no hands, so nothing was checked");

    const bool ok = faulty + unreadable == 0;
    if (options.json) {
        print_check_json(ok, hands, unreadable, faults);
    } else {
        say("{} under {}: {} sound, {}{}", count_of(hands, rules.boxes > 1 ? "round" : "hand"), rules_text(rules),
            with_commas(hands - faulty - unreadable), paint(ok ? Ink::good : Ink::bad, with_commas(faulty) + " faulty"),
            unreadable > 0 ? fmt::format(", {} unreadable", with_commas(unreadable)) : "");
    }
    if (unreadable > 0) return Status::unusable;
    return ok ? Status::fine : Status::fault;
}

}  // namespace blackjack
