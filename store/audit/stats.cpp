#include <blackjack/review.hpp>

#include <algorithm>
#include <list>
#include <mutex>
#include <unordered_set>

#include <fmt/format.h>

#include <blackjack/text.hpp>
#include "store/games/stretches.hpp"

namespace blackjack {
namespace {

constexpr Seq events_per_stretch = 4000;  // a tenth of a second's work, so that progress is smooth and stopping quick

/// Examiners are slow to warm up, so they are lent from one stretch to the next.
class ExaminerPool {
public:
    explicit ExaminerPool(Yardstick yardstick) : yardstick_(std::move(yardstick)) {}

    /// It goes back when the last copy is gone.
    std::shared_ptr<Examiner> borrow(const Rules& rules) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find_if(idle_, [&](const auto& each) { return each->rules() == rules; });
        std::shared_ptr<Examiner> examiner =
            found == idle_.end() ? std::make_shared<Examiner>(rules, yardstick_) : *found;
        idle_.remove(examiner);
        return {examiner.get(), [this, examiner](Examiner*) { take_back(examiner); }};
    }

private:
    void take_back(const std::shared_ptr<Examiner>& examiner) {
        constexpr std::size_t most_kept = 48;
        const std::scoped_lock lock(mutex_);
        idle_.push_front(examiner);
        if (idle_.size() > most_kept) idle_.pop_back();
        // One for a rival remembers tens of megabytes, so only as many are kept as work at once.
        std::size_t rivals = 0;
        idle_.remove_if([&](const auto& each) {
            return each->rules().opponent == Opponent::rival && ++rivals > reading_threads() + 1;
        });
    }

    Yardstick yardstick_;
    std::mutex mutex_;
    std::list<std::shared_ptr<Examiner>> idle_;
};

/// A game, or as much of it as lies in one stretch.
struct GamePart {
    GameId game{};
    Evidence evidence{};
    std::string damage{};
    std::string seed{};  ///< Or a fair game's commitment.
};

struct Examined {
    std::vector<GamePart> parts;
    double events = 0;
};

Examined examine(const GameFile& file, const Stretch& stretch, ExaminerPool& pool) {
    Examined examined{{}, stretch.events()};
    std::shared_ptr<Examiner> examiner;
    for_each_round(file, stretch, [&](GameId game, const CheckedRound& checked) {
        if (examined.parts.empty() || examined.parts.back().game != game) examined.parts.push_back({game});
        GamePart& part = examined.parts.back();
        if (part.damage.empty()) part.damage = checked.shoe_damage();
        if (!checked.shoe_is_sound() || !checked.sound().finished()) return;

        const Round& round = checked.sound_with_its_shoe();
        if (!examiner || examiner->rules() != round.before.rules()) examiner = pool.borrow(round.before.rules());
        examiner->add_round(round.before, round.events(), part.evidence);
        const Setup& setup = *round.before.setup;
        part.seed = setup.house ? hex_text(setup.house->commitment) : setup.seed;
    });
    return examined;
}

/// Puts the parts of each game together, in order.
class Collector {
public:
    explicit Collector(std::size_t games) : inquiry_(static_cast<std::int64_t>(games)) {}

    void add(GamePart part) {
        if (!current_ || current_->game != part.game) {
            close_game();
            current_ = std::move(part);
            return;
        }
        current_->evidence += part.evidence;
        if (current_->damage.empty()) current_->damage = part.damage;
        if (current_->seed.empty()) current_->seed = part.seed;
    }

    const std::vector<GameStats>& games() const { return games_; }

    Stats finish() {
        close_game();
        return {std::move(games_), inquiry_.conclusion()};
    }

private:
    void close_game() {
        if (!current_) return;
        const Figures& figures = current_->evidence.figures;
        const bool is_tested = figures.rounds > figures.stacked_rounds;
        const bool repeats = is_tested && !seeds_.insert(std::hash<std::string>()(current_->seed)).second;
        inquiry_.add_game(number(current_->game), current_->evidence, !repeats);
        games_.push_back({current_->game, figures, current_->damage, repeats});
    }

    Inquiry inquiry_;
    std::optional<GamePart> current_;
    std::vector<GameStats> games_;
    std::unordered_set<std::size_t> seeds_;
};

}  // namespace

std::vector<std::string> Stats::omissions() const {
    std::vector<std::string> sentences;
    if (const auto damaged = std::ranges::count_if(games, [](const GameStats& game) { return !game.damage.empty(); }))
        sentences.push_back(
            fmt::format("Damaged rounds, and the rest of their shoes, are left out of {}.", count_of(damaged, "game")));
    if (const std::int64_t stacked = conclusion.figures.stacked_rounds)
        sentences.push_back(
            fmt::format("Luck and the tests leave out {} with stacked cards.", count_of(stacked, "round")));
    if (const auto repeats = std::ranges::count_if(games, &GameStats::repeats_a_seed))
        sentences.push_back(fmt::format("The tests of the games together leave out {} with the seed of an earlier one.",
                                        count_of(repeats, "game")));
    return sentences;
}

std::optional<Stats> gather_stats(const GameFile& file, const std::vector<GameId>& games, const Yardstick& yardstick,
                                  const std::function<bool(double, const std::vector<GameStats>&)>& watch) {
    double all_events = 1;
    for (const GameId game : games) all_events += static_cast<double>(file.events_in(game));

    ExaminerPool pool(yardstick);
    Collector collector(games.size());
    double events_done = 0;
    bool wanted = true;
    work_through(
        file, games, events_per_stretch, [&](const Stretch& stretch) { return examine(file, stretch, pool); },
        [&](Examined examined) {
            for (GamePart& part : examined.parts) collector.add(std::move(part));
            events_done += examined.events;
            return wanted = watch(std::clamp(events_done / all_events, 0.0, 1.0), collector.games());
        });
    return wanted ? std::optional(collector.finish()) : std::nullopt;
}

}  // namespace blackjack
