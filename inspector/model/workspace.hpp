// All that the window holds: the open file, what of it is on screen, and what is running.
#pragma once

#include <set>

#include "model/open_file.hpp"
#include "model/play.hpp"
#include "model/practice.hpp"
#include "model/settings.hpp"
#include "model/test_folder.hpp"

namespace blackjack::inspector {

struct OpenRequest {
    std::filesystem::path file;  ///< Or a folder of tests.
    std::optional<GameId> game{};
    std::optional<RoundNumber> round{};
    std::optional<Seq> event{};
    bool follow = false;
    std::optional<std::string> compare_with{};  ///< As `diff` takes it.
    bool beside_engine = false;

    bool is_about_one_game() const { return game || round || event || follow || compare_with || beside_engine; }
};

struct Notice {
    std::string text;
    bool is_problem = false;
};

/// `table` is a game in play, and `summary` what is shown on stopping it.
enum class View : std::uint8_t { welcome, list, game, comparison, tests, table, summary, drill };

class Workspace {
public:
    /// The watch is for waiting on files that other programs hold.
    explicit Workspace(Wake wake, Watch watch = {}) : wake_(std::move(wake)), watch_(std::move(watch)) {}
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() = default;

    View view() const;
    /// Each is null while there is none. The open game stays open behind every other view.
    OpenFile* open_file() const { return open_file_.get(); }
    OpenGame* open_game() const { return open_game_.get(); }
    SideBySide* comparison() const { return comparison_.get(); }
    TestFolder* tests() const { return tests_.get(); }
    Play* play() const { return play_.get(); }
    Practice* practice() const { return practice_.get(); }

    /// These finish in a later `update`. If the file is bad, what was open stays open and a notice says why.
    void open(const OpenRequest& request);
    void open_demo();
    void open_selected_test();
    /// It changes whenever what was open gives way, so that nothing goes on asking about that.
    int generation() const { return generation_; }
    bool opening() const { return loader_ != nullptr; }

    /// Of the tests, if the file is one of them; or else of its games.
    void show_list();
    /// From whatever was last gone into.
    void back_out();
    void choose_game(GameId game);
    /// The game on screen, or the one selected in the list. Throws Error if that is empty.
    GameId current_game() const;
    /// The cursor goes to the first match, from the game on screen, once there is one. Of other text, such as a mail,
    /// it takes a receipt. Throws QueryError.
    void start_search(std::string_view query);
    void switch_zone();

    /// These set the current game beside something, in a later `update`.
    void compare_with(const RecordName& other);
    void compare_with_engine();
    bool comparing() const { return comparing_ != nullptr; }

    /// Where a new game would be recorded unless another file is named.
    std::filesystem::path recording_file() const;
    /// Throws Error if the workspace is read-only.
    void require_right_to_record() const;
    /// With a key it is a fair game.
    void start_playing(const std::filesystem::path& file, const Setup& setup,
                       const std::optional<HouseKey>& key = std::nullopt);
    /// A game of the open database. A fair one needs its house's key.
    void resume_playing(GameId game, const std::optional<HouseKey>& key, Copy copy = Copy::unknown);
    /// Whether a game has been played in this file since the window opened, or its newest by hand in the last hour.
    bool has_played_in(const std::filesystem::path& file) const;
    void deal();
    /// From the summary.
    void keep_playing();
    void review();

    /// It begins in a later `update`.
    void start_drill(DrillRequest request);
    /// Once it is over, this starts another like it.
    void go_on_with_drill();

    /// While playing it is recorded, and in a drill it is the answer. Otherwise it makes a what-if.
    void act(Action action);
    void deal_on_in_what_if();

    bool following() const { return following_; }
    void toggle_following();
    bool auto_playing() const { return auto_playing_; }
    void toggle_auto_play();

    /// Runs `work`, turning what it throws into a notice. Says whether all went well.
    bool attempt(const std::function<void()>& work);
    const std::optional<Notice>& notice() const { return notice_; }
    void notify(std::string text) { notice_ = {std::move(text), false}; }
    void clear_notice() { notice_.reset(); }

    /// Takes in finished background work and runs the timers. Says whether anything changed.
    bool update(Clock::time_point moment);
    /// When `update` is next due; never, if nothing is running.
    std::optional<Clock::time_point> next_update() const;
    bool busy() const;

    Settings settings;
    bool read_only = false;
    Yardstick yardstick;  ///< For all that is opened from now on.
    Zone zone = Zone::local;
    bool shows_proof = false;  ///< In place of the round's statement.

private:
    /// Slow work gives what is then to be done with its result, on the drawing thread.
    using Finish = std::function<void()>;
    void load(const std::function<Finish(const Watch&)>& work);
    void load_file(const OpenRequest& request, bool is_a_test);
    void close_all();
    void close_comparison();
    void leave_table();
    void compare(const std::function<Compared(const Watch&)>& work);
    void show(const GameFile& file, const OpenRequest& request, bool is_a_test);
    void take_up(const std::filesystem::path& file, Recorder recorder);
    void show_what_was_played();
    bool collect_results();
    void go_to_first_match();
    bool run_timers(Clock::time_point moment);

    Wake wake_;
    Watch watch_;
    std::unique_ptr<OpenFile> open_file_;
    std::unique_ptr<OpenGame> open_game_;
    std::unique_ptr<Pending<Compared>> comparing_;
    std::unique_ptr<SideBySide> comparison_;
    std::unique_ptr<TestFolder> tests_;
    int generation_ = 0;
    bool shows_list_ = false;
    std::optional<RoundId> awaits_match_after_;
    std::unique_ptr<Play> play_;
    std::set<std::filesystem::path> played_in_;
    std::unique_ptr<Practice> practice_;
    std::optional<Notice> notice_;
    bool following_ = false;
    bool auto_playing_ = false;
    Clock::time_point next_poll_;
    Clock::time_point next_step_;
    std::unique_ptr<Pending<Finish>> loader_;
};

/// Those that have something to list, in their order.
std::vector<Tab> tabs_of(const Workspace& workspace);

// Going to faults, matches and findings, in whichever game they are. Each throws Error if it cannot.

void go_to_fault(Workspace& workspace, std::size_t index);
/// The steps wrap around.
void step_fault(Workspace& workspace, int direction);

/// The cursor stops with the decision that matched still to be made.
void go_to_match(Workspace& workspace, std::size_t index);
void step_match(Workspace& workspace, int direction);
/// The match that is on screen, if one is.
std::optional<std::size_t> current_match(const Workspace& workspace);

/// Of those that `show_findings` lists. It selects the finding's game in the list.
void go_to_finding(Workspace& workspace, std::size_t index);

/// Says where the cursor is and what state the file is in.
std::string window_title(const Workspace& workspace);

// Taking the round at the cursor out of the inspector. A report and a copy keep to any box that is chosen.

/// In `tests/logs` if the current folder has one.
std::filesystem::path suggested_test_file(const OpenGame& open_game);

/// The round on the table, be it recorded or a what-if, as a log that `blackjack regress` runs.
/// Throws Error if it is unfinished or damaged.
std::string round_as_test(const OpenGame& open_game);
/// Throws Error rather than replace a file.
void save_as_test(const OpenGame& open_game, const std::filesystem::path& file);

/// The page that `blackjack report` writes, for one round or else the whole game. It replaces no file either.
std::filesystem::path suggested_report_file(const OpenGame& open_game, std::optional<RoundNumber> round);
void save_report(const OpenGame& open_game, std::optional<RoundNumber> round, Sight sight,
                 const std::filesystem::path& file);

/// Its place and time, its statement, its events as they are shown, its faults and its receipt.
std::string round_as_text(OpenGame& open_game, Zone zone);

}  // namespace blackjack::inspector
