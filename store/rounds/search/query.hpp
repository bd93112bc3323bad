// The query language of `find` and of the inspector's search box. docs/auditing.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "blackjack/error.hpp"
#include "engine/analysis/grading/grade.hpp"
#include "store/rounds/round.hpp"

namespace blackjack {

/// Says which word of the query is at fault.
class QueryError : public Error {
public:
    QueryError(const std::string& message, std::size_t word_start, std::size_t word_length)
        : Error(message), start(word_start), length(word_length) {}

    std::size_t start;
    std::size_t length;
};

/// One hand: at a decision, or as it ended.
struct Moment {
    Total total;
    std::optional<Action> action{};
    Seq seq = 0;  ///< Of the event that records the action.
    BoxNumber box = 1;
    bool is_pair = false;
    std::shared_ptr<const Grade> grade{};  ///< Only if the query asks about mistakes.
};

/// One word of a query. It tests either one box's share of the round or a moment in that.
struct Term {
    std::function<bool(const Round&, const BoxView&)> on_box{};
    std::function<bool(const Moment&)> on_moment{};
    bool is_about_action = false;
    bool is_about_shoe = false;
    bool is_about_grade = false;
    bool is_about_pair = false;  ///< Hands seldom end as pairs, so their decisions are searched too.
};

class RoundQuery {
public:
    /// Throws QueryError.
    explicit RoundQuery(std::string_view text);

    /// For each box that matches: the first decision that does, or else the hand as it ended.
    /// A hidden hole card matches nothing, and nor does a damaged round.
    std::vector<Moment> matches(const CheckedRound& checked, RoundGrader& grader) const;

private:
    bool any(bool Term::* flag) const;
    bool fits(const Moment& moment, const Term* action) const;
    std::optional<Moment> match_last_hands(const Round& round, const BoxView& box) const;
    std::optional<Moment> match_decisions(const std::vector<Moment>& decisions) const;
    std::optional<Moment> match_box(const Round& round, const BoxView& box, RoundGrader& grader) const;

    std::vector<Term> terms_;
};

}  // namespace blackjack
