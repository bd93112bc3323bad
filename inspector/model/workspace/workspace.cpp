#include "inspector/model/workspace/workspace.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/rules/decide.hpp"
#include "engine/text/text.hpp"
#include "inspector/model/record/demo.hpp"
#include "store/system/environment.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::chrono::milliseconds poll_interval(200);

}  // namespace

void Workspace::open(const OpenRequest& request) {
    load(request, [file = request.file](Worker& loader) {
        if (file.extension() == ".db") return GameFile::open_database(file);
        return GameFile::open_as_found(file, [&] { return loader.keep_going(); });
    });
}

void Workspace::open_demo() {
    load({.file = "demo", .round = 1}, [](Worker&) { return make_demo(); });
}

void Workspace::load(const OpenRequest& request, const std::function<GameFile(Worker&)>& open_file) {
    loader_.reset();
    loaded_.reset();
    request_ = request;
    loader_ = std::make_unique<Worker>(wake_);
    loader_->post([this, open_file, &loader = *loader_] { loaded_ = open_file(loader); });
}

void Workspace::show(const GameFile& file, const OpenRequest& request) {
    auto open_game = std::make_unique<OpenGame>(file, request.game, wake_);
    recorder_.reset();
    open_game_ = std::move(open_game);
    auto_playing_ = false;
    following_ = request.follow && file.is_database_file();
    if (request.round) open_game_->go_to(fmt::format("round {}", *request.round));
    if (request.event) open_game_->go_to(fmt::format("event {}", *request.event));
}

void Workspace::choose_game(GameId game) { show(GameFile(open_game_->file()), {.file = {}, .game = game}); }

void Workspace::check_receipt(std::string_view text) {
    const Receipt receipt = parse_receipt(trim(text));
    const auto holders = open_game_->file().games_with(receipt);
    if (!holders.empty() && std::ranges::find(holders, open_game_->game().id()) == holders.end())
        choose_game(holders.front());
    open_game_->check_receipt(receipt);
}

std::filesystem::path Workspace::recording_file() const {
    return open_game_ && open_game_->file().is_database_file() ? open_game_->file().path() : default_database;
}

void Workspace::start_playing(const std::string& preset_name, const std::string& seed) {
    const StartGame start{
        {.seed = seed.empty() ? random_seed() : seed, .rules = preset(preset_name), .started_by = StartedBy::person},
        now()};
    validate(start.setup);
    const std::filesystem::path file = recording_file();
    Recorder recorder = Recorder::start(Database::open_to_write(file), start);
    show(GameFile::open_database(file), {.file = file, .game = recorder.game()});
    recorder_ = std::move(recorder);
    open_game_->set_sight(Sight::player);
    bet_ = one_chip;
}

void Workspace::stop_playing() {
    notify("Receipt: " + receipt_text(recorder_->receipt()));
    recorder_.reset();
    open_game_->set_sight(Sight::automatic);
}

void Workspace::change_bet(int direction) {
    if (!recorder_->state().rules().betting) return;
    constexpr auto steps = std::to_array<std::int64_t>({1, 2, 5, 10, 25, 50, 100, 500, 1000});
    const auto current = std::ranges::find(steps, bet_.hundredths / one_chip.hundredths) - steps.begin();
    bet_ = one_chip *
           steps[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(current + direction, 0, std::ssize(steps) - 1))];
}

void Workspace::record(const Command& command) {
    if (const auto refusal = recorder_->submit(command)) throw Error(refusal->reason);
    open_game_->refresh();
    open_game_->cursor().go_to_event(open_game_->game().events());
}

void Workspace::act(Action action) {
    auto_playing_ = false;
    if (recorder_) {
        record(action);
    } else {
        open_game_->what_if(action);
    }
}

void Workspace::deal() {
    if (recorder_) {
        record(StartRound{bet_, now()});
    } else if (open_game_->cursor().branch()) {
        open_game_->what_if(StartRound{open_game_->cursor().state().table.stake, now()});
    }
}

void Workspace::toggle_following() {
    if (open_game_->file().is_log()) throw Error("A log does not grow: open the database that the game is played in.");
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
        if (loader_ && !loader_->busy()) {
            changed = true;
            if (const auto failure = std::exchange(loader_, nullptr)->failure()) throw Error(*failure);
            notice_.reset();
            show(*std::exchange(loaded_, std::nullopt), request_);
        }
        if (!open_game_) return;
        if (const auto message = open_game_->collect_results()) notify(*message);
        if (following_ && moment >= next_poll_) {
            next_poll_ = moment + poll_interval;
            changed = open_game_->refresh() || changed;
        }
        if (auto_playing_ && moment >= next_step_) {
            next_step_ = moment + std::chrono::milliseconds(1000) / settings.events_per_second;
            auto_playing_ = open_game_->cursor().step(1);
            changed = true;
        }
    });
    if (!succeeded) auto_playing_ = false;
    return changed || !succeeded;
}

std::optional<Workspace::Clock::time_point> Workspace::next_update() const {
    if (auto_playing_) return following_ ? std::min(next_step_, next_poll_) : next_step_;
    return following_ ? std::optional(next_poll_) : std::nullopt;
}

std::string Workspace::window_title() const {
    constexpr const char* program = "Blackjack Inspector";
    if (!open_game_) return program;
    const State state = open_game_->cursor().state();
    std::string mode = open_game_->players_view() ? "player's view" : "all cards";
    if (open_game_->cursor().branch()) mode = "what if";
    if (playing()) mode = "playing";
    return fmt::format("{}: game {}, round {}, event {} - {} - {}{} - {}", open_game_->title(),
                       number(open_game_->game().id()), state.round,
                       open_game_->cursor().branch() ? state.seq : open_game_->cursor().place().seq(),
                       open_game_->audit().text(), mode, following_ ? ", live" : "", program);
}

}  // namespace blackjack::inspector
