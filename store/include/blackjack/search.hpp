// The query language of `find` and of the inspector's search box. docs/auditing.md describes it.
#pragma once

#include <blackjack/games.hpp>
#include <blackjack/grading.hpp>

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

struct Term;

class RoundQuery {
public:
    /// Its times are by this clock. Throws QueryError.
    explicit RoundQuery(std::string_view text, Zone zone = Zone::local);

    /// Those that pass the terms about whole games, which `matches` leaves aside.
    std::vector<GameId> games_among(const GameFile& file, std::span<const GameId> games) const;

    /// For each box in which one hand passes every term: the first decision that does, or else the hand as it ended.
    /// A hidden hole card matches nothing, and nor does a damaged round.
    std::vector<Moment> matches(const CheckedRound& checked, RoundGrader& grader) const;

private:
    std::shared_ptr<const std::vector<Term>> terms_;
};

/// One box of a sound round, as the player may see it.
struct Match {
    GameId game{};
    RoundNumber round = 0;
    Timestamp at{};
    std::optional<ShoeNumber> shoe{};  ///< Not after damage in it.
    Moment moment{};
    TableBox box{};
    Hand dealer{};
    std::string actions{};  ///< As letters.
    bool is_among_boxes = false;
    bool is_finished = false;
    bool is_stacked = false;
    bool awaits_disclosure = false;
    std::string label{};  ///< Its game's.
};

/// Searches on every core. It gives what each stretch of the file holds in order, on the caller's thread; a round that
/// is damaged is given in place of its matches.
using Found = std::variant<Match, SharedDamage>;
void search(const GameFile& file, const std::vector<GameId>& games, const RoundQuery& query, const Yardstick& yardstick,
            const Watch& watch, const std::function<void(std::span<const Found>)>& take);

}  // namespace blackjack
