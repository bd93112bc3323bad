#include "model/workspace.hpp"

#include <blackjack/test_suite.hpp>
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
    if (std::error_code unreachable; !std::filesystem::is_directory(request.file, unreachable))
        return load_file(request, false);
    load([this, folder = request.file](const Watch& watch) -> Finish {
        if (records_under(folder, watch).empty())
            throw Error(display_name(folder) + " holds no logs (*.jsonl) or games, so there is nothing to test");
        return [this, folder] {
            close_all();
            tests_ = std::make_unique<TestFolder>(folder, wake_);
        };
    });
}

void Workspace::open_selected_test() {
    if (tests_->results().empty()) return;
    const RecordName& test = tests_->results()[tests_->selected()].record;
    const SideBySide* const failure = tests_->comparison();
    const bool fails_in_a_round = failure != nullptr && failure->round() > 0;
    load_file({test.file, test.game, fails_in_a_round ? std::optional(failure->round()) : std::nullopt}, true);
}

void Workspace::open_demo() {
    load([this](const Watch&) -> Finish {
        return [this, demo = make_demo()] { show(demo, {.file = "demo", .round = 1}, false); };
    });
}

void Workspace::load_file(const OpenRequest& request, bool is_a_test) {
    load([this, request, is_a_test](const Watch& loading) -> Finish {
        const bool is_database = request.file.extension() == ".db" || GameFile::is_database(request.file);
        const GameFile file = is_database ? GameFile::open_database(request.file, watch_)
                                          : GameFile::open_log_as_found(request.file, loading);
        return [this, file, request, is_a_test] { show(file, request, is_a_test); };
    });
}

void Workspace::load(const std::function<Finish(const Watch&)>& work) {
    loader_.reset();
    loader_ = std::make_unique<Pending<Finish>>(wake_, work);
}

void Workspace::close_all() {
    ++generation_;
    close_comparison();
    leave_table();
    open_game_.reset();
    open_file_.reset();
    awaits_match_after_.reset();
    auto_playing_ = following_ = false;
}

void Workspace::show(const GameFile& file, const OpenRequest& request, bool is_a_test) {
    auto open_file = std::make_unique<OpenFile>(file, yardstick, wake_);
    const std::size_t games = open_file->audit().games.size();
    const bool opens_on_list = !request.is_about_one_game() && (games > 1 || (games == 0 && file.can_grow()));
    auto open_game = opens_on_list ? nullptr : std::make_unique<OpenGame>(file, request.game, yardstick, wake_);
    close_all();
    if (!is_a_test) tests_.reset();
    open_file_ = std::move(open_file);
    open_game_ = std::move(open_game);
    shows_list_ = opens_on_list;
    following_ = request.follow && file.can_grow();
    if (!is_a_test && (file.can_grow() || file.is_log())) settings.remember(file.path());

    if (request.round) open_game_->go_to(fmt::format("round {}", *request.round));
    if (request.event) open_game_->go_to(fmt::format("event {}", *request.event));
    if (request.compare_with) compare_with(parse_record_name(*request.compare_with, file.path()));
    if (request.beside_engine) compare_with_engine();
}

View Workspace::view() const {
    if (practice_) return View::drill;
    if (play_) return play_->is_stopped ? View::summary : View::table;
    if (!open_file_) return tests_ ? View::tests : View::welcome;
    if (comparison_) return View::comparison;
    return shows_list_ ? View::list : View::game;
}

void Workspace::show_list() {
    if (tests_) return close_all();
    open_file_->games().select(current_game());
    if (open_game_) open_game_->call_off_hunt();
    close_comparison();
    shows_list_ = true;
    if (open_file_->tab == Tab::mistakes) open_file_->tab = Tab::usual;
    auto_playing_ = following_ = false;
}

void Workspace::back_out() {
    if (loader_) return loader_.reset();
    if (comparing_ || comparison_) return close_comparison();
    switch (view()) {
    case View::drill: return practice_->question() != nullptr ? practice_->stop() : leave_table();
    case View::table: play_->is_stopped = true; break;
    case View::summary: return review();
    case View::game:
        open_game_->call_off_hunt();
        open_game_->cursor().leave_branch();
        break;
    default: break;
    }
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
    if (!shows_list_) return open_game_->game().id();
    if (open_file_->games().rows().empty()) throw Error("No game has been played in this file yet.");
    return open_file_->games().selected();
}

void Workspace::start_search(std::string_view query) {
    try {
        open_file_->start_search(std::string(trim(query)), zone);
    } catch (const QueryError&) {
        const auto receipt = receipt_in(query);
        if (!receipt) throw;
        open_file_->start_search(signed_receipt_text(*receipt), zone);
    }
    awaits_match_after_.reset();
    if (open_file_->search() != nullptr) awaits_match_after_ = RoundId{shows_list_ ? GameId{} : current_game(), 0};
}

void Workspace::switch_zone() {
    zone = zone == Zone::utc ? Zone::local : Zone::utc;
    if (open_file_->search() != nullptr) open_file_->start_search(open_file_->query(), zone);  // its times have moved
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

void Workspace::deal_on_in_what_if() {
    if (!open_game_->cursor().branch()) return;
    const State state = open_game_->cursor().state();
    open_game_->what_if(StartRound{cut_to_limits(state, stakes_on(state.table)), now()});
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
        open_file_->collect();
        if (open_file_->notice_writes(moment)) changed = true;
        if (view() == View::list) open_file_->offer_statistics();
    });
    if (!succeeded) auto_playing_ = false;
    return changed || !succeeded;
}

bool Workspace::collect_results() {
    if (loader_ && !loader_->busy()) {
        const Finish finish = std::exchange(loader_, nullptr)->take();
        notice_.reset();
        finish();
        return true;
    }
    if (tests_ && tests_->collect()) return true;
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
           (open_game_ && open_game_->busy()) || (tests_ && tests_->busy()) || (play_ && play_->busy());
}

std::optional<Clock::time_point> Workspace::next_update() const {
    std::optional<Clock::time_point> due = open_file_ ? open_file_->next_check() : std::nullopt;
    if (auto_playing_) due = std::min(due.value_or(next_step_), next_step_);
    if (following_) due = std::min(due.value_or(next_poll_), next_poll_);
    return due;
}

}  // namespace blackjack::inspector
