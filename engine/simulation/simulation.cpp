#include <limits>

#include <blackjack/play_rules.hpp>

#include "engine/game/replay.hpp"
#include "engine/simulation/fast_table.hpp"
#include "engine/simulation/machines.hpp"

namespace blackjack {
namespace {

// Plays whole shoes for the simulator. A shoe depends only on its number, so any thread can take any shoe.

struct ShoeRange {
    ShoeNumber first = 1;
    ShoeNumber count = 0;
};

class ShoePlayer {
public:
    /// Without a fast table, every round goes through the engine.
    ShoePlayer(const Setup& setup, Strategy strategy, std::unique_ptr<FastTable> table);

    Totals play(ShoeRange shoes);
    /// Stops after `rounds`, which may be in the middle of a shoe.
    Totals play_first_rounds(ShoeRange shoes, std::int64_t rounds);
    std::int64_t rounds_by_engine() const { return rounds_by_engine_; }

private:
    void play_by_machine(ShoeNumber first, std::size_t count, Totals& totals);
    /// From the card at `dealt`, which begins a round, to the end of the shoe or until there are this many rounds.
    void play_by_engine(ShoeNumber number, std::size_t dealt, std::int64_t rounds, Totals& totals);
    RoundResult play_round(const PlayerView& before);

    Strategy strategy_;
    State state_;
    std::vector<Event> events_;
    ShoeBatch batch_;
    std::unique_ptr<FastTable> table_;
    std::int64_t rounds_by_engine_ = 0;
};

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

ShoePlayer::ShoePlayer(const Setup& setup, Strategy strategy, std::unique_ptr<FastTable> table)
    : strategy_(std::move(strategy)),
      state_{.setup = std::make_shared<const Setup>(setup)},
      batch_(setup, strategy_.plan() ? strategy_.plan()->counting : std::nullopt),
      table_(std::move(table)) {}

Totals ShoePlayer::play(ShoeRange shoes) {
    Totals totals;
    const ShoeNumber end = shoes.first + shoes.count;
    for (ShoeNumber shoe = shoes.first; shoe < end;) {
        if (!table_ || (shoe == 1 && !state_.setup->stacked.empty())) {
            play_by_engine(shoe++, 0, no_limit, totals);
            continue;
        }
        const std::size_t count = std::min(static_cast<std::size_t>(end - shoe), ShoeBatch::size);
        play_by_machine(shoe, count, totals);
        shoe += static_cast<ShoeNumber>(count);
    }
    if (table_) totals += table_->take_totals();
    return totals;
}

Totals ShoePlayer::play_first_rounds(ShoeRange shoes, std::int64_t rounds) {
    // The machines play only whole shoes, so the shoe with the last round is found by halving.
    Totals totals;
    while (shoes.count > 1) {
        const ShoeRange half{shoes.first, shoes.count / 2};
        if (const Totals of_half = play(half); totals.rounds + of_half.rounds < rounds) {
            totals += of_half;
            shoes = {shoes.first + half.count, shoes.count - half.count};
        } else {
            shoes = half;
        }
    }
    play_by_engine(shoes.first, 0, rounds, totals);
    return totals;
}

void ShoePlayer::play_by_machine(ShoeNumber first, std::size_t count, Totals& totals) {
    const auto shoes = batch_.shuffle(first).first(count);
    table_->play(shoes);
    const std::size_t cut = cards_before_the_cut(state_.rules());
    for (ShoeNumber number = first; const BatchShoe& shoe : shoes) {
        if (shoe.dealt < cut) play_by_engine(number, shoe.dealt, no_limit, totals);
        ++number;
    }
}

void ShoePlayer::play_by_engine(ShoeNumber number, std::size_t dealt, std::int64_t rounds, Totals& totals) {
    apply(state_, Event{.kind = Kind::reshuffle, .shoe = number});
    for (const Card card : std::span(*state_.shoe.order).first(dealt)) state_.unseen.shoe.remove(card.points());
    state_.shoe.dealt = dealt;
    while (totals.rounds < rounds && !needs_new_shoe(state_)) {
        const PlayerView before = player_view(state_);
        totals.add(play_round(before), strategy_.counts() ? std::optional(strategy_.count(before)) : std::nullopt);
    }
}

RoundResult ShoePlayer::play_round(const PlayerView& before) {
    ++rounds_by_engine_;
    events_.clear();
    throw_if_refused(advance(state_, StartRound{.stakes = strategy_.stakes(before)}, events_));
    while (state_.table.open) advance_by_legal_action(state_, strategy_.choose(player_view(state_)), events_);
    return RoundResult::of(state_.table, strategy_.own_box());
}

/// Hands out blocks of shoes and adds their totals up in order, until the next block would go past the last round.
class BlockQueue {
public:
    BlockQueue(const Simulation& simulation, ShoeNumber block_size, const Watch& watch)
        : simulation_(simulation), watch_(watch), block_size_(block_size) {}

    std::optional<ShoeRange> take_block() {
        const std::scoped_lock lock(mutex_);
        if (full_ || block_from(next_to_play_).count <= 0) return std::nullopt;
        return block_from(std::exchange(next_to_play_, next_to_play_ + block_size_));
    }

    void hand_in(ShoeRange block, const Totals& totals) {
        const std::scoped_lock lock(mutex_);
        waiting_[block.first] = totals;
        while (!full_ && waiting_.contains(next_to_add_)) {
            const Totals next = waiting_.extract(next_to_add_).mapped();
            full_ = sum_.rounds + next.rounds >= simulation_.rounds;
            if (full_) break;
            sum_ += next;
            if (simulation_.on_block) simulation_.on_block(next);
            next_to_add_ += block_size_;
        }
        watch_.report("simulating", sum_.rounds, simulation_.rounds);
    }

    /// Once every thread has finished: the totals so far, and the block in which the last round falls, if one does.
    std::pair<Totals, std::optional<ShoeRange>> close() const {
        return {sum_, full_ ? std::optional(block_from(next_to_add_)) : std::nullopt};
    }

private:
    ShoeRange block_from(ShoeNumber first) const {
        return {first, std::min(block_size_, simulation_.first_shoe + simulation_.shoes - first)};
    }

    const Simulation& simulation_;
    const Watch& watch_;
    ShoeNumber block_size_;
    std::mutex mutex_;
    ShoeNumber next_to_play_ = simulation_.first_shoe;
    ShoeNumber next_to_add_ = simulation_.first_shoe;
    std::map<ShoeNumber, Totals> waiting_;
    Totals sum_;
    bool full_ = false;
};

/// Empty where only the engine will do.
FastTableMaker fastest_tables(const Rules& rules, const Strategy& strategy) {
    if (!strategy.plan() || rules.natural_pays.on_one_chip.hundredths % net_step.hundredths != 0) return {};
    if (rules.boxes == 1 && rules.max_hands == 1 && !strategy.counts()) return whole_round_tables(rules, strategy);
    return rules.opponent == Opponent::dealer ? hand_by_hand_tables(rules, strategy) : FastTableMaker();
}

/// A few milliseconds of work.
ShoeNumber shoes_in_a_block(const Rules& rules) {
    constexpr std::size_t cards = 500'000;
    return static_cast<ShoeNumber>(cards / (cut_position(rules) + 20) / ShoeBatch::size * ShoeBatch::size);
}

}  // namespace

Pace pace_of(const Rules& rules, const Strategy& strategy) {
    constexpr double for_a_shuffle = 2;
    const double for_the_engine = strategy.plan() ? 100 : 1500;  // without a plan, each choice is solved
    const ShoeNumber shoes = strategy.plan() ? 256 : 4;
    const FastTableMaker new_table = fastest_tables(rules, strategy);
    ShoePlayer player({.seed = "effort", .rules = rules}, strategy.clone(), new_table ? new_table() : nullptr);
    const auto rounds = static_cast<double>(player.play({1, shoes}).rounds);
    const double share_by_engine = static_cast<double>(player.rounds_by_engine()) / rounds;
    const auto shuffles = static_cast<double>(shoes);
    return {(rules.boxes + 1) / 2.0 * (1 + for_the_engine * share_by_engine) + for_a_shuffle * shuffles / rounds,
            rounds / shuffles};
}

Totals simulate(const Simulation& simulation, const Strategy& strategy, const Watch& watch) {
    validate(simulation.setup);
    if (simulation.setup.limits != Limits{}) throw Error("a simulation has no bankroll or table limits");
    const Rules& rules = simulation.setup.rules;
    const FastTableMaker new_table = fastest_tables(rules, strategy);
    const auto new_player = [&] {
        return ShoePlayer(simulation.setup, strategy.clone(), new_table ? new_table() : nullptr);
    };

    BlockQueue blocks(simulation, new_table ? shoes_in_a_block(rules) : 1, watch);
    Workers workers(static_cast<std::size_t>(simulation.threads));
    std::vector<std::future<void>> threads;
    threads.reserve(static_cast<std::size_t>(simulation.threads));
    for (int thread = 0; thread < simulation.threads; ++thread) {
        threads.push_back(workers.run([&] {
            ShoePlayer player = new_player();
            while (const auto block = blocks.take_block()) blocks.hand_in(*block, player.play(*block));
        }));
    }
    for (auto& thread : threads) thread.get();

    auto [totals, last_block] = blocks.close();
    if (last_block) totals += new_player().play_first_rounds(*last_block, simulation.rounds - totals.rounds);
    return totals;
}

}  // namespace blackjack
