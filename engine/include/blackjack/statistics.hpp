// What `stats` gives: the figures of rounds, and what four tests of fairness make of them.
#pragma once

#include <blackjack/rules.hpp>

namespace blackjack {

/// How often something happened, beside how often it should have.
struct Count {
    double observed = 0;
    double expected = 0;

    Count& operator+=(Count other) { return *this = {observed + other.observed, expected + other.expected}; }
};

struct Trial;

/// Trials added up.
struct Luck {
    double amount = 0;
    double variance = 0;
    Count gains;  ///< The trials that went well, alone.

    void add(const Trial& trial);
    Luck& operator+=(const Luck& other);
    /// Nothing if nothing was left to chance.
    std::optional<double> in_deviations() const;
};

struct Figures {
    std::int64_t rounds = 0;
    std::int64_t stacked_rounds = 0;  ///< Those of `rounds` that drew a stacked card. They have no luck.
    Money staked;
    Money net;
    Luck luck;  ///< In chips.
    std::int64_t decisions = 0;
    std::int64_t mistake_count = 0;

    Figures& operator+=(const Figures& other);
    /// What the rules, the shoes and the choices made would give, in chips.
    double expected() const { return in_chips(net) - luck.amount; }
    /// The share of the decisions that were no mistake.
    std::optional<double> accuracy() const;
};

struct Bar {
    std::string label;
    Count count;
};

/// The oddest thing that a test saw, whether or not it is odd enough to report.
struct Suspicion {
    std::string sentence;
    std::string chart_title;
    std::vector<Bar> chart;
};

enum class Test : std::uint8_t { luck, cards, hole_card, next_card };
enum class Answer : std::uint8_t { finding, nothing_found, too_little };

template <>
struct Names<Test> {
    static constexpr auto all = std::to_array<std::string_view>({"luck", "cards", "hole_card", "next_card"});
};
template <>
struct Names<Answer> {
    static constexpr auto all = std::to_array<std::string_view>({"finding", "nothing_found", "too_little"});
};

inline constexpr std::array all_tests{Test::luck, Test::cards, Test::hole_card, Test::next_card};

/// An honest file has any finding at all less often than this.
inline constexpr double false_alarm_rate = 0.001;

struct Finding {
    Test test = Test::luck;
    double p = 1;  ///< At most this share of honest files have anything as odd, in any test or game.
    std::optional<std::int64_t> game;  ///< Empty if it is about the games together.
    Suspicion what;
};

struct TestResult {
    Test test = Test::luck;
    Answer answer = Answer::too_little;
    double p = 1;        ///< The lowest, of any game or of all together.
    Suspicion oddest{};  ///< Over the games together, but for any with a finding of this test.
};

struct Conclusion {
    Figures figures;
    std::array<TestResult, all_tests.size()> tests{};
    std::vector<Finding> findings;  ///< The strongest first.
};

// Figures and findings in words, for every front end.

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
