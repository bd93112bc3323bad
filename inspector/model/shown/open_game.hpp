// One open game: its cursor, and the results and grades that go with it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "inspector/model/jobs/grader.hpp"
#include "inspector/model/jobs/results.hpp"
#include "inspector/model/jobs/sweep.hpp"
#include "inspector/model/record/cursor.hpp"
#include "store/rounds/secrets.hpp"

namespace blackjack::inspector {

class OpenGame {
public:
    /// The given game, or else the newest.
    OpenGame(GameFile file, std::optional<GameId> game, Wake wake);
    OpenGame(const OpenGame&) = delete;
    OpenGame& operator=(const OpenGame&) = delete;
    ~OpenGame() = default;

    const GameFile& file() const { return cache_.file(); }
    const Game& game() const { return cache_.game(); }
    RoundCache& cache() { return cache_; }
    Cursor& cursor() { return cursor_; }
    const Cursor& cursor() const { return cursor_; }
    Grader& grader() { return grader_; }
    const GradeSweep* sweep() const { return sweep_.get(); }
    Results results() const { return results_.results(); }

    void set_sight(Sight sight) { sight_ = sight; }
    Secrets secrets() const { return {sight_, game().is_open()}; }
    /// The hole card is hidden, and with it all that comes after the cursor.
    bool players_view() const;
    bool in_open_round() const { return game().is_open() && cursor_.place().round().last_seq() >= game().events(); }

    /// Takes in what has been played since, and says whether there was any. A cursor at the end stays at the end.
    bool refresh();
    /// Moves the cursor if a hunt has come to something. Gives a message if it came to nothing.
    std::optional<std::string> collect_results();
    bool busy() const;
    bool hunting() const { return hunt_ != nullptr; }

    /// These throw Error, in words for the person, when they cannot do as asked.
    void go_to(std::string_view target);
    void what_if(const Command& command);
    void hunt_mistake();
    void grade_whole_game();

private:
    Wake wake_;
    RoundCache cache_;
    Cursor cursor_;
    Sight sight_ = Sight::automatic;
    Grader grader_;
    ResultSweep results_;
    std::unique_ptr<GradeSweep> sweep_;
    std::unique_ptr<MistakeHunt> hunt_;
};

}  // namespace blackjack::inspector
