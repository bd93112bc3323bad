#pragma once

#include "model/game_jobs.hpp"

namespace blackjack::inspector {

// One open game: its cursor, and the results and grades that go with it.

class OpenGame {
public:
    /// The given game, or else the newest.
    OpenGame(GameFile file, std::optional<GameId> game, Yardstick yardstick, Wake wake);
    OpenGame(const OpenGame&) = delete;
    OpenGame& operator=(const OpenGame&) = delete;
    ~OpenGame() = default;

    const GameFile& file() const { return cache_.file(); }
    const Game& game() const { return cache_.game(); }
    RoundCache& cache() { return cache_; }
    Cursor& cursor() { return cursor_; }
    const Cursor& cursor() const { return cursor_; }
    const Yardstick& yardstick() const { return yardstick_; }
    Grader& grader() { return grader_; }
    const GradeSweep* sweep() const { return sweep_.get(); }
    Results results() const { return results_.results(); }

    void set_sight(Sight sight) { sight_ = sight; }
    void switch_sight() { sight_ = players_view() ? Sight::all_cards : Sight::player; }
    Secrets secrets() const { return {sight_, game().is_open()}; }
    /// The hole card is hidden, and with it all that comes after the cursor.
    bool players_view() const;
    bool in_open_round() const { return game().is_open() && cursor_.place().round().last_seq() >= game().events(); }

    /// Takes in what has been played since, and says whether there was any. A cursor at the end stays at the end.
    bool refresh();
    /// Moves the cursor if a hunt has ended, and gives anything that is to be said of it.
    /// Throws Error if the yardstick does not suit the game.
    std::optional<std::string> collect_results();
    bool busy() const;
    bool waits_for_grades() const { return hunt_ != nullptr; }

    /// These throw Error, in words for the person, when they cannot do as asked.
    void go_to(std::string_view target);
    /// With the decision that this event records still to be made.
    void go_to_decision(Seq seq) { cursor_.go_to_event(seq - 1); }
    void what_if(const Command& command);
    void hunt_mistake(int direction);
    void grade_whole_game();
    /// So that a hunt that is still waiting for grades never moves the cursor.
    void call_off_hunt() { hunt_.reset(); }

    /// The one that a copy or a report is for, if not all.
    std::optional<BoxNumber> box() const { return box_; }
    void keep_to_box(std::optional<BoxNumber> box);

private:
    std::optional<std::string> finish_hunt();

    Yardstick yardstick_;
    Wake wake_;
    RoundCache cache_;
    Cursor cursor_;
    Sight sight_ = Sight::automatic;
    Grader grader_;
    bool has_told_of_failure_ = false;
    ResultSweep results_;
    std::unique_ptr<GradeSweep> sweep_;
    std::unique_ptr<Pending<NearestMistake>> hunt_;
    std::optional<BoxNumber> box_;
};

}  // namespace blackjack::inspector
