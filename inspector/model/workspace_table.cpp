// The workspace while the table has the window: a game in play, or a drill.
#include "model/workspace.hpp"

namespace blackjack::inspector {

namespace fs = std::filesystem;

fs::path Workspace::recording_file() const {
    return open_file_ && open_file_->file().can_grow() ? open_file_->file().path() : default_database;
}

void Workspace::require_right_to_record() const {
    if (read_only) throw Error("The inspector was started with --read-only, so it records no game.");
}

bool Workspace::has_played_in(const fs::path& file) const {
    std::error_code gone;
    if (played_in_.contains(fs::canonical(file, gone))) return true;
    if (!open_file_ || !fs::equivalent(file, open_file_->file().path(), gone)) return false;
    if (open_file_->games().rows().empty()) return false;
    const Game newest = open_file_->file().game(std::nullopt);
    if (!newest.start().is_sound() || newest.setup().started_by != StartedBy::person) return false;
    const RoundNumber last = newest.last_round();
    const Timestamp played = last > 0 ? newest.round(last).as_found().started() : newest.started();
    return std::chrono::abs(now() - played) < std::chrono::hours(1);
}

void Workspace::start_playing(const fs::path& file, const Setup& setup, const std::optional<HouseKey>& key) {
    require_right_to_record();
    take_up(file, Recorder::start(Database::open_to_write(file, Durability::full, watch_), {setup, now()}, key));
}

void Workspace::resume_playing(GameId game, const std::optional<HouseKey>& key, Copy copy) {
    require_right_to_record();
    const fs::path file = recording_file();
    take_up(file, Recorder::resume(Database::open_to_write(file, Durability::full, watch_), game, key, copy));
}

void Workspace::take_up(const fs::path& file, Recorder recorder) {
    auto play = std::make_unique<Play>(std::move(recorder), yardstick, wake_);
    loader_.reset();
    show(GameFile::open_database(file, watch_), {.file = file, .game = play->game().game()}, false);
    if (const std::string_view warning = warning_for_newcomers(play->setup().rules); !warning.empty())
        notify(std::string(warning));
    play_ = std::move(play);
    played_in_.insert(fs::canonical(file));
    open_game_->set_sight(Sight::player);
}

void Workspace::show_what_was_played() {
    open_game_->refresh();
    open_game_->cursor().go_to_event(open_game_->game().events());
}

void Workspace::deal() {
    play_->deal();
    show_what_was_played();
}

void Workspace::act(Action action) {
    auto_playing_ = false;
    if (practice_) return practice_->answer(action);
    if (!play_) return open_game_->what_if(action);
    play_->record(action);
    show_what_was_played();
}

void Workspace::keep_playing() { play_->is_stopped = false; }

void Workspace::review() {
    leave_table();
    const GradeSweep* const sweep = open_game_->sweep();
    if (sweep != nullptr && sweep->scorecard().marks().mistake_count() > 0) open_file_->tab = Tab::mistakes;
}

void Workspace::leave_table() {
    if (play_) open_game_->set_sight(Sight::automatic);
    play_.reset();
    practice_.reset();
}

void Workspace::start_drill(DrillRequest request) {
    request.options.seed = random_seed();
    load([this, request](const Watch& watch) -> Finish {
        return [this, practice = std::make_shared<Practice>(request, watch)] {
            leave_table();
            awaits_match_after_.reset();
            auto_playing_ = following_ = false;
            practice_ = std::make_unique<Practice>(std::move(*practice));
            if (!practice_->damage().empty()) notify("Later mistakes were not read: " + practice_->damage());
        };
    });
}

void Workspace::go_on_with_drill() {
    if (practice_->question() != nullptr) return practice_->go_on();
    DrillRequest again = practice_->request();
    if (again.game) again.file.reset();  // those mistakes have had their turn
    start_drill(again);
}

}  // namespace blackjack::inspector
