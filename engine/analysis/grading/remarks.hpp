// Grades in words, for every front end.
#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/grading/scorecard.hpp"

namespace blackjack {

/// As in chess: "?!", "?" and "??". No mistake has a tick.
std::string_view mark_of(Severity severity);
/// "right", "slight mistake", "real mistake", "gross mistake"
std::string severity_text(Severity severity);
/// That, or "best" if no action was worth more.
std::string verdict_text(const Grade& grade);
/// "basic strategy", "perfect play", "'mine.csv'"
std::string yardstick_text(const Yardstick& yardstick);

/// In chips, with more decimals only where two would show nothing: "2.70", "0.0031"
std::string cost_text(double chips);
/// "87.5%", or "-" where there is none.
std::string accuracy_text(std::optional<double> accuracy);

/// "stood on soft 17 against 9"
std::string choice_text(const Grade& grade);
/// That, and "; hitting was worth 0.27 more" or "; that was right".
std::string grade_text(const Grade& grade);
/// The same with the unit of the cost, for where values per chip staked stand beside it.
std::string grade_text_in_chips(const Grade& grade);
/// For a grade that has been explained: why another action was worth more than the advised one. Empty if none was.
std::string note_text(const Grade& grade);

/// "16 against a ten", "a pair of 8s against 6"
std::string situation_text(const Situation& situation);
/// "16 against a ten: stood 9 times of 11, costing 0.40; hitting was better"
std::string habit_text(const Habit& habit);

/// "35 of 40 decisions were right by basic strategy"
std::string right_share_text(const Marks& marks, const Yardstick& yardstick);
/// "2 gross, 1 real and 2 slight mistakes cost 4.10 chips"; empty if there are none.
std::string mistakes_text(const Marks& marks);

}  // namespace blackjack
