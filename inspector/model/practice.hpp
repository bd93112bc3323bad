// A drill at the window's table. It shares its history with `blackjack drill`.
#pragma once

#include <blackjack/drill_history.hpp>
#include <blackjack/games.hpp>

#include "model/typed_number.hpp"

namespace blackjack::inspector {

struct DrillRequest {
    Rules rules;
    Yardstick yardstick{};
    DrillOptions options{};
    std::optional<GameFile> file{};  ///< The mistakes that were made in it are asked first:
    std::optional<GameId> game{};    ///< those of this game, or else of all that were played by hand.
};

class Practice {
public:
    /// It grades the games and may work out a plan, so make it off the drawing thread. Throws Error.
    Practice(DrillRequest request, const Watch& watch);

    const DrillRequest& request() const { return request_; }
    const Drill& drill() const { return drill_; }
    const BetRamp& bets() const { return strategy_->bets(); }
    const Plan& plan() const { return strategy_->plan().value(); }
    /// The first damage that cut the reading of a game short; empty if there is none.
    const std::string& damage() const { return damage_; }

    /// The one on the table, answered or not. Null once the drill is over.
    const DrillQuestion* question() const;
    std::int64_t question_number() const { return drill_.score().asked + (verdict_ ? 0 : 1); }
    const std::optional<DrillVerdict>& verdict() const { return verdict_; }
    const std::string& typed() const { return typed_.text(); }

    void type(std::string_view key);
    /// Both throw Error, and change nothing, if that is no answer to the question.
    void answer(DrillReply reply);
    /// It gives the typed number as the answer, or goes from an answer to the next question.
    void go_on();
    void stop() { is_stopped_ = true; }

    bool shows_chart = false;

private:
    Drill begin(const Watch& watch);
    bool awaits_number() const;

    DrillRequest request_;
    std::shared_ptr<const Strategy> strategy_;
    DrillHistory history_;
    std::string damage_;
    Drill drill_;
    std::optional<DrillVerdict> verdict_;
    TypedNumber typed_;
    bool is_stopped_ = false;
};

}  // namespace blackjack::inspector
