// A game that is being played in the window.
#pragma once

#include <string>

#include "blackjack/recorder.hpp"

namespace blackjack::inspector {

class Sitting {
public:
    explicit Sitting(Recorder recorder);
    Sitting(const Sitting&) = delete;
    Sitting& operator=(const Sitting&) = delete;
    /// However it ends between rounds, a fair game's shoe is disclosed.
    ~Sitting();

    const Tally& tally() const { return recorder_.tally(); }
    /// For each box.
    Money bet() const { return bet_; }
    void change_bet(int direction);

    /// A hint lasts for one decision.
    bool shows_hint() const { return shows_hint_; }
    void toggle_hint() { shows_hint_ = !shows_hint_; }

    /// These throw Error if the rules refuse, or the write fails.
    void act(Action action) { record(action); }
    void deal();
    /// Gives the receipt, and how to go on with an open round.
    std::string leave();

private:
    void record(const Command& command);
    void disclose();

    Recorder recorder_;
    Money bet_ = one_chip;
    bool shows_hint_ = false;
};

}  // namespace blackjack::inspector
