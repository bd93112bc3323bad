#include "blackjack/error.hpp"
#include <blackjack/rules.hpp>
#include <blackjack/files.hpp>
#include "tools/cli/commands.hpp"
#include "tools/cli/reports.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

void list_presets(bool json) {
    if (json) {
        say("{}", presets_json());
        return;
    }
    for (const Preset& each : presets()) say("{} {}", paint(Ink::bold, fmt::format("{:<8}", each.name)), each.summary);
}

}  // namespace

Status run_rules(const Options& options) {
    if (options.operands.empty() && !options.rules && options.set.empty()) {
        list_presets(options.json);
        return Status::fine;
    }
    if (!options.operands.empty() && options.rules) throw Error("name the rules once: with --rules, or without");
    const Rules rules =
        options.operands.empty() ? options.chosen_rules() : choose_rules(options.operands.front(), options.set);
    write_output(options.json ? rule_keys_json(rules) + "\n" : rules_toml(rules));
    return Status::fine;
}

}  // namespace blackjack
