// What a dialog asks: a text field, a list or both, or else a form.
#pragma once

#include "model/commands.hpp"
#include "model/form.hpp"

namespace blackjack::inspector {

struct Question;

/// What an answer leads to: another question, or null to close the dialog.
using Next = std::unique_ptr<Question>;

struct Choice {
    std::string title;
    std::string detail{};
    std::string aside{};  ///< At the right.
};

/// Only the rows on screen are made, so a list may be long.
struct Choices {
    std::size_t count = 0;
    std::function<Choice(std::size_t)> at{};
    /// Throws Error to stay open and say why.
    std::function<Next(std::size_t)> pick{};
};

struct Question {
    std::string title;
    std::string explanation{};
    const char* hint = nullptr;  ///< There is a text field if there is a hint.
    std::string typed{};
    std::function<Choices(const std::string& typed)> list{};
    bool is_picker = false;    ///< The list may be long, and the text filters it.
    std::size_t selected = 0;  ///< A choice, or a field of the form.
    /// For when there is no choice to pick. Throws Error to stay open and say why.
    std::function<Next(const std::string& typed)> answer{};
    Form form{};
    std::function<Next(const Form&)> submit{};  ///< It throws likewise.
    std::string_view verb = "OK";
};

inline Next ask(Question question) { return std::make_unique<Question>(std::move(question)); }

/// Null if it could be done without asking. Throws Error if there is no sense in asking.
Next question_for(Dialog dialog, Workspace& workspace);

// Choosing one of very many files or games.

struct FilePicker {
    std::string title;
    std::filesystem::path folder;
    std::vector<std::string> recent_files;
    std::function<Next(const std::filesystem::path&)> then;
    bool offers_folder = false;  ///< As a suite of tests.
};

/// The text filters the folder's databases, logs and folders; with a slash in it, it is a path.
Question pick_file(const FilePicker& picker);

struct GamePicker {
    std::string title;
    std::vector<GameRow> games;
    GameId selected{};
    std::function<Next(GameId)> then;
    std::function<Next()> other_file{};  ///< If there is one, it is the first choice.
    Zone zone = Zone::local;
};

/// Newest first. The text filters by anything that a row shows.
Question pick_game(GamePicker picker);

/// Before it writes to a file that is there, each asks leave, unless that file has just been played in.
Question new_game_question(Workspace& workspace);
Next resume_question(Workspace& workspace, GameId id);
/// Those with bets come first.
std::vector<Suggestion> preset_suggestions();

Question drill_question(Workspace& workspace);
/// It makes a query, for those who would rather click than learn one.
Question find_question(Workspace& workspace);

}  // namespace blackjack::inspector
