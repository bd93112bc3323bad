// Figures and findings in words, for every front end.
#pragma once

#include <string>
#include <string_view>

#include <blackjack/statistics.hpp>

namespace blackjack {

/// "+1.3", or "-" where there is none.
std::string luck_text(const Figures& figures);

std::string_view question_of(Test test);
/// "nothing found"
std::string_view answer_text(Answer answer);

/// "Game 7", "The games together"
std::string subject_of(std::optional<std::int64_t> game);
/// "1 in 40,000", "1 in 10^12"
std::string chance_text(double p);
std::string rarity_sentence(double p);
/// What the findings, or the lack of any, do not show.
std::string_view caveat_on(const Conclusion& conclusion);

}  // namespace blackjack
