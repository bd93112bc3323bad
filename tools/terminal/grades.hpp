// Grades on a terminal. Each severity has a mark of its own as well as a colour.
#pragma once

#include <string>

#include "engine/analysis/grading/scorecard.hpp"

namespace blackjack {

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
