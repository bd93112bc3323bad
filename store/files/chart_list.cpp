// Charts with a row for each cell.
#include "store/files/charts.hpp"

namespace blackjack {
namespace {

constexpr std::string_view words_for_the_hand = "player hand total sum pair soft ace type group kind category";

/// A cell of a row that tells of the player's hand.
void describe_hand(const std::string& title, const std::string& value, WrittenCell& cell, bool& is_soft_pair) {
    const std::string word = lower_case(value);
    if (word.empty() || is_among(word, "na n/a nan none null -") || !title_mentions(title, words_for_the_hand)) return;
    const bool is_flag = title_mentions(title, "pair soft ace") && !title_mentions(title, "rank card value total") &&
                         is_among(word, "0 1 true false yes no y n");
    if (const auto section = parse_heading(value)) {
        cell.section = *section;
    } else if (is_flag) {
        if (!is_among(word, "1 true yes y")) return;
        const Section flagged = title_mentions(title, "pair") ? Section::pairs : Section::soft;
        is_soft_pair = is_soft_pair || (cell.section != Section::hard && cell.section != flagged);
        cell.section = is_soft_pair ? Section::pairs : flagged;
    } else if (title_mentions(title, "pair")) {
        cell.row = value + "," + value;
    } else if (cell.row.empty()) {
        cell.row = value;
    }
}

}  // namespace

std::optional<CellList> CellList::with_header(const Cells& cells) {
    const auto place_of = [&](std::string_view words) {
        return static_cast<std::size_t>(
            std::ranges::find_if(cells, [&](const std::string& title) { return title_mentions(title, words); }) -
            cells.begin());
    };
    CellList list{cells, place_of("dealer up upcard rival"), place_of("action move decision advice strategy")};
    const bool is_sentence =
        std::ranges::any_of(cells, [](const std::string& title) { return split(title, " ").size() > 3; });
    const std::size_t index = place_of("index indices");
    const bool is_of_index_plays = index > 0 && index < cells.size();  // a data frame calls its first column that too
    if (is_sentence || is_of_index_plays || cells.size() < 3 || list.column_place == list.action_place ||
        std::max({list.column_place, list.action_place, place_of(words_for_the_hand)}) == cells.size())
        return std::nullopt;
    return list;
}

std::optional<WrittenCell> CellList::cell_in(Cells row, Section section, Opponent opponent) const {
    row.resize(header.size());
    const std::string& up = row[column_place];
    const auto column = parse_column(up, opponent);
    WrittenCell cell{0, section, "", up, column.value_or(ChartHand{}), row[action_place]};
    if (!column && !is_action(cell.text)) return std::nullopt;
    if (!column) throw Error("unknown up card " + quote(up));
    bool is_soft_pair = false;
    for (std::size_t place = 0; place < row.size(); ++place) {
        if (place != column_place && place != action_place)
            describe_hand(header[place], row[place], cell, is_soft_pair);
    }
    if (is_soft_pair && cell.row == "12") cell.row = "A,A";  // and not two sixes
    return cell;
}

}  // namespace blackjack
