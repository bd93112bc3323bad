// Choosing what to drill.
#include <blackjack/files.hpp>

#include "model/questions.hpp"

namespace blackjack::inspector {
namespace {

/// Null unless one is on screen, with rules that can be believed.
const Game* game_on_screen(const Workspace& workspace) {
    const bool shows_one = workspace.open_game() != nullptr && workspace.view() != View::list;
    return shows_one && workspace.open_game()->game().start().is_sound() ? &workspace.open_game()->game() : nullptr;
}

Form drill_form(const Workspace& workspace) {
    std::vector<Suggestion> rules = preset_suggestions();
    std::vector<Suggestion> mistakes;
    if (game_on_screen(workspace) != nullptr) {
        rules.insert(rules.begin(), {"this game's", ""});
        mistakes.push_back({"this game's mistakes", "game"});
    }
    if (workspace.open_file() != nullptr) mistakes.push_back({"mistakes in every game played by hand", "file"});
    mistakes.push_back({"what I missed in drills", ""});

    std::vector<Suggestion> strategies{{"basic"}, {"hi-lo"}, {"ko"}, {"zen"}};
    const Yardstick& yardstick = workspace.yardstick;
    if (yardstick.kind() == Yardstick::Kind::own) {
        std::erase_if(strategies, [&](const Suggestion& each) { return each.value == yardstick.name(); });
        strategies.insert(strategies.begin(), {printable(yardstick.name()), yardstick.name()});
    }
    return {{{"Practise",
              {{"everything", ""},
               {"hard hands", "hard"},
               {"soft hands", "soft"},
               {"pairs"},
               {"indices"},
               {"bets"},
               {"keeping the count", "count"}}},
             {"Strategy", strategies, "or another count, a chart or a plan"},
             {"Rules", rules, "or a file"},
             // A file of games may be anybody's.
             {.name = "Begin with", .suggestions = mistakes, .chosen = mistakes.front().value == "file" ? 1U : 0U}}};
}

DrillRequest request_in(const Form& form, const Workspace& workspace) {
    const std::string rules = form.value_of("Rules");
    DrillRequest request{rules.empty() ? game_on_screen(workspace)->setup().rules : choose_rules(rules, {})};
    request.rules.boxes = 1;
    std::string strategy = form.value_of("Strategy");
    if (const auto topic = from_name<Topic>(form.value_of("Practise"))) {
        request.options.topics = {*topic};
        if (needs_a_plan(*topic) && strategy == "basic") strategy = count_systems().front().name;
    }
    request.yardstick = choose_yardstick(strategy);
    if (!form.value_of("Begin with").empty()) request.file = workspace.open_file()->file();
    if (form.value_of("Begin with") == "game") request.game = game_on_screen(workspace)->id();
    return request;
}

}  // namespace

Question drill_question(Workspace& workspace) {
    return {.title = "Drill",
            .explanation =
                "What you miss comes again soon, and what you know after some days. Counting drills use Hi-Lo unless "
                "you choose.",
            .form = drill_form(workspace),
            .submit =
                [&workspace](const Form& form) {
                    workspace.start_drill(request_in(form, workspace));
                    return Next();
                },
            .verb = "Start"};
}

}  // namespace blackjack::inspector
