#include "engine/analysis/simulation/simulation.hpp"

#include <future>
#include <map>
#include <mutex>
#include <utility>

#include "engine/analysis/simulation/shoe_player.hpp"
#include "engine/rules/decide.hpp"
#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

/// Hands out blocks of shoes and adds their totals up in order, until the next block would go past the last round.
class BlockQueue {
public:
    BlockQueue(const Simulation& simulation, ShoeNumber block_size)
        : simulation_(simulation), block_size_(block_size) {}

    std::optional<ShoeRange> take_block() {
        const std::scoped_lock lock(mutex_);
        if (full_) return std::nullopt;
        return ShoeRange{std::exchange(next_to_play_, next_to_play_ + block_size_), block_size_};
    }

    void hand_in(ShoeRange block, const Totals& totals) {
        const std::scoped_lock lock(mutex_);
        waiting_[block.first] = totals;
        while (!full_ && waiting_.contains(next_to_add_)) {
            const Totals next = waiting_.extract(next_to_add_).mapped();
            full_ = sum_.rounds + next.rounds >= simulation_.rounds;
            if (full_) break;
            sum_ += next;
            next_to_add_ += block_size_;
        }
        if (simulation_.progress) simulation_.progress(sum_.rounds);
    }

    /// Once every thread has finished: the totals so far, and the block in which the last round falls.
    std::pair<Totals, ShoeRange> close() const { return {sum_, {next_to_add_, block_size_}}; }

private:
    const Simulation& simulation_;
    ShoeNumber block_size_;
    std::mutex mutex_;
    ShoeNumber next_to_play_ = 1;
    ShoeNumber next_to_add_ = 1;
    std::map<ShoeNumber, Totals> waiting_;
    Totals sum_;
    bool full_ = false;
};

/// Empty where only the engine will do.
FastTableMaker fastest_tables(const Rules& rules, const Strategy& strategy) {
    if (!strategy.plan()) return {};
    if (rules.boxes == 1 && rules.max_hands == 1 && !strategy.counts()) return whole_round_tables(rules, strategy);
    return rules.opponent == Opponent::dealer ? hand_by_hand_tables(rules, strategy) : FastTableMaker();
}

/// A few milliseconds of work.
ShoeNumber shoes_in_a_block(const Rules& rules) {
    constexpr std::size_t cards = 500'000;
    return static_cast<ShoeNumber>(cards / (cut_position(rules) + 20) / ShoeBatch::size * ShoeBatch::size);
}

}  // namespace

Totals simulate(const Simulation& simulation, const Strategy& strategy) {
    validate(simulation.setup);
    const Rules& rules = simulation.setup.rules;
    const FastTableMaker new_table = fastest_tables(rules, strategy);
    const auto new_player = [&] {
        return ShoePlayer(simulation.setup, strategy.clone(), new_table ? new_table() : nullptr);
    };

    BlockQueue blocks(simulation, new_table ? shoes_in_a_block(rules) : 1);
    std::vector<std::future<void>> threads;
    threads.reserve(static_cast<std::size_t>(simulation.threads));
    for (int thread = 0; thread < simulation.threads; ++thread) {
        threads.push_back(std::async(std::launch::async, [&] {
            ShoePlayer player = new_player();
            while (const auto block = blocks.take_block()) blocks.hand_in(*block, player.play(*block));
        }));
    }
    for (auto& thread : threads) thread.get();

    auto [totals, last_block] = blocks.close();
    return totals += new_player().play_first_rounds(last_block, simulation.rounds - totals.rounds);
}

}  // namespace blackjack
