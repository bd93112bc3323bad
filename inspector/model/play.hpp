// A game in play, and what the person at the window has set for it.
#pragma once

#include <blackjack/recorder.hpp>
#include <blackjack/strategy.hpp>

namespace blackjack::inspector {

class Play {
public:
    /// It throws Error, as `record` does, if the other boxes' play cannot be written.
    explicit Play(Recorder recorder);

    const Recorder& game() const { return game_; }
    /// For each of the player's boxes, as far as the balance goes.
    Money bet() const;
    void change_bet(int direction);

    /// Both throw Refused, or Error if the write fails.
    void deal();
    void record(const Command& command);

    bool shows_hint = false;  ///< It lasts for one decision.

private:
    std::vector<Money> stakes() const;
    void play_other_boxes();

    Recorder game_;
    Money wanted_bet_ = one_chip;
    std::optional<Chart> neighbours_;  ///< Where the player has one box.
};

}  // namespace blackjack::inspector
