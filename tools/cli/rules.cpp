#include "cli/commands.hpp"

namespace blackjack {

Status run_rules(const Options& options) {
    if (options.operands.empty() && !options.rules && options.set.empty()) {
        const auto preset_json = [](const Preset& each) {
            return Json::object({{"name", each.name}, {"summary", each.summary}, {"rules", rules_json(each.rules)}});
        };
        if (options.json) say(Json::object({{"presets", Json::list(presets(), preset_json)}}));
        for (const Preset& each : presets()) {
            if (!options.json) say("{} {}", paint(Ink::bold, fmt::format("{:<8}", each.name)), each.summary);
        }
        return Status::fine;
    }
    if (!options.operands.empty() && options.rules) throw Error("name the rules once: with --rules, or without");
    const Rules rules =
        options.operands.empty() ? options.chosen_rules() : choose_rules(options.operands.front(), options.set);
    write_output(options.json ? rules_json(rules).text() + "\n" : rules_toml(rules));
    return Status::fine;
}

}  // namespace blackjack
