#include "cli/commands.hpp"

namespace blackjack {

Status run_rules(const Flags& flags) {
    if (flags.operands.empty() && !flags.rules && flags.set.empty()) {
        const auto preset_json = [](const Preset& each) {
            return Json::object({{"name", each.name}, {"summary", each.summary}, {"rules", rules_json(each.rules)}});
        };
        if (flags.json) say(Json::object({{"presets", Json::list(presets(), preset_json)}}));
        for (const Preset& each : presets()) {
            if (!flags.json) say("{} {}", paint(Ink::bold, fmt::format("{:<8}", each.name)), each.summary);
        }
        return Status::fine;
    }
    if (!flags.operands.empty() && flags.rules) throw Error("name the rules once: with --rules, or without");
    const Rules rules = flags.operands.empty() ? flags.chosen_rules() : choose_rules(flags.operands.front(), flags.set);
    write_output(flags.json ? rules_json(rules).text() + "\n" : rules_toml(rules));
    return Status::fine;
}

}  // namespace blackjack
