// Reading other programs' hands from CSV.
#pragma once

#include <map>

#include <blackjack/foreign_hands.hpp>

#include "store/files/csv.hpp"

namespace blackjack {

/// "T 6 K", "[10, 6, 11]", "C9 SK", "Nine of Clubs, King of Spades"
std::vector<CardPattern> parse_foreign_cards(std::string_view text);
/// With `|` between the hands, or as a list of lists.
std::vector<std::vector<CardPattern>> parse_foreign_hands(std::string_view text);
/// "pds", "hit, stand", "Stood", "[['P', 'S'], ['S']]"
std::vector<Action> parse_foreign_actions(std::string_view text);

/// "win", "Player Wins", "blackjack", "bust", "-1.5", "False"
ClaimedResult parse_foreign_outcome(std::string_view text);
/// Nothing for a word that is no reason we know: the column may be somebody's notes.
std::optional<Reason> parse_foreign_reason(std::string_view text);

// Money as spreadsheets and accounts write it, with a point or a comma before the decimals.

enum class DecimalMark : char { point = '.', comma = ',' };

/// Nothing if the text does not tell, as "10" and "1.500" do not.
std::optional<DecimalMark> decimal_mark_in(std::string_view text);

/// "-1.5", "$1,000", "2,5", "(10)". Nothing if it is no number.
std::optional<double> parse_amount(std::string_view text, DecimalMark if_untold = DecimalMark::point);

// Which of a file's columns says what about a hand.

/// `units` is the net for each unit staked.
enum class Role : std::uint8_t { player, dealer, actions, outcome, reason, stake, net, units, box, round };

template <>
struct Names<Role> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"player", "dealer", "actions", "outcome", "reason", "stake", "net", "units", "box", "round"});
};

/// Titles that a person has given to roles. Cards may be in several columns.
using ColumnNames = std::map<Role, std::vector<std::string>>;

/// "player=Mine,dealer=Up+Hole,outcome=Won". Throws Error for anything else.
ColumnNames parse_column_names(std::string_view text);

class HandColumns {
public:
    HandColumns(Cells header, const ColumnNames& given, bool table_has_boxes);

    /// In order. A name followed by 1, 2, 3 and so on is a column for each card.
    const std::vector<std::size_t>& places(Role role) const;
    bool has(Role role) const { return places_.contains(role); }

    /// "Action" names one choice for the whole hand, and "Player Won" does not tell a loss from a push.
    bool has_one_action() const { return has_one_action_; }
    bool tells_only_of_wins() const { return tells_only_of_wins_; }

    /// The cards of both sides are needed, and something about the result.
    std::vector<std::string> missing() const;
    /// Says what the header has and lacks.
    std::string complaint() const;
    /// How much it looks like a header.
    std::size_t likeness() const;
    /// Throws Error if two columns that are read have one title.
    void require_no_twins() const;
    /// The titles of those that are not read.
    std::vector<std::string> unused() const;

private:
    std::vector<std::size_t> find(std::string_view title, bool may_be_numbered) const;
    bool title_ends_with(Role role, std::string_view endings) const;

    Cells header_;
    std::map<std::string, std::vector<std::size_t>> places_by_title_;  ///< Without case, spaces or hyphens.
    std::map<Role, std::vector<std::size_t>> places_;
    std::vector<std::string> titles_not_found_;
    bool has_one_action_ = false;
    bool tells_only_of_wins_ = false;
};

// Reads rounds from CSV with a row for each box, ours or another program's.

struct HandsRow {
    std::int64_t line = 0;
    ForeignHand hand{};
    std::string unreadable{};  ///< Why the row is no hand, if it is none.
    std::string round{};       ///< As the file names it, if it does.
};

class HandsReader {
public:
    /// Throws Error if the columns are not there. A `box` column counts only if the rules have several.
    HandsReader(const std::filesystem::path& file, const Rules& rules, const ColumnNames& names = {});

    /// The rows of the next round, which go on for as long as their boxes rise. Empty at the end.
    std::vector<HandsRow> next_round();

    /// Of the rows so far. A column that was checked in part says so in brackets.
    std::vector<std::string> unchecked_columns() const;
    bool has(Role role) const { return columns_->has(role); }
    const LineReader& lines() const { return csv_.lines(); }

private:
    std::optional<HandsRow> next_row();
    ForeignHand parse(const Cells& cells);
    void parse_play(const Cells& cells, ForeignHand& hand);
    void parse_result(const Cells& cells, ForeignHand& hand);
    /// Empty if there is no such column.
    std::string text_of(const Cells& cells, Role role) const;
    std::string title_of(Role role) const;
    void note_decimal_mark(const Cells& cells);
    std::optional<double> amount_of(const Cells& cells, Role role) const;

    std::optional<HandColumns> columns_;  ///< Until the header is found, the likeliest line's.
    CsvReader csv_;
    std::optional<HandsRow> waiting_;
    std::optional<DecimalMark> decimal_mark_;  ///< As the latest amount that tells has it.
    bool has_unknown_action_ = false;
    bool has_unknown_reason_ = false;
    bool has_loss_or_push_ = false;
    bool has_amount_as_outcome_ = false;
    bool has_net_without_stake_ = false;
};

}  // namespace blackjack
