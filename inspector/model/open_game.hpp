#pragma once

#include "model/game_jobs.hpp"

namespace blackjack::inspector {

// A game's mistakes, set again one after another.

class Retry {
public:
    /// There must be at least one.
    explicit Retry(std::vector<Grade> mistakes) : mistakes_(std::move(mistakes)) {}

    /// As it was made in the game.
    const Grade& mistake() const { return mistakes_[index_]; }
    /// The grade of this try, once it has been made.
    const std::optional<Grade>& answer() const { return answer_; }
    std::int64_t number() const { return static_cast<std::int64_t>(index_) + 1; }
    std::int64_t count() const { return std::ssize(mistakes_); }

    /// Throws Error if the action is not legal, or there has been an answer.
    void try_action(Action action);
    /// Says whether there was another.
    bool go_on();
    /// "You found the right play in 3 of 5 positions."
    std::string score() const;

private:
    std::vector<Grade> mistakes_;
    std::size_t index_ = 0;
    std::optional<Grade> answer_;
    std::int64_t tries_ = 0;
    std::int64_t solved_ = 0;
};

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
    Secrets secrets() const { return {sight(), game().is_open()}; }
    /// The hole card is hidden, and with it all that comes after the cursor.
    bool players_view() const;
    bool in_open_round() const { return game().is_open() && cursor_.place().round().last_seq() >= game().events(); }

    /// Takes in what has been played since, and says whether there was any. A cursor at the end stays at the end.
    bool refresh();
    /// Moves the cursor if a hunt has ended or a retry can begin, and gives anything that is to be said of it.
    /// Throws Error if the yardstick does not suit the game.
    std::optional<std::string> collect_results();
    bool busy() const;
    bool waits_for_grades() const { return hunt_ || wants_retry_; }

    /// These throw Error, in words for the person, when they cannot do as asked.
    void go_to(std::string_view target);
    /// With the decision that this event records still to be made.
    void go_to_decision(Seq seq) { cursor_.go_to_event(seq - 1); }
    void what_if(const Command& command);
    void hunt_mistake(int direction);
    void grade_whole_game();
    /// It begins once the game is graded, with the costliest mistake.
    void ask_for_retry();
    /// So that a hunt or a retry that is still waiting for grades never moves the cursor.
    void call_off_waits();

    /// Null while there is none. It holds the cursor, in the player's view.
    const Retry* retry() const { return retry_ ? &*retry_ : nullptr; }
    void answer_retry(Action action) { retry_->try_action(action); }
    /// Each gives the score if the retry is over.
    std::optional<std::string> go_on_with_retry();
    std::string end_retry();

private:
    Sight sight() const { return retry_ ? Sight::player : sight_; }
    std::optional<std::string> finish_hunt();
    std::optional<std::string> begin_retry();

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
    bool wants_retry_ = false;
    std::optional<Retry> retry_;
};

}  // namespace blackjack::inspector
