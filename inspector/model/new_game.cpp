// Starting a game or resuming one, and asking leave to write it.
#include <blackjack/files.hpp>
#include <fmt/format.h>

#include "model/questions.hpp"

namespace blackjack::inspector {
namespace {

namespace fs = std::filesystem;

struct Option {
    Choice choice;
    std::function<Next()> pick;
};

Option leave_it() {
    return {{"No", "leave it as it is"}, [] { return Next(); }};
}

/// "No" comes first, so that a stray Enter changes nothing.
Question yes_or_no(std::string title, std::string explanation, const Option& yes, const Option& no = leave_it()) {
    const std::array options{no, yes};
    return {.title = std::move(title), .explanation = std::move(explanation), .list = [options](const std::string&) {
                return Choices{options.size(), [options](std::size_t index) { return options.at(index).choice; },
                               [options](std::size_t index) { return options.at(index).pick(); }};
            }};
}

Next ask_before_writing(const Workspace& workspace, const fs::path& file, const Option& yes,
                        const Option& no = leave_it()) {
    if (!fs::exists(file) || workspace.has_played_in(file)) return yes.pick();
    return ask(yes_or_no(fmt::format("Write to {}?", display_name(file.filename())), display_name(fs::absolute(file)),
                         yes, no));
}

Next resume_with_key(Workspace& workspace, GameId game, const HouseKey& key) try {
    workspace.resume_playing(game, key);
    return nullptr;
} catch (const Error& error) {
    if (error.cause != Cause::may_be_an_old_copy) throw;
    return ask(yes_or_no("Is this the newest copy?", error.what(),
                         {{"Yes", "no other copy has been played further"}, [&workspace, game, key] {
                              workspace.resume_playing(game, key, Copy::newest);
                              return Next();
                          }}));
}

Next resume(Workspace& workspace, GameId game, bool is_fair) {
    if (!is_fair) {
        workspace.resume_playing(game, std::nullopt);
        return nullptr;
    }
    const fs::path usual_key = HouseKey::file_beside(workspace.recording_file());
    return ask({.title = "The house's key",
                .explanation = "Only the house can deal on in a fair game.",
                .hint = "The key's file",
                .typed = fs::exists(usual_key) ? usual_key.string() : "",
                .answer = [&workspace, game](const std::string& file) {
                    return resume_with_key(workspace, game, HouseKey::read(file));
                }});
}

std::vector<Suggestion> amounts(std::initializer_list<std::int64_t> chips) {
    std::vector<Suggestion> suggestions{{"none", ""}};
    for (const std::int64_t each : chips) suggestions.push_back({with_commas(each)});
    return suggestions;
}

Form new_game_form(const Workspace& workspace) {
    const fs::path file = workspace.recording_file();
    std::vector<Suggestion> files{{display_name(file.filename()), file.string()}};
    if (file.filename() != "practice.db") files.push_back({"practice.db"});
    return {
        {{"Rules", preset_suggestions(), "or a file"},
         {"Change",
          {{"nothing", ""},
           {"2 decks", "decks=2"},
           {"hits soft 17", "hit_soft_17=true"},
           {"surrender", "surrender=true"},
           {"6:5", "natural_pays=6:5"},
           {"1 deck", "decks=1"},
           {"8 decks", "decks=8"},
           {"double 10 or 11", "double=10-11"},
           {"no double after split", "double_after_split=false"},
           {"resplit aces", "resplit_aces=true"},
           {"no insurance", "insurance=false"},
           {"five-card Charlie", "charlie=5"}},
          "or any: decks=4",
          {},
          true},
         {"Boxes", numbers_from(1, most_boxes)},
         {.name = "Bankroll", .suggestions = amounts({100, 1000, 10'000}), .hint = "or any chips", .chosen = 2},
         {"Least bet", amounts({5, 10, 25}), "or any chips"},
         {"Largest bet", amounts({100, 500, 1000}), "or any chips"},
         {"Label", {}, "who plays, or where"},
         {"Cards", {{"shuffled"}, {"a fair game, signed by a house", "fair"}, {"from a seed", "seed"}}},
         {"House's key", {{"house.pem beside the file, made if missing", ""}}, "or a key's file", {"Cards", "fair"}},
         {"Seed", {}, "any text: the same seed deals the same cards", {"Cards", "seed"}},
         {"Record in", files, "or another file"}}};
}

std::optional<Money> chips_in(const Form& form, std::string_view field, std::int64_t most) {
    const std::string text = form.value_of(field);
    if (text.empty()) return std::nullopt;
    return one_chip * whole_number(field, text, most);
}

Setup setup_in(const Form& form) {
    const std::string typed_changes = replace_all(form.value_of("Change"), " = ", "=");
    const auto words = split(typed_changes, " ,");
    std::vector<std::string> changes(words.begin(), words.end());
    if (form.value_of("Boxes") != "1") changes.push_back("boxes=" + form.value_of("Boxes"));
    Setup setup{.seed = form.value_of("Seed"),
                .rules = choose_rules(form.value_of("Rules"), changes),
                .started_by = StartedBy::person,
                .limits = {chips_in(form, "Bankroll", largest_bankroll_in_chips),
                           chips_in(form, "Least bet", largest_bet_in_chips),
                           chips_in(form, "Largest bet", largest_bet_in_chips)},
                .label = form.value_of("Label")};
    validate_table(setup);
    if (form.value_of("Cards") == "fair") return setup;
    if (form.value_of("Cards") != "seed") setup.seed = random_seed();
    validate(setup);
    throw_if_refused(refusal_of_new_seed(setup.seed));
    return setup;
}

std::optional<HouseKey> key_in(const Form& form) {
    if (form.value_of("Cards") != "fair") return std::nullopt;
    if (const std::string named = form.value_of("House's key"); !named.empty()) return HouseKey::read(named);
    const fs::path usual = HouseKey::file_beside(form.value_of("Record in"));
    return fs::exists(usual) ? HouseKey::read(usual) : HouseKey::create(usual);
}

Question question_with(Workspace& workspace, Form form);

Next start(Workspace& workspace, const Form& form) {
    const fs::path file = form.value_of("Record in");
    const auto play = [&workspace, file, form, setup = setup_in(form)] {
        workspace.start_playing(file, setup, key_in(form));
        return Next();
    };
    const auto go_back = [&workspace, form] {
        Question question = question_with(workspace, form);
        question.selected = form.fields.size() - 1;
        return ask(std::move(question));
    };
    return ask_before_writing(workspace, file,
                              {{"Yes", "add the game to it; a game can never be taken out again"}, play},
                              {{"No", "go back, to record it in another file"}, go_back});
}

Question question_with(Workspace& workspace, Form form) {
    return {.title = "New game",
            .form = std::move(form),
            .submit = [&workspace](const Form& filled) { return start(workspace, filled); },
            .verb = "Play"};
}

}  // namespace

std::vector<Suggestion> preset_suggestions() {
    std::vector<Suggestion> suggestions;
    for (const bool has_bets : {true, false}) {
        for (const Preset& each : presets()) {
            if (each.rules.betting == has_bets) suggestions.push_back({std::string(each.name)});
        }
    }
    return suggestions;
}

Question new_game_question(Workspace& workspace) {
    workspace.require_right_to_record();
    return question_with(workspace, new_game_form(workspace));
}

Next resume_question(Workspace& workspace, GameId id) {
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
    return ask_before_writing(
        workspace, fs::path(file.path()),
        {{"Yes", what}, [&workspace, id, is_fair = game.is_fair()] { return resume(workspace, id, is_fair); }});
}

}  // namespace blackjack::inspector
