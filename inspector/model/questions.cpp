#include "model/questions.hpp"

#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

namespace fs = std::filesystem;

/// An answer that closes the dialog once `work` has succeeded.
template <typename Work>
auto closing(Work work) {
    return [work](const auto& given) {
        work(given);
        return Next();
    };
}

Question file_question(const Workspace& workspace, std::string title, std::function<Next(const fs::path&)> then,
                       bool offers_folder = false) {
    const OpenFile* const open_file = workspace.open_file();
    std::vector<std::string> recent_files = workspace.settings.recent_files;
    if (std::error_code gone; open_file != nullptr)
        std::erase_if(recent_files,
                      [&](const std::string& file) { return fs::equivalent(file, open_file->file().path(), gone); });
    fs::path folder = open_file == nullptr ? "" : open_file->file().path().parent_path();
    if (workspace.view() == View::tests) folder = workspace.tests()->path();
    return pick_file({std::move(title), folder, recent_files, std::move(then), offers_folder});
}

Next compare_with_file(Workspace& workspace, const fs::path& file) {
    std::vector<GameRow> games;
    if (GameFile::is_database(file)) {
        for (const GameId game : GameFile::open_database(file).games()) games.push_back({{game}});
    }
    if (games.size() > 1) {
        return ask(pick_game({"Compare with which game of " + display_name(file.filename()) + "?", games,
                              workspace.current_game(),
                              closing([&workspace, file](GameId game) { workspace.compare_with({file, game}); })}));
    }
    workspace.compare_with({file});
    return nullptr;
}

Question compare_question(Workspace& workspace) {
    const OpenFile& open_file = *workspace.open_file();
    const std::string title = fmt::format("Compare game {} with", number(workspace.current_game()));
    const auto other_file = [&workspace, title] {
        return file_question(workspace, title,
                             [&workspace](const fs::path& file) { return compare_with_file(workspace, file); });
    };
    if (open_file.games().rows().size() == 1) return other_file();
    return pick_game(
        {title,
         open_file.games().rows(),
         {},
         closing([&workspace, file = open_file.file().path()](GameId game) { workspace.compare_with({file, game}); }),
         [other_file] { return ask(other_file()); },
         workspace.zone});
}

Question save_test_question(Workspace& workspace) {
    const OpenGame& open_game = *workspace.open_game();
    round_as_test(open_game);  // a refusal comes before a name is asked for
    const bool is_what_if = open_game.cursor().branch().has_value();
    return {.title = fmt::format("Save this {} as a regression test", is_what_if ? "what-if" : "round"),
            .explanation = is_what_if
                               ? "The file holds the what-if's cards and choices, and not the round that was played."
                               : "The file holds this round's cards, and neither the seed nor any other card.",
            .hint = "File",
            .typed = suggested_test_file(open_game).string(),
            .answer = closing([&workspace, is_what_if](const std::string& file) {
                save_as_test(*workspace.open_game(), file);
                workspace.notify(fmt::format("Saved{}. Run it with: blackjack regress {}",
                                             is_what_if ? " the what-if" : "", shell_word(file)));
            })};
}

Choices report_choices(Workspace& workspace, RoundNumber round, const std::string& file) {
    const bool is_fair = workspace.open_game()->game().is_fair();
    constexpr std::size_t with_the_seed = 2;
    const std::array<Choice, 3> choices{
        {{fmt::format("Round {}", round), is_fair ? "opens there, with the rounds that prove it" : "without the seed"},
         {"Whole game", is_fair ? "as safe to send: it shows no card to come" : "without the seed"},
         {"With seed", "the whole game, giving away every card to come"}}};
    return {is_fair ? with_the_seed : choices.size(), [choices](std::size_t index) { return choices.at(index); },
            closing([&workspace, round, file](std::size_t index) {
                const OpenGame& open_game = *workspace.open_game();
                const auto only = index == 0 ? std::optional(round) : std::nullopt;
                const bool is_named = file != suggested_report_file(open_game, round);
                const fs::path target = is_named ? fs::path(file) : suggested_report_file(open_game, only);
                save_report(open_game, only, index == with_the_seed ? Sight::all_cards : Sight::automatic, target);
                workspace.notify(fmt::format("Saved as {}. It opens in any browser.", display_name(target)));
            })};
}

Question save_report_question(Workspace& workspace) {
    const Cursor& cursor = workspace.open_game()->cursor();
    if (cursor.branch()) throw Error("A report is of what was played: press Esc to leave the what-if.");
    const RoundNumber round = std::max<RoundNumber>(cursor.place().round().number, 1);
    const auto box = workspace.open_game()->box();
    return {.title = box ? fmt::format("Save a report for box {}", *box) : "Save a report",
            .explanation =
                box ? "It gives this box's statement, and shows every box's cards and bets, which the proof needs."
                    : "It is one web page that checks itself, for somebody who does not have this program.",
            .hint = "File",
            .typed = suggested_report_file(*workspace.open_game(), round).string(),
            .list = [&workspace, round](const std::string& file) { return report_choices(workspace, round, file); },
            .verb = "Save"};
}

}  // namespace

Next question_for(Dialog dialog, Workspace& workspace) {
    switch (dialog) {
    case Dialog::open:
        return ask(file_question(workspace, "Open a database, a log or a folder of tests",
                                 closing([&workspace](const fs::path& file) { workspace.open({file}); }), true));
    case Dialog::games:
        return ask(pick_game({"Choose a game",
                              workspace.open_file()->games().rows(),
                              workspace.current_game(),
                              closing([&workspace](GameId game) { workspace.choose_game(game); }),
                              {},
                              workspace.zone}));
    case Dialog::compare: return ask(compare_question(workspace));
    case Dialog::new_game: return ask(new_game_question(workspace));
    case Dialog::resume: return resume_question(workspace, workspace.current_game());
    case Dialog::drill: return ask(drill_question(workspace));
    case Dialog::find: return ask(find_question(workspace));
    case Dialog::save_test: return ask(save_test_question(workspace));
    case Dialog::save_report: return ask(save_report_question(workspace));
    case Dialog::go_to:
        return ask(
            {.title = "Go to",
             .explanation = "A round such as 12, an event such as e345, or a shoe such as s3.",
             .hint = "Number",
             .answer = closing([&workspace](const std::string& target) { workspace.open_game()->go_to(target); })});
    case Dialog::menu:
    case Dialog::search_box: break;  // the screen has those
    }
    return nullptr;
}

}  // namespace blackjack::inspector
