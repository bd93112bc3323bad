// Grades added up for a player: how often they chose right, their worst mistakes, and those that they repeat.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <blackjack/grading.hpp>

namespace blackjack {

/// A decision as a player remembers it, much like a cell of a chart.
struct Situation {
    enum class Kind : std::uint8_t { hard, soft, pair, insurance };

    Kind kind = Kind::hard;
    int value = 0;    ///< The total, or the points of one of a pair.
    int against = 0;  ///< The up card's points, or a rival's total.
    bool against_rival = false;
    bool rival_is_soft = false;

    /// A pair counts as one only where it may be split.
    static Situation of(const Hand& hand, const Hand& opponent, ActionSet legal);
    static Situation of(const Grade& grade) { return of(grade.hand, grade.opponent, grade.values.actions()); }

    auto operator<=>(const Situation&) const = default;
};

/// One wrong choice in one situation, as often as it was made.
struct Habit {
    Situation situation;
    Action chosen = Action::stand;
    ActionSet better{};
    std::int64_t times = 0;
    std::int64_t decisions = 0;  ///< All that were made in that situation.
    double cost = 0;             ///< In chips.
    double shortfalls = 0;

    /// That of its average mistake.
    Severity severity() const { return severity_of(shortfalls / static_cast<double>(times)); }
};

struct Marks {
    std::array<std::int64_t, Names<Severity>::all.size()> by_severity{};
    double cost = 0;              ///< In chips.
    std::int64_t exceptions = 0;  ///< Decisions with no mistake in which the advice was not the best.

    std::int64_t count(Severity severity) const { return by_severity[static_cast<std::size_t>(severity)]; }
    std::int64_t decisions() const;
    std::int64_t mistake_count() const { return decisions() - count(Severity::none); }
    std::optional<double> accuracy() const;
};

/// The share of the decisions that were no mistake, if there were any.
std::optional<double> accuracy_of(std::int64_t decisions, std::int64_t mistake_count);

class Scorecard {
public:
    explicit Scorecard(std::int64_t most_listed = 1) : most_listed_(most_listed) {}

    void add(const Grade& grade);
    Scorecard& operator+=(const Scorecard& other);

    const Marks& marks() const { return marks_; }
    /// Each has the costliest first, and is no longer than was asked for. A habit was repeated at least once.
    const std::vector<Grade>& costliest() const { return costliest_; }
    std::vector<Habit> habits() const;
    /// Of `Marks::exceptions`, those with the most to gain.
    const std::vector<Grade>& exceptions() const { return exceptions_; }
    /// Finds the causes for the grades that are listed.
    void explain(RoundGrader& grader);

private:
    void list(const Grade& grade);
    void add(const Habit& more);

    std::int64_t most_listed_;
    Marks marks_;
    std::vector<Grade> costliest_;
    std::vector<Grade> exceptions_;
    std::map<Situation, std::int64_t> decisions_;
    std::map<std::pair<Situation, Action>, Habit> habits_;
};

}  // namespace blackjack
