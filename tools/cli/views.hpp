// The pieces of text and JSON that several commands show. docs/json.md lists the keys.
#pragma once

#include <blackjack/grading.hpp>
#include <blackjack/regression.hpp>
#include <blackjack/results.hpp>

namespace blackjack {

/// As a table shows it.
std::string card_face(Card card);
/// The hands with their totals. The hole card stays hidden while it lies face down, unless `show_hole`.
/// Gives the number of lines.
std::size_t print_table(const State& state, bool to_player, bool show_hole = false);

/// "Game 3: casino (stacked)"
std::string game_heading(GameId game, const Setup& setup);
/// ", 'Ann'"; empty if there is no label.
std::string label_suffix(const std::string& label);
std::string round_heading(RoundNumber round);

/// "[h] hit  "
std::string key_hint(char key, std::string_view meaning);
std::string action_keys(ActionSet legal);

/// Each record's number and its sentence, readable or not.
std::vector<std::string> event_lines(const Round& round, Secrets secrets);
inline constexpr std::string_view unproved_cards = "Its cards are not yet proved: that takes the secret of its shoe.";
/// What must stand above a damaged round.
std::string damage_banner(const CheckedRound& round);

/// The round up to, but without, the record at this place.
std::vector<std::string> round_so_far(const PlaceInRound& place, Secrets secrets);
std::vector<std::string> comparison_lines(std::string_view recorded, std::string_view expected);
void print_fault(const Fault& fault, std::string_view file);

// Grades on a terminal. Each severity has a mark of its own as well as a colour.

/// Always two columns wide.
std::string painted_mark(Severity severity);
/// "?? Big mistake: stood on soft 17 against 9; hitting was worth 2.70 chips more."
std::string grade_line(const Grade& grade);
std::string grade_line(const BetGrade& grade);
/// "✓  Right:" or "✗  Wrong:", for what has no degrees.
std::string right_or_wrong(bool is_right);
/// Under a line about the grade, if its advice was not the best.
void print_note(const Grade& grade);

/// Of the decisions and of the bets, if any were graded.
void print_accuracy(const Marks& marks, const Yardstick& yardstick);
/// The advised action is marked where it is not the best.
void print_values(const ActionValues& values, std::optional<Action> advised = std::nullopt, Money stake = one_chip);

/// Like every other amount in our JSON.
inline double in_hundredths(double chips) { return chips * static_cast<double>(one_chip.hundredths); }

/// Each is an object, most often to be merged into another.
Json grade_json(const Grade& grade);
Json grade_json(const BetGrade& grade);
Json damage_json(const std::string& damage);

}  // namespace blackjack
