#include "inspector/model/workspace/round_export.hpp"

#include <fmt/format.h>

#include "engine/rules/keys.hpp"
#include "inspector/model/shown/shown.hpp"
#include "store/rounds/excerpt.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack::inspector {

std::filesystem::path suggested_test_file(const OpenGame& open_game) {
    std::error_code unreachable;
    const std::filesystem::path folder = std::filesystem::is_directory("tests/logs", unreachable) ? "tests/logs" : "";
    return folder / fmt::format("game-{}-round-{}.jsonl", number(open_game.game().game),
                                open_game.cursor().place().round().number);
}

void save_as_test(const OpenGame& open_game, const std::filesystem::path& file) {
    const std::string log = excerpt_log(open_game.cursor().place().round(), open_game.game().started);
    if (std::filesystem::exists(file)) throw Error(display_name(file) + " is there already: choose another name");
    WholeFile output(file);
    output.write(log);
    output.commit();
}

std::string round_as_text(OpenGame& open_game) {
    const Setup& setup = setup_of(open_game.game());
    std::string text = fmt::format("Game {} ({}{}), round {}\n", number(open_game.game().game), rules_text(setup.rules),
                                   setup.stacked.empty() ? "" : ", stacked", open_game.cursor().place().round().number);
    for (const ShownEvent& event : show_events(open_game, {}))
        text += fmt::format("{:>7}  {}\n", event.in_branch ? "what if" : std::to_string(event.seq), event.text);
    return text;
}

}  // namespace blackjack::inspector
