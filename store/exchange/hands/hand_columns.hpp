// Which of a file's columns says what about a hand.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "blackjack/names.hpp"
#include "store/files/csv.hpp"

namespace blackjack {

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

    Cells header_;
    std::map<std::string, std::vector<std::size_t>> places_by_title_;  ///< Without case, spaces or hyphens.
    std::map<Role, std::vector<std::size_t>> places_;
    std::vector<std::string> titles_not_found_;
};

}  // namespace blackjack
