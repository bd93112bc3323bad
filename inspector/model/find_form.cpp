// A complaint as a form, and the query that it stands for.
#include <set>

#include <fmt/format.h>

#include "model/questions.hpp"

namespace blackjack::inspector {
namespace {

std::vector<Suggestion> any_or(std::vector<Suggestion> suggestions) {
    suggestions.insert(suggestions.begin(), {"any", ""});
    return suggestions;
}

std::vector<Suggestion> labels_in(const GameList& games) {
    std::set<std::string> labels;
    for (const GameRow& row : games.rows()) labels.insert(row.audited.label);
    labels.erase("");
    std::vector<Suggestion> suggestions;
    suggestions.reserve(labels.size());
    for (const std::string& label : labels) suggestions.push_back({printable(label), label});
    return suggestions;
}

/// Each field but the first is named here with its key.
constexpr auto keys = std::to_array<std::pair<std::string_view, std::string_view>>({{"When", "time"},
                                                                                    {"Label", "label"},
                                                                                    {"Play", "action"},
                                                                                    {"On a total of", "total"},
                                                                                    {"Against", "up"},
                                                                                    {"Bet", "bet"},
                                                                                    {"Result", "outcome"}});

Form find_form(const GameList& games) {
    std::vector<Suggestion> up_cards = numbers_from(2, ten_points);
    up_cards.push_back({"ace", "A"});
    std::vector<Suggestion> actions;
    actions.reserve(all_actions.size());
    for (const Action action : all_actions) actions.push_back({std::string(name(action))});
    return {{{"Search for", {}, "a receipt, a game's id or link, or terms such as game:12 net:<0"},
             {"When", any_or({{"today"}, {"yesterday"}}), "or monday, 2025-03-01, 18:25..18:35"},
             {"Label", any_or(labels_in(games)), "or a word of it"},
             {"Play", any_or(actions)},
             {"On a total of", any_or(numbers_from(4, best_total))},
             {"Against", any_or(up_cards)},
             {"Bet", any_or({{"5"}, {"10"}, {"25"}, {"50"}, {"100"}}), "or chips, or 10..50"},
             {"Result", any_or({{"won", "win"}, {"lost", "lose"}, {"pushed", "push"}})}}};
}

std::string query_in(const Form& form) {
    std::string query = form.value_of("Search for");
    for (const auto& [field, key] : keys) {
        std::string value = form.value_of(field);
        // Without an action, a total would be that on which the hand ended.
        if (key == "action" && value.empty() && !form.value_of("On a total of").empty()) value = "any";
        if (value.empty()) continue;
        if (key == "label") {
            for (const std::string_view words : split(value, "\"")) query += fmt::format(R"( label:"{}")", words);
        } else {
            for (const std::string_view word : split(value, " ")) query += fmt::format(" {}:{}", key, word);
        }
    }
    return query;
}

}  // namespace

Question find_question(Workspace& workspace) {
    return {.title = "Find a round",
            .explanation = fmt::format("In every game of the file. Times are in {}.", zone_name(now(), workspace.zone)),
            .form = find_form(workspace.open_file()->games()),
            .submit =
                [&workspace](const Form& form) {
                    workspace.start_search(query_in(form));
                    return Next();
                },
            .verb = "Find"};
}

}  // namespace blackjack::inspector
