// All that the window holds: the open file, its game, and what is running.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "blackjack/recorder.hpp"
#include "inspector/model/shown/open_game.hpp"
#include "inspector/model/workspace/settings.hpp"
#include "store/system/files.hpp"

namespace blackjack::inspector {

struct OpenRequest {
    std::filesystem::path file;
    std::optional<GameId> game{};
    std::optional<RoundNumber> round{};
    std::optional<Seq> event{};
    bool follow = false;
};

struct Notice {
    std::string text;
    bool is_problem = false;
};

class Workspace {
public:
    using Clock = std::chrono::steady_clock;

    explicit Workspace(Wake wake) : wake_(std::move(wake)) {}

    /// Null while nothing is open.
    OpenGame* open_game() const { return open_game_.get(); }

    /// These finish in a later `update`. If the file is bad, what was open stays open and a notice says why.
    void open(const OpenRequest& request);
    void open_demo();
    bool opening() const { return loader_ != nullptr; }

    void choose_game(GameId game);
    /// Moves to the game that has this receipt, if another one does.
    void check_receipt(std::string_view text);

    /// Where a new game would be recorded.
    std::filesystem::path recording_file() const;
    void start_playing(const std::string& preset_name, const std::string& seed);
    void stop_playing();
    bool playing() const { return recorder_.has_value(); }
    /// Of the game being played.
    const Tally& tally() const { return recorder_->tally(); }
    Money bet() const { return bet_; }
    void change_bet(int direction);

    /// While playing these are recorded; otherwise they make a what-if.
    void act(Action action);
    void deal();

    bool following() const { return following_; }
    void toggle_following();
    bool auto_playing() const { return auto_playing_; }
    void toggle_auto_play();

    /// Runs `work`, turning what it throws into a notice. Says whether all went well.
    bool attempt(const std::function<void()>& work);
    const std::optional<Notice>& notice() const { return notice_; }
    void notify(std::string text) { notice_ = {std::move(text), false}; }
    void clear_notice() { notice_.reset(); }

    /// Takes in finished background work and runs the timers. Says whether a timer changed anything.
    bool update(Clock::time_point moment);
    /// When `update` is next due; never, if nothing is running.
    std::optional<Clock::time_point> next_update() const;
    bool busy() const { return opening() || (open_game_ && open_game_->busy()); }

    /// Says where the cursor is and what state the game is in.
    std::string window_title() const;

    Settings settings;

private:
    void load(const OpenRequest& request, const std::function<GameFile(Worker&)>& open_file);
    void show(const GameFile& file, const OpenRequest& request);
    void record(const Command& command);

    Wake wake_;
    std::unique_ptr<OpenGame> open_game_;
    std::optional<Recorder> recorder_;
    Money bet_ = one_chip;
    std::optional<Notice> notice_;
    bool following_ = false;
    bool auto_playing_ = false;
    Clock::time_point next_poll_;
    Clock::time_point next_step_;
    OpenRequest request_;
    std::optional<GameFile> loaded_;  ///< The loader's until it has finished.
    std::unique_ptr<Worker> loader_;
};

}  // namespace blackjack::inspector
