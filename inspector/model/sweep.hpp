// Jobs that read through a whole game in the background.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/grade.hpp"
#include "inspector/model/source.hpp"
#include "inspector/model/worker.hpp"
#include "store/search/query.hpp"

namespace blackjack::inspector {

/// Grades every round, for the result without luck.
class GradeSweep {
public:
    GradeSweep(Source source, const GameSummary& game, Wake wake);

    void extend_to(const GameSummary& game);
    RoundNumber rounds_graded() const;
    /// The rules' edge plus mistakes after this many rounds, in chips, if the sweep has got that far.
    std::optional<double> without_luck(RoundNumber rounds) const;
    bool busy() const { return worker_.busy(); }

private:
    void grade_up_to(const GameSummary& game);

    Source source_;
    Shared<std::vector<float>> results_;
    Account account_;  // the rest is the worker's alone
    Seq graded_ = 1;
    std::optional<double> round_value_;
    std::unique_ptr<Solver> solver_;
    Worker worker_;
};

/// Looks for the first mistake after an event.
class MistakeHunt {
public:
    MistakeHunt(const Source& source, const GameSummary& game, Seq after, Wake wake);

    bool busy() const { return worker_.busy(); }
    std::optional<Seq> found() const { return found_.copy(); }

private:
    Shared<std::optional<Seq>> found_;
    Worker worker_;
};

/// The rounds that match a query.
class Search {
public:
    /// Throws QueryError.
    Search(const Source& source, GameId game, std::string_view query, Wake wake);

    bool busy() const { return worker_.busy(); }
    std::size_t count() const;
    /// Which match this round is, from 1.
    std::optional<std::size_t> position(RoundNumber round) const;
    /// Wraps around once the search has finished.
    std::optional<RoundNumber> after(RoundNumber round) const;
    std::optional<RoundNumber> before(RoundNumber round) const;

private:
    Shared<std::vector<RoundNumber>> matches_;
    Worker worker_;
};

}  // namespace blackjack::inspector
