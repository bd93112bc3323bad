#include "engine/rules/keys.hpp"
#include "engine/text/text.hpp"
#include "store/exchange/hands_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/analysis_reports.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {

Status run_check(const Options& options) {
    finish_even_if_output_closes();
    const Rules rules = options.chosen_rules();
    const std::string file = display_name(options.operands.front());
    HandsReader reader(options.operands.front());
    std::int64_t hands = 0;
    std::int64_t faulty = 0;
    std::int64_t unreadable = 0;
    LongList faults;
    while (const auto row = reader.next()) {
        ++hands;
        const bool readable = row->unreadable.empty();
        const auto fault = readable ? find_fault(rules, row->hand) : row->unreadable;
        if (!fault) continue;
        ++(readable ? faulty : unreadable);
        if (options.json) faults.add(hand_fault_json(row->line, *fault));
        if (!readable) warn(fmt::format("{}:{}: {}", file, row->line, *fault));
        if (readable && !options.json) say("{}:{}: {}", file, row->line, *fault);
    }
    if (hands == 0) throw Error(file + " has a header but no hands, so nothing was checked");

    const bool ok = faulty + unreadable == 0;
    if (options.json) {
        print_check_json(ok, hands, unreadable, faults);
    } else {
        say("{} under {}: {} sound, {}{}", count_of(hands, "hand"), rules_text(rules),
            with_commas(hands - faulty - unreadable), paint(ok ? Ink::good : Ink::bad, with_commas(faulty) + " faulty"),
            unreadable > 0 ? fmt::format(", {} unreadable", with_commas(unreadable)) : "");
    }
    if (unreadable > 0) return Status::unusable;
    return ok ? Status::fine : Status::fault;
}

}  // namespace blackjack
