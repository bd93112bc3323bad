// Grades on a terminal. Each severity has a mark of its own as well as a colour.
#pragma once

#include <string>

#include "engine/analysis/grading/scorecard.hpp"

namespace blackjack {

/// Always two columns wide.
std::string painted_mark(Severity severity);
/// "?? Gross mistake: stood on soft 17 against 9; hitting was worth 2.70 chips more."
std::string grade_line(const Grade& grade);

/// Prints nothing if there were no decisions.
void print_accuracy(const Marks& marks);
void print_values(const ActionValues& values);

}  // namespace blackjack
