#include <algorithm>
#include <cmath>

#include <blackjack/statistics.hpp>
#include <fmt/format.h>

namespace blackjack {

std::string luck_text(const Figures& figures) {
    const auto deviations = figures.luck.in_deviations();
    return deviations ? signed_text(*deviations, 1) : "-";
}

std::string_view question_of(Test test) {
    switch (test) {
    case Test::luck: return "Is the result too good or too bad?";
    case Test::cards: return "Are the cards dealt unlike the shoe?";
    case Test::hole_card: return "Do choices depend on the hole card?";
    case Test::next_card: break;
    }
    return "Do choices depend on the next card?";
}

std::string_view answer_text(Answer answer) {
    if (answer == Answer::finding) return "FINDING";
    return answer == Answer::nothing_found ? "nothing found" : "too little to tell";
}

std::string subject_of(std::optional<std::int64_t> game) {
    return game ? fmt::format("Game {}", *game) : "The games together";
}

std::string chance_text(double p) {
    // Rounded down, so that it never seems rarer than it is.
    const double power = std::floor(-std::log10(p));
    if (power >= 7) return fmt::format("1 in 10^{:.0f}", power);
    const double unit = std::pow(10.0, power);
    return "1 in " + with_commas(std::llround(std::floor(1 / p / unit) * unit));
}

std::string rarity_sentence(double p) {
    return fmt::format("Chance gives anything so odd to at most {} honest files.", chance_text(p));
}

std::string_view caveat_on(const Conclusion& conclusion) {
    if (!conclusion.findings.empty())
        return "A finding is evidence and no proof: fewer than one honest file in a thousand has one.";
    const auto has_too_little = [](const TestResult& result) { return result.answer == Answer::too_little; };
    if (std::ranges::all_of(conclusion.tests, has_too_little))
        return "There is too little play to tell anything: the tests need some hundreds of rounds.";
    return "No finding is no proof of honesty: a slight or rare cheat takes far more rounds to show.";
}

}  // namespace blackjack
