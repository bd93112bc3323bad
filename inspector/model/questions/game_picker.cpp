#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <blackjack/text.hpp>
#include "inspector/model/questions/pickers.hpp"

namespace blackjack::inspector {
namespace {

Choice choice_of(const GameRow& row) {
    std::string detail;
    const auto add = [&](const std::string& part) {
        if (!part.empty()) detail += (detail.empty() ? "" : "  ·  ") + part;
    };
    add(row.cell(Column::started));
    add(row.cell(Column::rules));
    if (row.is_counted())
        add(fmt::format("{}, {}", count_of(row.audited.tally.rounds(), "round"), row.cell(Column::result)));
    return {"Game " + row.cell(Column::game), detail, row.cell(Column::verdict)};
}

/// Null stands for another file.
std::vector<const GameRow*> rows_for(const GamePicker& picker, const std::string& typed) {
    const std::string filter = lower_case(typed);
    const auto words = split(filter, " ");
    std::vector<const GameRow*> rows;
    if (picker.other_file && words.empty()) rows.push_back(nullptr);
    for (const GameRow& row : picker.games | std::views::reverse) {
        const Choice choice = words.empty() ? Choice{} : choice_of(row);
        const std::string text = lower_case(fmt::format("{} {} {}", choice.title, choice.detail, choice.aside));
        if (std::ranges::all_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; }))
            rows.push_back(&row);
    }
    if (const auto wanted = words.empty() ? std::nullopt : parse_integer(words.back())) {
        const auto named =
            std::ranges::find(rows, *wanted, [](const GameRow* row) { return number(row->audited.game); });
        if (named != rows.end()) std::rotate(rows.begin(), named, named + 1);
    }
    return rows;
}

Choices choices_for(const std::shared_ptr<const GamePicker>& picker, const std::string& typed) {
    const auto rows = std::make_shared<const std::vector<const GameRow*>>(rows_for(*picker, typed));
    return {rows->size(),
            [picker, rows](std::size_t index) {
                return rows->at(index) == nullptr ? Choice{"Another file…", "a log, or a game in another database"}
                                                  : choice_of(*rows->at(index));
            },
            [picker, rows](std::size_t index) {
                return rows->at(index) == nullptr ? picker->other_file() : picker->then(rows->at(index)->audited.game);
            }};
}

}  // namespace

Question pick_game(GamePicker picker) {
    const auto shared = std::make_shared<const GamePicker>(std::move(picker));
    const std::vector<const GameRow*> rows = rows_for(*shared, "");
    const auto selected = std::ranges::find_if(
        rows, [&](const GameRow* row) { return row == nullptr || row->audited.game == shared->selected; });
    return {.title = shared->title,
            .hint = "Type a game's number, or part of its date, rules or verdict",
            .list = [shared](const std::string& typed) { return choices_for(shared, typed); },
            .is_picker = true,
            .selected = selected == rows.end() ? 0 : static_cast<std::size_t>(selected - rows.begin()),
            .answer = [](const std::string& typed) -> Next { throw Error("no game matches " + quote(typed)); }};
}

}  // namespace blackjack::inspector
