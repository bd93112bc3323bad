#include <ranges>

#include <fmt/format.h>

#include "model/questions.hpp"

namespace blackjack::inspector {
namespace {

namespace fs = std::filesystem;

struct Option {
    Choice choice;
    std::function<Next()> pick;
};

Choices choices_of(const std::vector<Option>& options) {
    return {options.size(), [options](std::size_t index) { return options.at(index).choice; },
            [options](std::size_t index) { return options.at(index).pick(); }};
}

Next play_in(Workspace& workspace, const fs::path& file, const Setup& setup);

Question other_file_question(Workspace& workspace, const Setup& setup) {
    return {.title = "Record the game in another file",
            .explanation = "It is made if it is not there.",
            .hint = "File",
            .typed = "practice.db",
            .answer = [&workspace, setup](const std::string& file) { return play_in(workspace, file, setup); }};
}

/// "No" comes first, so that a stray Enter writes nothing.
Question leave_to_write(const fs::path& file, std::vector<Option> options) {
    options.insert(options.begin(), {{"No", "leave it as it is"}, [] { return Next(); }});
    return {.title = fmt::format("Write to {}?", display_name(file.filename())),
            .explanation = display_name(fs::absolute(file)),
            .list = [options](const std::string&) { return choices_of(options); }};
}

Question confirmation(Workspace& workspace, const fs::path& file, const Setup& setup) {
    return leave_to_write(file, {{{"Yes", "add the game to it; a game can never be taken out again"},
                                  [&workspace, file, setup] {
                                      workspace.start_playing(file, setup);
                                      return Next();
                                  }},
                                 {{"Elsewhere…", "record the game in another file"},
                                  [&workspace, setup] { return ask(other_file_question(workspace, setup)); }}});
}

/// "No" comes first here too: an old copy would deal cards that are already known.
Question newest_question(Workspace& workspace, GameId game, const HouseKey& key, const Error& doubt) {
    const std::vector<Option> options{{{"No", "leave it as it is"}, [] { return Next(); }},
                                      {{"Yes", "no other copy has been played further"}, [&workspace, game, key] {
                                           workspace.resume_playing(game, key, Copy::newest);
                                           return Next();
                                       }}};
    return {.title = "Is this the newest copy?",
            .explanation = capitalised(doubt.what()) + ".",
            .list = [options](const std::string&) { return choices_of(options); }};
}

Next resume_with_key(Workspace& workspace, GameId game, const HouseKey& key) try {
    workspace.resume_playing(game, key);
    return nullptr;
} catch (const Error& error) {
    if (error.cause != Cause::may_be_an_old_copy) throw;
    return ask(newest_question(workspace, game, key, error));
}

Next resume(Workspace& workspace, GameId game, bool is_fair) {
    if (!is_fair) {
        workspace.resume_playing(game, std::nullopt);
        return nullptr;
    }
    return ask({.title = "The house's key",
                .explanation = "Only the house can deal on in a fair game.",
                .hint = "The key's file",
                .answer = [&workspace, game](const std::string& file) {
                    return resume_with_key(workspace, game, HouseKey::read(file));
                }});
}

/// The newest few. Any other is resumed from its own screen.
std::vector<Option> open_games(Workspace& workspace) {
    constexpr std::size_t most_offered = 3;
    std::vector<Option> options;
    const OpenFile* const open_file = workspace.open_file();
    if (open_file == nullptr || !open_file->file().can_grow() || workspace.playing()) return options;
    for (const GameRow& row : open_file->games().rows() | std::views::reverse) {
        if (!row.is_open() || options.size() == most_offered) continue;
        const GameId game = row.audited.game;
        options.push_back(
            {{fmt::format("Resume game {}", number(game)),
              fmt::format("{}round {} is open", row.audited.label.empty() ? "" : row.cell(Column::label) + ": ",
                          row.audited.tally.rounds() + 1),
              row.cell(Column::started)},
             [&workspace, game] { return ask(resume_question(workspace, game)); }});
    }
    return options;
}

Next play_in(Workspace& workspace, const fs::path& file, const Setup& setup) {
    if (fs::exists(file)) return ask(confirmation(workspace, file, setup));
    workspace.start_playing(file, setup);
    return nullptr;
}

Next play(Workspace& workspace, const std::string& seed, const Rules& rules) {
    const Setup setup{.seed = seed.empty() ? random_seed() : seed, .rules = rules, .started_by = StartedBy::person};
    validate(setup);
    return play_in(workspace, workspace.recording_file(), setup);
}

Choice choice_of(const Preset& preset) { return {std::string(preset.name), std::string(preset.summary)}; }

Choices choices_with_boxes(Workspace& workspace, const std::string& seed, const std::string& boxes) {
    std::vector<Option> options;
    for (const Preset& each : presets()) {
        if (each.rules.opponent != Opponent::dealer) continue;
        options.push_back({choice_of(each), [&workspace, seed, boxes, usual = each.rules] {
                               Rules rules = usual;
                               set_rule(rules, "boxes", boxes);
                               return play(workspace, seed, rules);
                           }});
    }
    return choices_of(options);
}

Question boxes_question(Workspace& workspace, const std::string& seed) {
    return {
        .title = "Play several boxes",
        .explanation = fmt::format("How many, up to {}? You play each in turn, and all have the same bet.", most_boxes),
        .hint = "Boxes",
        .typed = "3",
        .list = [&workspace, seed](const std::string& boxes) { return choices_with_boxes(workspace, seed, boxes); }};
}

Choices preset_choices(Workspace& workspace, const std::string& seed) {
    std::vector<Option> options;
    for (const Preset& each : presets())
        options.push_back(
            {choice_of(each), [&workspace, seed, rules = each.rules] { return play(workspace, seed, rules); }});
    options.push_back({{"Several boxes…"}, [&workspace, seed] { return ask(boxes_question(workspace, seed)); }});
    std::ranges::copy(open_games(workspace), std::back_inserter(options));
    return choices_of(options);
}

}  // namespace

Question new_game_question(Workspace& workspace) {
    workspace.require_right_to_record();
    return {.title = "Play a new game",
            .explanation = "It is recorded in " + display_name(workspace.recording_file()),
            .hint = "Seed; leave it empty for a random one",
            .list = [&workspace](const std::string& seed) { return preset_choices(workspace, seed); }};
}

Question resume_question(Workspace& workspace, GameId id) {
    workspace.require_right_to_record();
    const GameFile& file = workspace.open_file()->file();
    if (!file.can_grow()) throw Error("Only a game in a database can be resumed: `blackjack import` stores a log.");
    const Game game = file.game(id);
    if (game.setup().player)
        throw Error(
            "Every move of this game is signed by its player. If that is you, `blackjack play --resume` goes on with "
            "it.");
    const std::string what = game.is_open()
                                 ? fmt::format("finish round {} of game {}, and play on", game.last_round(), number(id))
                                 : fmt::format("play more rounds in game {}", number(id));
    Question question = leave_to_write(
        file.path(),
        {{{"Yes", what}, [&workspace, id, is_fair = game.is_fair()] { return resume(workspace, id, is_fair); }}});
    if (workspace.has_played_in(file.path())) question.selected = 1;
    return question;
}

}  // namespace blackjack::inspector
