// The loop of `play`: rounds are dealt, decided, committed and only then shown.
#pragma once

#include "cli/prompter.hpp"

namespace blackjack {

/// Decisions come from the strategy if there is one, else from the script if there is one, else from the prompter.
struct PlayOrders {
    std::optional<Strategy> strategy{};
    std::optional<std::deque<Action>> script{};
    std::optional<std::vector<Money>> bet{};  ///< For each box; asked for before each round if empty.
    bool strategy_bets = false;               ///< In place of `bet`.
    bool cuts_bet = false;                 ///< To the limits and the balance. One that a person named is never changed.
    std::optional<std::int64_t> rounds{};  ///< Until quit if empty.
    Asked asked = Asked::piped_person;
    bool shows_progress = false;
    std::optional<BoxNumber> own_box{};  ///< The others are then left to `neighbours`, or to a strategy's own.
    std::optional<Chart> neighbours{};
    Yardstick yardstick{};
};

class PlayLoop {
public:
    PlayLoop(GameInPlay& game, Display& display, PlayOrders orders)
        : game_(game), display_(display), orders_(std::move(orders)) {}

    /// Throws Error for an illegal or left-over entry in the script, or a failed write.
    void play();

private:
    using Clock = std::chrono::steady_clock;

    void play_rounds();
    bool deal(std::int64_t rounds_played);
    bool get_first_client_seed();
    std::optional<std::vector<Money>> next_stakes();
    BetQuestion bet_question() const;
    bool finish_round();
    std::optional<Action> next_action();
    void step(const Command& command);
    /// In the background, a strategy plays on meanwhile.
    void commit_batch(bool in_background = false);
    void finish_commit();
    void show_committed();
    Prompter& prompter();

    GameInPlay& game_;
    Display& display_;
    PlayOrders orders_;
    /// A strategy's moves share commits, unless the game is dealt elsewhere.
    Recorder* batched_ = orders_.strategy ? dynamic_cast<Recorder*>(&game_) : nullptr;
    std::optional<Prompter> prompter_;
    Seq committed_seq_ = game_.state().seq;
    Clock::time_point committed_at_ = Clock::now();
    Workers writer_{1};
    std::unique_ptr<Commit> under_way_;
};

}  // namespace blackjack
