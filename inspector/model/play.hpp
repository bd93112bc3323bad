// A game in play, and what the person at the window has set for it.
#pragma once

#include <blackjack/grading.hpp>
#include <blackjack/recorder.hpp>

#include "model/job.hpp"
#include "model/typed_number.hpp"

namespace blackjack::inspector {

class Play {
public:
    /// It throws Error, as `record` does, if the other boxes' play cannot be written.
    Play(Recorder recorder, const Yardstick& yardstick, Wake wake);

    const Recorder& game() const { return game_; }
    const Setup& setup() const { return *game_.state().setup; }
    /// For the chart. Null until it is worked out.
    std::shared_ptr<const Plan> plan() const { return plan_.copy(); }
    bool busy() const { return job_.busy(); }

    /// For each of the player's boxes.
    const std::map<BoxNumber, TypedNumber>& bets() const { return bets_; }
    bool takes_bets() const { return setup().rules.betting && game_.awaits() == Awaited::bet; }
    /// The one that `type` and `change_bet` are for; otherwise they are for all.
    std::optional<BoxNumber> chosen_box() const { return chosen_box_; }
    void choose_box(std::optional<BoxNumber> box);
    /// As they lie on the table, with the first on the right.
    void step_box(int direction);
    void type(std::string_view key);
    /// To the next round figure that the limits and the balance allow.
    void change_bet(int direction);

    /// Both throw Refused, or Error if a bet is no number or the write fails.
    void deal();
    void record(const Command& command);

    bool shows_hint = false;  ///< It lasts for one decision.
    bool is_stopped = false;  ///< The summary is on show.

private:
    std::vector<Money> stakes() const;
    /// Cut to the limits and the balance.
    void offer(std::vector<Money> stakes);
    void submit(const Command& command);
    void play_other_boxes();

    Recorder game_;
    std::map<BoxNumber, TypedNumber> bets_;
    std::optional<BoxNumber> chosen_box_;
    std::optional<Chart> neighbours_;  ///< Where the player has one box.
    Shared<std::shared_ptr<const Plan>> plan_;
    Job job_;
};

}  // namespace blackjack::inspector
