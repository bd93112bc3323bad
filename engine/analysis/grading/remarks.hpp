// Grades in words, for every front end.
#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/grading/scorecard.hpp"

namespace blackjack {

/// As in chess: "?!", "?" and "??". A best choice has a tick.
std::string_view mark_of(Severity severity);
/// "best", "slight mistake", "real mistake", "gross mistake"
std::string severity_text(Severity severity);

/// In chips, with more decimals only where two would show nothing: "2.70", "0.0031"
std::string cost_text(double chips);
/// "87.5%", or "-" where there is none.
std::string accuracy_text(std::optional<double> accuracy);

/// "stood on soft 17 against 9"
std::string choice_text(const Grade& grade);
/// That, and "; hitting was worth 0.27 more" or "; that was best".
std::string grade_text(const Grade& grade);
/// The same with the unit of the cost, for where values per chip staked stand beside it.
std::string grade_text_in_chips(const Grade& grade);

/// "16 against a ten", "a pair of 8s against 6"
std::string situation_text(const Situation& situation);
/// "16 against a ten: stood 9 times of 11, costing 0.40; hitting was best"
std::string habit_text(const Habit& habit);

/// "35 of 40 decisions were best"
std::string best_share_text(const Marks& marks);
/// "2 gross, 1 real and 2 slight mistakes cost 4.10 chips"; empty if there are none.
std::string mistakes_text(const Marks& marks);

}  // namespace blackjack
