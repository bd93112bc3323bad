#include "model/workspace.hpp"

#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

/// A casino game by a player who errs now and then, in no file.
GameFile make_demo() {
    constexpr int demo_rounds = 200;
    constexpr int rounds_between_slips = 5;
    const Setup setup{.seed = "demo", .rules = preset("casino"), .started_by = StartedBy::bot};
    const Chart careful = best_chart(setup.rules);
    const Chart careless = dealer_chart(setup.rules.opponent);

    const Database database = Database::temporary();
    Recorder recorder = Recorder::start(database, {setup, now()});
    for (int round = 1; round <= demo_rounds; ++round) {
        recorder.stage(StartRound{{one_chip * 10}, now()});
        const Chart& chart = round % rounds_between_slips == 0 ? careless : careful;
        while (recorder.state().table.open) recorder.stage(chart.choose(player_view(recorder.state())));
    }
    recorder.commit();
    return {"demo", database};
}

constexpr std::chrono::milliseconds poll_interval(200);

}  // namespace

void Workspace::open(const OpenRequest& request) {
    load(request, [this, file = request.file](const Watch& loading) {
        const bool is_database = file.extension() == ".db" || GameFile::is_database(file);
        return is_database ? GameFile::open_database(file, watch_) : GameFile::open_log_as_found(file, loading);
    });
}

void Workspace::open_demo() {
    load({.file = "demo", .round = 1}, [](const Watch&) { return make_demo(); });
}

void Workspace::load(const OpenRequest& request, const std::function<GameFile(const Watch&)>& open_file) {
    loader_.reset();
    request_ = request;
    loader_ = std::make_unique<Pending<GameFile>>(wake_, open_file);
}

void Workspace::show(const GameFile& file, const OpenRequest& request) {
    auto open_file = std::make_unique<OpenFile>(file, yardstick, wake_);
    const bool opens_on_list = !request.is_about_one_game() && open_file->audit().games.size() > 1;
    auto open_game = opens_on_list ? nullptr : std::make_unique<OpenGame>(file, request.game, yardstick, wake_);
    close_comparison();
    play_.reset();
    open_file_ = std::move(open_file);
    open_game_ = std::move(open_game);
    shows_list_ = opens_on_list;
    awaits_match_after_.reset();
    auto_playing_ = false;
    following_ = request.follow && file.can_grow();
    if (file.can_grow() || file.is_log()) settings.remember(file.path());

    if (request.round) open_game_->go_to(fmt::format("round {}", *request.round));
    if (request.event) open_game_->go_to(fmt::format("event {}", *request.event));
    if (request.compare_with) compare_with(parse_record_name(*request.compare_with, file.path()));
    if (request.beside_engine) compare_with_engine();
}

View Workspace::view() const {
    if (!open_file_) return View::welcome;
    if (comparison_) return View::comparison;
    return shows_list_ ? View::list : View::game;
}

void Workspace::show_list() {
    open_file_->games().select(current_game());
    if (open_game_) open_game_->call_off_waits();
    close_comparison();
    shows_list_ = true;
    if (open_file_->tab == Tab::mistakes) open_file_->tab = Tab::usual;
    auto_playing_ = following_ = false;
}

void Workspace::choose_game(GameId game) {
    if (!open_game_ || open_game_->game().id() != game) {
        open_game_ = std::make_unique<OpenGame>(open_file_->file(), game, yardstick, wake_);
        auto_playing_ = following_ = false;
    }
    open_game_->refresh();
    close_comparison();
    shows_list_ = false;
}

GameId Workspace::current_game() const {
    return shows_list_ ? open_file_->games().selected() : open_game_->game().id();
}

void Workspace::check_receipt(std::string_view text) {
    const Receipt receipt = parse_receipt(trim(text));
    open_file_->check_receipt(receipt);
    const auto holders = open_file_->file().games_with(receipt);
    if (holders.empty()) return;
    choose_game(std::ranges::find(holders, current_game()) == holders.end() ? holders.front() : current_game());
}

void Workspace::start_search(std::string_view query) {
    open_file_->start_search(query);
    awaits_match_after_.reset();
    if (open_file_->search() != nullptr) awaits_match_after_ = RoundId{shows_list_ ? GameId{} : current_game(), 0};
}

void Workspace::compare_with(const RecordName& other) {
    compare(std::bind_front(compare_with_record, open_file_->file(), current_game(), other));
}

void Workspace::compare_with_engine() {
    compare(std::bind_front(inspector::compare_with_engine, open_file_->file(), current_game()));
}

void Workspace::compare(const std::function<Compared(const Watch&)>& work) {
    comparing_ = std::make_unique<Pending<Compared>>(wake_, work);
    auto_playing_ = false;
}

void Workspace::close_comparison() {
    comparing_.reset();
    comparison_.reset();
}

std::filesystem::path Workspace::recording_file() const {
    return open_file_ && open_file_->file().can_grow() ? open_file_->file().path() : default_database;
}

void Workspace::require_right_to_record() const {
    if (read_only) throw Error("The inspector was started with --read-only, so it records no game.");
}

void Workspace::start_playing(const std::filesystem::path& file, const Setup& setup) {
    require_right_to_record();
    take_up(file, Recorder::start(Database::open_to_write(file, Durability::full, watch_), {setup, now()}));
}

void Workspace::resume_playing(GameId game, const std::optional<HouseKey>& key, Copy copy) {
    require_right_to_record();
    const std::filesystem::path file = recording_file();
    take_up(file, Recorder::resume(Database::open_to_write(file, Durability::full, watch_), game, key, copy));
}

void Workspace::take_up(const std::filesystem::path& file, Recorder recorder) {
    auto play = std::make_unique<Play>(std::move(recorder));
    const Recorder& game = play->game();
    show(GameFile::open_database(file, watch_), {.file = file, .game = game.game()});
    if (const std::string_view warning = warning_for_newcomers(game.state().rules()); !warning.empty())
        notify(std::string(warning));
    play_ = std::move(play);
    last_played_file_ = file;
    open_game_->set_sight(Sight::player);
}

void Workspace::stop_playing() {
    open_game_->set_sight(Sight::automatic);
    const std::unique_ptr<Play> play = std::move(play_);
    const Recorder& game = play->game();
    const bool is_open = game.awaits() == Awaited::action;
    notify(fmt::format("{}Receipt: {}",
                       is_open ? fmt::format("Round {} is still open: Ctrl+R resumes it. ", game.state().round) : "",
                       signed_receipt_text(game.receipt())));
    show_what_was_played();
}

void Workspace::show_what_was_played() {
    open_game_->refresh();
    open_game_->cursor().go_to_event(open_game_->game().events());
}

void Workspace::act(Action action) {
    auto_playing_ = false;
    if (play_) {
        play_->record(action);
        show_what_was_played();
    } else if (retrying()) {
        open_game_->answer_retry(action);
    } else {
        open_game_->what_if(action);
    }
}

void Workspace::deal() {
    if (play_) {
        play_->deal();
        show_what_was_played();
    } else if (retrying()) {
        if (const auto score = open_game_->go_on_with_retry()) notify(*score);
    } else if (open_game_->cursor().branch()) {
        const State state = open_game_->cursor().state();
        open_game_->what_if(StartRound{cut_to_limits(state, stakes_on(state.table)), now()});
    }
}

void Workspace::toggle_following() {
    if (open_file_->file().is_log()) throw Error("A log does not grow: open the database that the game is played in.");
    following_ = !following_;
    if (following_) open_game_->cursor().go_to_event(open_game_->game().events());
}

void Workspace::toggle_auto_play() {
    auto_playing_ = !auto_playing_;
    if (auto_playing_ && open_game_->cursor().at_end()) open_game_->cursor().go_to_event(1);
}

bool Workspace::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::runtime_error& error) {
        notice_ = {printable(error.what()), true};
        return false;
    }
}

bool Workspace::update(Clock::time_point moment) {
    bool changed = false;
    const bool succeeded = attempt([&] {
        changed = collect_results();
        if (open_game_ && run_timers(moment)) changed = true;
        if (!open_file_) return;
        if (open_file_->notice_writes(following_ || playing())) changed = true;
        open_file_->collect();
        if (view() == View::list) open_file_->offer_statistics();
    });
    if (!succeeded) auto_playing_ = false;
    return changed || !succeeded;
}

bool Workspace::collect_results() {
    if (loader_ && !loader_->busy()) {
        const GameFile file = std::exchange(loader_, nullptr)->take();
        notice_.reset();
        show(file, request_);
        return true;
    }
    if (comparing_ && !comparing_->busy()) {
        Compared compared = std::exchange(comparing_, nullptr)->take();
        if (compared.sides[0].rounds.empty() && compared.sides[1].rounds.empty()) {
            notify(compared.summary);
        } else {
            comparison_ = std::make_unique<SideBySide>(std::move(compared));
        }
        return true;
    }
    if (awaits_match_after_) go_to_first_match();
    if (const auto message = open_game_ ? open_game_->collect_results() : std::nullopt) notify(*message);
    if (retrying()) auto_playing_ = following_ = false;
    return false;
}

void Workspace::go_to_first_match() {
    const Search& search = *open_file_->search();
    const bool finished = !search.busy();
    const auto match = search.beside(*awaits_match_after_, 1);
    if (!match && !finished) return;
    awaits_match_after_.reset();
    if (const auto failure = search.failure()) throw Error(*failure);
    if (match) {
        go_to_match(*this, *match);
    } else {
        notify(search.passed_damage() ? "No sound round matches; damaged ones were not searched."
                                      : "No round matches.");
    }
}

bool Workspace::run_timers(Clock::time_point moment) {
    bool changed = false;
    if (following_ && moment >= next_poll_) {
        next_poll_ = moment + poll_interval;
        changed = open_game_->refresh();
    }
    if (auto_playing_ && moment >= next_step_) {
        next_step_ = moment + std::chrono::milliseconds(1000) / settings.events_per_second;
        auto_playing_ = open_game_->cursor().step(1);
        changed = true;
    }
    return changed;
}

bool Workspace::busy() const {
    return opening() || comparing() || awaits_match_after_ || (open_file_ && open_file_->busy()) ||
           (open_game_ && open_game_->busy());
}

std::optional<Workspace::Clock::time_point> Workspace::next_update() const {
    if (auto_playing_) return following_ ? std::min(next_step_, next_poll_) : next_step_;
    return following_ ? std::optional(next_poll_) : std::nullopt;
}

}  // namespace blackjack::inspector
