#include <fmt/format.h>

#include "engine/rules/keys.hpp"
#include "engine/text/time.hpp"
#include "inspector/model/workspace/folder.hpp"
#include "inspector/model/workspace/round_export.hpp"
#include "inspector/panels/dialogs/dialogs.hpp"
#include "store/rounds/tally_text.hpp"

namespace blackjack::inspector {
namespace {

/// An answer that closes the dialog once `work` has succeeded.
template <typename Work>
auto closing(Work work) {
    return [work](const std::string& typed, std::size_t selected) -> std::optional<std::string> {
        work(typed, selected);
        return std::nullopt;
    };
}

Question open_question(Workspace& workspace) {
    const auto list = [](const std::string& typed) {
        std::vector<Choice> choices;
        for (const std::string& path : complete_path(typed))
            choices.push_back({printable(path.substr(path.rfind('/', path.size() - 2) + 1))});
        return choices;
    };
    const auto answer = [&workspace](const std::string& typed, std::size_t selected) -> std::optional<std::string> {
        const auto paths = complete_path(typed);
        const std::string path = selected < paths.size() ? paths[selected] : typed;
        if (path.ends_with('/')) return std::filesystem::absolute(path).lexically_normal().string();
        workspace.open({path});
        return std::nullopt;
    };
    return {.title = "Open a database or a log",
            .explanation = "Type a path, or choose with Up, Down and Enter.",
            .hint = "Path",
            .list = list,
            .answer = answer};
}

std::string game_in_brief(const Game& game) {
    try {
        const Setup& setup = game.setup();
        return fmt::format("{}{}  ·  {}  ·  {}", rules_text(setup.rules), setup.stacked.empty() ? "" : ", stacked",
                           time_text(game.started()).substr(0, 10), tally_text(game.standing().tally, setup.rules));
    } catch (const Damage& damage) {
        return fmt::format("✗ {}", damage.what());
    }
}

Question games_question(Workspace& workspace) {
    const GameFile& file = workspace.open_game()->file();
    const std::vector<GameId> games = file.games();
    std::vector<Choice> choices;
    choices.reserve(games.size());
    for (const GameId id : games) choices.push_back({fmt::format("Game {}", number(id)), game_in_brief(file.game(id))});
    return {.title = "Choose a game",
            .list = [choices](const std::string&) { return choices; },
            .selected =
                static_cast<std::size_t>(std::ranges::find(games, workspace.open_game()->game().id()) - games.begin()),
            .answer = closing([&workspace, games](const std::string&, std::size_t selected) {
                workspace.choose_game(games.at(selected));
            })};
}

Question new_game_question(Workspace& workspace) {
    const auto list = [](const std::string&) {
        std::vector<Choice> choices;
        for (const Preset& each : presets()) choices.push_back({std::string(each.name), std::string(each.summary)});
        return choices;
    };
    return {.title = "Play a new game",
            .explanation = "It is recorded in " + display_name(workspace.recording_file()),
            .hint = "Seed; leave it empty for a random one",
            .list = list,
            .answer = closing([&workspace](const std::string& seed, std::size_t selected) {
                workspace.start_playing(std::string(presets()[selected].name), seed);
            })};
}

Question save_test_question(Workspace& workspace) {
    return {.title = "Save this round as a regression test",
            .explanation = "The file holds this round's cards, and neither the seed nor any other card.",
            .hint = "File",
            .typed = suggested_test_file(*workspace.open_game()).string(),
            .answer = closing([&workspace](const std::string& file, std::size_t) {
                save_as_test(*workspace.open_game(), file);
                workspace.notify("Saved. Run it with: blackjack regress " + shell_word(file));
            })};
}

}  // namespace

Question question_for(Dialog dialog, Workspace& workspace) {
    switch (dialog) {
    case Dialog::open: return open_question(workspace);
    case Dialog::games: return games_question(workspace);
    case Dialog::new_game: return new_game_question(workspace);
    case Dialog::save_test: return save_test_question(workspace);
    case Dialog::go_to:
        return {.title = "Go to",
                .explanation = "A round such as 12, an event such as e345, or a shoe such as s3.",
                .hint = "Number",
                .answer = closing(
                    [&workspace](const std::string& target, std::size_t) { workspace.open_game()->go_to(target); })};
    case Dialog::receipt:
        return {.title = "Check a receipt",
                .explanation = "A receipt that holds shows that nothing up to it was changed or cut off.",
                .hint = "SEQ:SEAL",
                .answer = closing(
                    [&workspace](const std::string& receipt, std::size_t) { workspace.check_receipt(receipt); })};
    default: return {.title = "Keys"};
    }
}

}  // namespace blackjack::inspector
