#include "inspector/model/workspace/round_export.hpp"

#include <fmt/format.h>

#include "engine/rules/keys.hpp"
#include "inspector/model/shown/shown.hpp"
#include "store/rounds/excerpt.hpp"
#include "store/system/scratch.hpp"

namespace blackjack::inspector {

std::filesystem::path suggested_test_file(const OpenGame& open_game) {
    std::error_code unreachable;
    const std::filesystem::path folder = std::filesystem::is_directory("tests/logs", unreachable) ? "tests/logs" : "";
    return folder / fmt::format("game-{}-round-{}.jsonl", number(open_game.game().id()),
                                open_game.cursor().place().round().number);
}

void save_as_test(const OpenGame& open_game, const std::filesystem::path& file) {
    const std::string log = excerpt_log(open_game.game(), open_game.cursor().place().checked());
    if (std::filesystem::exists(file)) throw Error(display_name(file) + " is there already: choose another name");
    WholeFile output(file);
    output.write(log);
    output.commit();
}

std::string round_as_text(OpenGame& open_game) {
    const Setup& setup = open_game.game().setup();
    std::string text = fmt::format("Game {} ({}{}), round {}\n", number(open_game.game().id()), rules_text(setup.rules),
                                   setup.stacked.empty() ? "" : ", stacked", open_game.cursor().place().round().number);
    if (const std::string& damage = open_game.cursor().place().checked().damage(); !damage.empty())
        text += fmt::format("DAMAGED, and shown as found: {}.\n", damage);
    for (const ShownEvent& event : show_events(open_game))
        text += fmt::format("{:>7}  {}\n", event.in_branch ? "what if" : std::to_string(event.seq), event.text);
    return text;
}

}  // namespace blackjack::inspector
