// Two records, read in the background from the round in which they part, and shown with one cursor through both.
#pragma once

#include <blackjack/regression.hpp>

#include "model/shown.hpp"

namespace blackjack::inspector {

struct ComparedRound {
    Round round;
    std::string damage{};
};

struct ComparedSide {
    std::string name;
    std::vector<ComparedRound> rounds{};  ///< Some hundreds at most.
    bool game_is_open = false;
};

struct Compared {
    std::string summary;
    std::array<ComparedSide, 2> sides{};  ///< Neither has rounds if there is nothing to set side by side.
};

/// As `diff` does. Both read through connections of their own.
Compared compare_with_record(const GameFile& file, GameId game, const RecordName& other, const Watch& watch);
/// As `regress` does: the game's first faulty round, and what the engine plays there.
Compared compare_with_engine(const GameFile& file, GameId game, const Watch& watch);
/// The same for a record that is not open.
Compared compare_test_with_engine(const RecordName& test, const Watch& watch);

struct ShownSide {
    std::string name;
    std::string heading;  ///< "ROUND 3", or why there is none.
    std::string damage{};
    ShownTable table{};
    bool players_view = false;
    std::vector<ShownEvent> events{};
    std::string line{};  ///< The event at the cursor, as it stands in a log.
};

class SideBySide {
public:
    /// Starts where they part. One side at least has a round.
    explicit SideBySide(Compared compared);

    std::string summary() const;
    RoundNumber round() const;
    Seq seq() const;
    std::array<ShownSide, 2> shown() const;

    void step(int direction);
    /// Rounds after the parting are entered at their end.
    void step_round(int direction);
    void go_to_parting();
    /// In the round.
    void go_to_index(std::size_t index) { index_ = std::min(index, length() - 1); }

private:
    /// Null if that side has ended.
    const ComparedRound* round_of(std::size_t side) const;
    const Round& longer_round() const;
    std::size_t length() const { return longer_round().records.size(); }
    std::size_t round_count() const;
    /// `length` if there is none.
    std::size_t first_difference() const;
    PlaceInRound place_of(std::size_t side) const;
    ShownSide shown_side(std::size_t side) const;

    Compared compared_;
    std::size_t round_index_ = 0;
    std::size_t index_ = 0;
};

}  // namespace blackjack::inspector
