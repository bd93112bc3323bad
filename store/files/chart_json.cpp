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

[[noreturn]] void refuse_unlabelled(std::string_view key) {
    throw Error(fmt::format(
        R"(what stands under {} is not labelled by up card: write each hand as "16": {{"2": "S", ... "A": "H"}}, )"
        "with the player's hand outside",
        quote(key)));
}

/// Pairs that are named by one card have the same keys as the up cards, so only what the table says can show which is
/// outside: every chart splits eights and aces more than it splits against them.
void refuse_pairs_on_their_side(std::span<const WrittenCell> cells) {
    const auto is_eight_or_ace = [](std::string_view label) {
        const auto card = parse_column(label, Opponent::dealer);
        return card && (card == parse_column("8", Opponent::dealer) || card == parse_column("A", Opponent::dealer));
    };
    int lead_of_rows = 0;
    for (const WrittenCell& cell : cells) {
        const auto meaning = parse_cell(cell.text);
        const bool splits = meaning && (meaning->kind == CellMeaning::Kind::yes ||
                                        (meaning->advice && meaning->advice->first == Action::split));
        if (cell.section != Section::pairs || !splits || !parse_column(cell.row, Opponent::dealer)) continue;
        lead_of_rows += (is_eight_or_ace(cell.row) ? 1 : 0) - (is_eight_or_ace(cell.column_label) ? 1 : 0);
    }
    if (lead_of_rows < 0)
        throw Error(R"(its pairs seem to have the up card outside: put the pair there, as in "8,8": {"2": "P", ...})");
}

class JsonFinder {
public:
    explicit JsonFinder(Opponent opponent) : opponent_(opponent) {}

    // NOLINTNEXTLINE(misc-no-recursion): simdjson limits the depth
    void take(JsonValue value, std::string_view title, std::optional<Section> heading) {
        const Section section = heading.value_or(Section::hard);
        if (value.is_array()) {
            for (const JsonValue item : simdjson::dom::array(value)) {
                if (heading && is_plain(item)) refuse_unlabelled(title);
                take(item, title, heading);
            }
        }
        if (!value.is_object() || take_record(value, section)) return;
        const simdjson::dom::object members(value);
        const auto is_hand = [&](std::string_view key) {
            return !parse_rows(key, {section}).empty() || parse_column(key, opponent_);
        };
        // Elsewhere, "h17" is a setting.
        const bool is_table = heading || std::any_of(members.begin(), members.end(), [&](const auto& member) {
                                  return is_hand(member.key) && is_row(member.value);
                              });
        for (const auto [key, member] : members) {
            if (!is_hand(key)) {
                const auto own_heading = parse_heading(as_words(key));
                take(member, key, own_heading ? own_heading : heading);
            } else if (is_row(member)) {
                take_row(std::string(key), member, section);
            } else if (is_table || !is_plain(member)) {
                refuse_unlabelled(key);
            }
        }
    }

    std::vector<WrittenCell> found() && { return std::move(found_); }

private:
    /// It may have a note beside its up cards, but no hand: that is a chart turned on its side.
    bool is_row(JsonValue value) const {
        if (!value.is_object()) return false;
        bool has_column = false;
        for (const auto [key, cell] : simdjson::dom::object(value)) {
            const bool is_column = parse_column(key, opponent_).has_value();
            if (!is_plain(cell) || (!is_column && !parse_rows(key, {}).empty())) return false;
            has_column = has_column || is_column;
        }
        return has_column;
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
    finder.take(whole, "", std::nullopt);
    std::vector<WrittenCell> cells = std::move(finder).found();
    refuse_pairs_on_their_side(cells);
    return cells;
}

}  // namespace blackjack
