// What lies on the table in one round.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "blackjack/event.hpp"
#include "blackjack/fixed_list.hpp"
#include "blackjack/hand.hpp"

namespace blackjack {

struct Settlement {
    Outcome outcome = Outcome::push;
    Reason reason = Reason::totals;
    Money net{};

    bool operator==(const Settlement&) const = default;
};

struct PlayerHand {
    Hand cards{};
    int number = 1;  ///< In order of creation; a split never renumbers.
    bool doubled = false;
    bool stood = false;
    bool surrendered = false;
    std::optional<Settlement> result{};

    bool operator==(const PlayerHand&) const = default;
};

using PlayerHands = FixedList<PlayerHand, most_hands>;

enum class Insurance : std::uint8_t { undecided, taken, declined };

/// One place at the table. It is empty, with no stake and no hands, in a round that it sits out.
struct TableBox {
    Money stake{};
    PlayerHands hands{};  ///< In order of play.
    Insurance insurance = Insurance::undecided;
    std::optional<Settlement> insurance_result{};

    bool operator==(const TableBox&) const = default;
};

/// Any box of a table, the first included. It must not outlive that table.
struct BoxView {
    BoxNumber number;
    const Money& stake;
    const PlayerHands& hands;
    const Insurance& insurance;
    const std::optional<Settlement>& insurance_result;

    bool is_staked() const { return !hands.empty(); }
    bool is_split() const { return hands.size() > 1; }
    /// What has been settled so far, insurance included.
    Money net() const;
};

class StakedBoxes;

/// The cards stay on the table after a round, until the next one starts.
///
/// `stake`, `hands`, `insurance`, `insurance_result` and `is_split` are the first box's, which at a table of one is all
/// there is. `box` and `staked_boxes` read any table.
struct Table {
    bool open = false;  ///< A round has started and is not yet settled.
    Money stake{};
    PlayerHands hands{};  ///< In order of play.
    Hand dealer{};        ///< The hole card too.
    bool hole_hidden = false;
    bool dealer_stood = false;
    bool player_moved_last = false;
    Insurance insurance = Insurance::undecided;
    std::optional<Settlement> insurance_result{};
    std::vector<TableBox> further_boxes{};  ///< From box 2 on.
    bool hole_unknown = false;              ///< Its `deal` named no card, so another stands in for it in `dealer`.

    bool is_split() const { return hands.size() > 1; }
    /// The dealer's cards that lie face up.
    Hand dealer_showing() const;
    /// The hole card too, if it is known.
    Hand dealer_known() const { return hole_unknown ? dealer_showing() : dealer; }
    /// What has been settled so far at all the boxes, insurance included.
    Money net() const;

    int box_count() const { return 1 + static_cast<int>(further_boxes.size()); }
    /// The first box stands in for one that is not there, which only a damaged record can name.
    BoxView box(BoxNumber number) const {
        if (number < 2 || number > box_count()) return {1, stake, hands, insurance, insurance_result};
        const TableBox& other = further_boxes[static_cast<std::size_t>(number - 2)];
        return {number, other.stake, other.hands, other.insurance, other.insurance_result};
    }
    /// In order of play. There are none before the first round of a shoe.
    StakedBoxes staked_boxes() const;
    /// The first stakes of all the boxes.
    Money total_stake() const;

    bool operator==(const Table&) const = default;
};

/// A range of `BoxView`.
class StakedBoxes {
public:
    class Iterator {
    public:
        using difference_type = std::ptrdiff_t;
        using value_type = BoxView;

        Iterator(const Table& table, BoxNumber number) : table_(&table), number_(number) { pass_empty_boxes(); }
        BoxView operator*() const { return table_->box(number_); }
        Iterator& operator++() {
            ++number_;
            pass_empty_boxes();
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return number_ > table_->box_count(); }

    private:
        void pass_empty_boxes() {
            while (number_ <= table_->box_count() && !table_->box(number_).is_staked()) ++number_;
        }

        const Table* table_;
        BoxNumber number_;
    };

    explicit StakedBoxes(const Table& table) : table_(&table) {}
    Iterator begin() const { return {*table_, 1}; }
    static std::default_sentinel_t end() { return {}; }
    bool empty() const { return begin() == end(); }

private:
    const Table* table_;
};

inline StakedBoxes Table::staked_boxes() const { return StakedBoxes(*this); }

}  // namespace blackjack
