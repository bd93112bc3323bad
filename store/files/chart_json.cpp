// Charts in JSON: by hand and then by up card, or as a list of records.
#include <fmt/format.h>

#include "store/files/charts.hpp"
#include "store/system/json_reader.hpp"

namespace blackjack {
namespace {

bool is_plain(JsonValue value) { return !value.is_object() && !value.is_array(); }

/// As it would stand in a table.
std::string cell_text(JsonValue value) {
    if (value.is_bool()) return value.get_bool().value_unsafe() ? "Y" : "N";
    return value.is_null() ? "" : std::string(string_in(value).value_or(text_of(value)));
}

/// "softTotals" is two words.
std::string as_words(std::string_view key) {
    std::string words;
    for (const char letter : key) {
        const bool follows_a_word = !words.empty() && words.back() >= 'a' && words.back() <= 'z';
        if (follows_a_word && letter >= 'A' && letter <= 'Z') words += ' ';
        words += letter;
    }
    return words;
}

class JsonFinder {
public:
    explicit JsonFinder(Opponent opponent) : opponent_(opponent) {}

    // NOLINTNEXTLINE(misc-no-recursion): simdjson limits the depth
    void take(JsonValue value, Section section) {
        if (value.is_array()) {
            for (const JsonValue item : simdjson::dom::array(value)) take(item, section);
        }
        if (!value.is_object() || take_record(value, section)) return;
        for (const auto [key, member] : simdjson::dom::object(value)) {
            const bool is_hand = !parse_rows(key, {section}).empty() || parse_column(key, opponent_);
            if (is_hand && is_row(member)) {
                take_row(std::string(key), member, section);
            } else if (is_hand && (!is_plain(member) || parse_cell(cell_text(member)))) {
                throw Error(fmt::format(R"(what stands under {} is not labelled by up card: write it as "16": {{"2": )"
                                        R"("S", ... "A": "H"}}, with the player's hand outside)",
                                        quote(key)));
            } else {
                take(member, parse_heading(as_words(key)).value_or(section));
            }
        }
    }

    std::vector<WrittenCell> found() && { return std::move(found_); }

private:
    bool is_row(JsonValue value) const {
        if (!value.is_object()) return false;
        const simdjson::dom::object row(value);
        return std::all_of(row.begin(), row.end(),
                           [&](const auto& cell) { return is_plain(cell.value) && parse_column(cell.key, opponent_); });
    }

    void take_row(const std::string& label, JsonValue row, Section section) {
        for (const auto [key, cell] : simdjson::dom::object(row)) {
            if (const auto column = parse_column(key, opponent_))
                found_.push_back({0, section, label, std::string(key), *column, cell_text(cell)});
        }
    }

    /// One cell, `{"hand": 16, "dealer": 10, "action": "H"}`; or one row, `{"hand": 16, "2": "S", ...}`.
    bool take_record(JsonValue record, Section section) {
        Cells titles;
        Cells values;
        for (const auto [key, member] : simdjson::dom::object(record)) {
            if (!is_plain(member)) return false;
            if (parse_column(key, opponent_)) continue;
            titles.push_back(as_words(key));
            values.push_back(cell_text(member));
        }
        if (const auto list = CellList::with_header(titles)) {
            if (auto cell = list->cell_in(values, section, opponent_)) found_.push_back(std::move(*cell));
            return true;
        }
        for (const std::string& value : values) section = parse_heading(value).value_or(section);
        const auto label = std::ranges::find_if(
            values, [&](const std::string& value) { return !parse_rows(value, {section}).empty(); });
        const bool has_columns = titles.size() < simdjson::dom::object(record).size();
        if (has_columns && label != values.end()) take_row(*label, record, section);
        return has_columns && label != values.end();
    }

    Opponent opponent_;
    std::vector<WrittenCell> found_;
};

}  // namespace

std::vector<WrittenCell> cells_in_json(std::string_view text, Opponent opponent) {
    simdjson::dom::parser parser;
    JsonValue whole;
    if (parser.parse(text.data(), text.size()).get(whole) != simdjson::SUCCESS)
        throw Error("it begins as JSON, but is not: look for a comment, a missing quote or a comma too many");
    JsonFinder finder(opponent);
    finder.take(whole, Section::hard);
    return std::move(finder).found();
}

}  // namespace blackjack
