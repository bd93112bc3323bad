#include "blackjack/error.hpp"
#include "engine/rules/keys.hpp"
#include "store/exchange/rules_file.hpp"
#include "store/format/event_json.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

void list_presets(bool json) {
    std::vector<JsonObject> listed;
    for (const Preset& each : presets()) {
        listed.push_back(
            JsonObject().set("name", each.name).set("summary", each.summary).set("rules", rules_json(each.rules)));
        if (!json) say("{} {}", paint(Ink::bold, fmt::format("{:<8}", each.name)), each.summary);
    }
    if (json) say("{}", JsonObject().set("presets", listed).text());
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
    write_output(options.json ? rules_json(rules).text() + "\n" : rules_toml(rules));
    return Status::fine;
}

}  // namespace blackjack
