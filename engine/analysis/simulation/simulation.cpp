#include "engine/analysis/simulation/simulation.hpp"

#include <cmath>
#include <future>
#include <map>
#include <mutex>
#include <utility>

#include "engine/analysis/simulation/shoe_player.hpp"
#include "engine/rules/decide.hpp"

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

}  // namespace

void Totals::add(const RoundResult& result, std::int64_t times) {
    rounds += times;
    wins += result.net > Money{} ? times : 0;
    losses += result.net < Money{} ? times : 0;
    pushes += result.net == Money{} ? times : 0;
    player_busts += result.player_bust ? times : 0;
    dealer_busts += result.dealer_bust ? times : 0;
    staked += result.stake * times;
    net += result.net * times;
    squared_net += result.net.hundredths * result.net.hundredths * times;
}

Totals& Totals::operator+=(const Totals& other) {
    rounds += other.rounds;
    wins += other.wins;
    losses += other.losses;
    pushes += other.pushes;
    player_busts += other.player_busts;
    dealer_busts += other.dealer_busts;
    staked += other.staked;
    net += other.net;
    squared_net += other.squared_net;
    return *this;
}

double Totals::value() const { return rounds == 0 ? 0 : in_chips(net) / in_chips(staked); }

double Totals::standard_error() const {
    if (rounds < 2) return 0;
    const auto count = static_cast<double>(rounds);
    const double mean_square = in_chips(Money{squared_net}) / static_cast<double>(one_chip.hundredths) / count;
    const double mean = in_chips(net) / count;
    return std::sqrt(std::max(0.0, mean_square - mean * mean) / (count - 1)) * count / in_chips(staked);
}

Totals simulate(const Simulation& simulation, const Strategy& strategy) {
    validate(simulation.setup);
    std::optional<RoundMachine> machine;
    if (strategy.chart() && simulation.setup.rules.boxes == 1)
        machine.emplace(simulation.setup.rules, *strategy.chart());
    const auto new_player = [&] {
        return ShoePlayer(simulation.setup, strategy.clone(), machine ? &*machine : nullptr);
    };

    BlockQueue blocks(simulation, machine ? 512 : 1);  // about a millisecond of work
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
