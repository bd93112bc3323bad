#include <cmath>
#include <cstdlib>
#include <ranges>

#include <fmt/format.h>

#include "model/questions.hpp"

namespace blackjack::inspector {
namespace {

namespace fs = std::filesystem;

struct Entry {
    /// In the order in which they are listed.
    enum class Rank : std::uint8_t { named_exactly, recent, this_folder, parent, folder, file, partly_named };

    fs::path path;
    Rank rank;
    bool is_folder = false;
    std::string name = path.filename().string();
};

fs::path typed_path(const fs::path& folder, const std::string& typed) {
    const char* const home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? fs::path(home) / typed.substr(2) : folder / typed;
}

bool may_hold_games(const fs::path& file) {
    const std::string ending = lower_case(file.extension().string());
    return ending == ".db" || ending == ".jsonl" || ending == ".sqlite" || ending == ".sqlite3";
}

std::optional<Entry::Rank> rank_of(const Entry& entry, const std::string& filter) {
    if (entry.name == filter) return Entry::Rank::named_exactly;
    if (!entry.is_folder && !may_hold_games(entry.path)) return std::nullopt;
    if (entry.name.starts_with('.') && !filter.starts_with('.')) return std::nullopt;
    const std::size_t found = lower_case(entry.name).find(lower_case(filter));
    if (found == std::string::npos) return std::nullopt;
    if (found > 0) return Entry::Rank::partly_named;
    return entry.is_folder ? Entry::Rank::folder : Entry::Rank::file;
}

std::vector<Entry> entries_in(const fs::path& folder, const std::string& filter) {
    std::vector<Entry> entries;
    std::error_code unreadable;
    for (fs::directory_iterator found(folder, unreadable); found != fs::directory_iterator();
         found.increment(unreadable)) {
        Entry entry{found->path(), Entry::Rank::file, found->is_directory(unreadable)};
        if (const auto rank = rank_of(entry, filter)) entries.emplace_back(std::move(entry)).rank = *rank;
    }
    if ((filter.empty() || filter == "..") && folder != folder.root_path())
        entries.push_back({folder / "..", Entry::Rank::parent, true});
    std::ranges::sort(entries, [](const Entry& one, const Entry& other) {
        return one.rank != other.rank ? one.rank < other.rank : strverscmp(one.name.c_str(), other.name.c_str()) < 0;
    });
    return entries;
}

std::string size_text(const fs::path& file) {
    std::error_code unreadable;
    const auto bytes = static_cast<double>(fs::file_size(file, unreadable));
    if (unreadable) return "";
    return bytes < 1e6 ? fmt::format("{:.0f} kB", std::ceil(bytes / 1e3)) : fmt::format("{:.1f} MB", bytes / 1e6);
}

Choice choice_of(const Entry& entry) {
    if (entry.rank == Entry::Rank::this_folder) return {"This folder", "run every log in it and below it as a test"};
    if (entry.is_folder) return {printable(entry.name) + "/"};
    const bool is_recent = entry.rank == Entry::Rank::recent;
    return {printable(entry.name), is_recent ? "recent, in " + display_name(entry.path.parent_path()) : "",
            size_text(entry.path)};
}

Choices choices_for(const FilePicker& picker, const std::string& typed) {
    const fs::path path = typed_path(picker.folder, typed);
    const auto entries = std::make_shared<std::vector<Entry>>();
    for (const std::string& file : picker.recent_files) {
        if (std::error_code gone; typed.empty() && fs::exists(file, gone))
            entries->push_back({file, Entry::Rank::recent});
    }
    if (std::error_code gone; picker.offers_folder && !path.has_filename() && fs::is_directory(path, gone))
        entries->push_back({path.parent_path(), Entry::Rank::this_folder});
    std::ranges::move(entries_in(path.parent_path(), path.filename().string()), std::back_inserter(*entries));

    const auto pick = [picker, entries](std::size_t index) {
        const Entry& entry = entries->at(index);
        return entry.is_folder ? ask(pick_file({picker.title, entry.path, {}, picker.then, picker.offers_folder}))
                               : picker.then(entry.path);
    };
    return {entries->size(), [entries](std::size_t index) { return choice_of(entries->at(index)); }, pick};
}

}  // namespace

Question pick_file(const FilePicker& picker) {
    FilePicker here = picker;
    here.folder = fs::weakly_canonical(fs::absolute(picker.folder.empty() ? "." : picker.folder));
    const Choices first = choices_for(here, "");
    return {.title = picker.title,
            .explanation = display_name(here.folder),
            .hint = "Type part of a name, or a path",
            .list = [here](const std::string& typed) { return choices_for(here, typed); },
            .is_picker = true,
            .selected = first.count > 1 && first.at(0).title == "../" ? 1U : 0U,
            .answer = [here](const std::string& typed) -> Next {
                throw Error("there is no database or log at " + display_name(typed_path(here.folder, typed)));
            }};
}

namespace {

Choice choice_of(const GameRow& row, Zone zone) {
    std::string detail;
    const auto add = [&](const std::string& part) {
        if (!part.empty()) detail += (detail.empty() ? "" : "  ·  ") + part;
    };
    add(row.cell(Column::label));
    add(row.cell(Column::started, zone));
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
        const Choice choice = words.empty() ? Choice{} : choice_of(row, picker.zone);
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
                                                  : choice_of(*rows->at(index), picker->zone);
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
            .hint = "Type a game's number, or part of its label, date, rules or verdict",
            .list = [shared](const std::string& typed) { return choices_for(shared, typed); },
            .is_picker = true,
            .selected = selected == rows.end() ? 0 : static_cast<std::size_t>(selected - rows.begin()),
            .answer = [](const std::string& typed) -> Next { throw Error("no game matches " + quote(typed)); }};
}

}  // namespace blackjack::inspector
