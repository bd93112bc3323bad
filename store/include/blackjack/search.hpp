// The query language of `find` and of the inspector's search box. docs/auditing.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "blackjack/error.hpp"
#include <blackjack/grading.hpp>
#include <blackjack/games.hpp>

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

/// One word of a query. It tests either a hand as it ended, in its box and round, or a moment of that hand.
struct Term {
    std::function<bool(const Round&, const BoxView&, const PlayerHand&)> on_hand{};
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

    /// For each box in which one hand passes every term: the first decision that does, or else the hand as it ended.
    /// A hidden hole card matches nothing, and nor does a damaged round.
    std::vector<Moment> matches(const CheckedRound& checked, RoundGrader& grader) const;

private:
    bool any(bool Term::* flag) const;
    bool fits(const Moment& moment, const Term* action) const;
    std::optional<Moment> match_ending(const Round& round, const BoxView& box, const PlayerHand& hand) const;
    std::optional<Moment> match_decisions(const std::vector<Moment>& decisions) const;
    std::optional<Moment> match_hand(const Round& round, const BoxView& box, const PlayerHand& hand,
                                     RoundGrader& grader) const;

    std::vector<Term> terms_;
};

}  // namespace blackjack
