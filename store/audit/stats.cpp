#include <list>
#include <unordered_set>

#include <blackjack/review.hpp>
#include <fmt/format.h>

#include "engine/statistics/evidence.hpp"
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
    SharedDamage damage{};
    std::shared_ptr<const Setup> setup{};  ///< Null until a round of it is sound.
};

std::vector<GamePart> examine(const GameFile& file, const Stretch& stretch, const Watch& watch, ExaminerPool& pool) {
    std::vector<GamePart> parts;
    std::shared_ptr<Examiner> examiner;
    for_each_round(file, stretch, watch, [&](GameId game, const CheckedRound& checked) {
        if (parts.empty() || parts.back().game != game) parts.push_back({game});
        GamePart& part = parts.back();
        if (!part.damage) part.damage = checked.shoe_damage();
        if (!checked.shoe_is_sound()) return;
        part.setup = checked.sound().after.setup;
        if (!checked.sound().finished()) return;

        const Round& round = checked.sound_with_its_shoe();
        if (!examiner || examiner->rules() != round.before.rules()) examiner = pool.borrow(round.before.rules());
        examiner->add_round(round.before, round.events(), part.evidence);
    });
    return parts;
}

/// Puts the parts of each game together, in order.
class Collector {
public:
    Collector(std::size_t games, std::function<void(const GameStats&)> on_game)
        : inquiry_(static_cast<std::int64_t>(games)), on_game_(std::move(on_game)) {}

    void add(GamePart part) {
        if (!current_ || current_->game != part.game) {
            close_game();
            current_ = std::move(part);
            return;
        }
        current_->evidence += part.evidence;
        if (!current_->damage) current_->damage = part.damage;
        if (!current_->setup) current_->setup = part.setup;
    }

    Stats finish() {
        close_game();
        return {std::move(games_), inquiry_.conclusion()};
    }

private:
    void close_game() {
        if (!current_) return;
        const Figures& figures = current_->evidence.figures;
        const bool is_tested = figures.rounds > figures.stacked_rounds;
        const Setup setup = current_->setup ? *current_->setup : Setup{};
        const std::string seed = setup.house ? hex_text(setup.house->commitment) : setup.seed;
        const bool repeats = is_tested && !seeds_.insert(std::hash<std::string>()(seed)).second;
        // A player's copy of a fair game may lie in the house's own file, and is the same game.
        if (!repeats || !setup.house) inquiry_.add_game(number(current_->game), current_->evidence, !repeats);
        games_.push_back({current_->game, figures, current_->damage, repeats, setup.label, setup.own_box});
        if (on_game_) on_game_(games_.back());
    }

    Inquiry inquiry_;
    std::function<void(const GameStats&)> on_game_;
    std::optional<GamePart> current_;
    std::vector<GameStats> games_;
    std::unordered_set<std::size_t> seeds_;
};

}  // namespace

std::vector<std::string> Stats::omissions() const {
    std::vector<std::string> sentences;
    if (const auto damaged = std::ranges::count_if(games, [](const GameStats& game) { return game.damage != nullptr; }))
        sentences.push_back(
            fmt::format("Damaged rounds, and the rest of their shoes, are left out of {}.", count_of(damaged, "game")));
    if (const std::int64_t stacked = conclusion.figures.stacked_rounds)
        sentences.push_back(
            fmt::format("Luck and the tests leave out {} with stacked cards.", count_of(stacked, "round")));
    if (const auto repeats = std::ranges::count_if(games, &GameStats::repeats_a_seed))
        sentences.push_back(
            fmt::format("The tests of the games together leave out {} with the seed of an earlier one, and "
                        "the total any second copy of a fair game.",
                        count_of(repeats, "game")));
    return sentences;
}

Stats gather_stats(const GameFile& file, const std::vector<GameId>& games, const Yardstick& yardstick,
                   const Watch& watch, const std::function<void(const GameStats&)>& on_game) {
    ExaminerPool pool(yardstick);
    Collector collector(games.size(), on_game);
    const auto work = [&](const Stretch& stretch) { return examine(file, stretch, watch, pool); };
    work_through(file, games, events_per_stretch, work, [&](std::vector<GamePart> parts) {
        for (GamePart& part : parts) collector.add(std::move(part));
    });
    return collector.finish();
}

}  // namespace blackjack
