// The pieces of text that several commands show.
#pragma once

#include <string>
#include "blackjack/verify.hpp"
#include <blackjack/regression.hpp>
#include <blackjack/grading.hpp>

namespace blackjack {

/// The hands with their totals. The hole card stays hidden while it lies face down, unless `show_hole`.
/// Gives the number of lines.
std::size_t print_table(const State& state, bool to_player, bool show_hole = false);

/// "Game 3: casino (stacked)"
std::string game_heading(GameId game, const Setup& setup);
std::string round_heading(RoundNumber round);

/// Each record's number and its sentence, readable or not.
std::vector<std::string> event_lines(const Round& round, Secrets secrets);
inline constexpr std::string_view unproved_cards = "Its cards are not yet proved: that takes the secret of its shoe.";
/// What must stand above a damaged round.
std::string damage_banner(const CheckedRound& round);

/// The round up to, but without, the record at this place.
void print_round_so_far(const PlaceInRound& place, Secrets secrets);
void print_comparison(std::string_view recorded, std::string_view expected);
void print_fault(const Fault& fault, std::string_view file);

// Grades on a terminal. Each severity has a mark of its own as well as a colour.

/// Always two columns wide.
std::string painted_mark(Severity severity);
/// "?? Gross mistake: stood on soft 17 against 9; hitting was worth 2.70 chips more."
std::string grade_line(const Grade& grade);
/// Under a line about the grade, if its advice was not the best.
void print_note(const Grade& grade);

/// Prints nothing if there were no decisions.
void print_accuracy(const Marks& marks, const Yardstick& yardstick);
/// The advised action is marked where it is not the best.
void print_values(const ActionValues& values, std::optional<Action> advised = std::nullopt);

}  // namespace blackjack
