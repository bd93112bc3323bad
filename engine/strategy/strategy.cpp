#include "engine/analysis/charts/counting.hpp"

#include <algorithm>
#include <cmath>

#include <blackjack/text.hpp>

namespace blackjack {
namespace {

constexpr auto systems = std::to_array<CountSystem>({
    {"hi-lo", "Hi-Lo", {-1, 1, 1, 1, 1, 1, 0, 0, 0, -1}},
    {"ko", "KO", {-1, 1, 1, 1, 1, 1, 1, 0, 0, -1}, -4},
    {"hi-opt-1", "Hi-Opt I", {0, 0, 1, 1, 1, 1, 0, 0, 0, -1}},
    {"hi-opt-2", "Hi-Opt II", {0, 1, 1, 2, 2, 1, 1, 0, 0, -2}},
    {"omega-2", "Omega II", {0, 1, 1, 2, 2, 2, 1, 0, -1, -2}},
    {"zen", "Zen", {-1, 1, 1, 2, 2, 2, 1, 0, 0, -2}},
    {"halves", "Halves", {-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1}},
});

}  // namespace

CardCounts unseen_cards(const PlayerView& view) {
    CardCounts unseen = view.unseen.shoe;
    // A hole card from before a refill is kept apart from the cards that came back.
    for (int points = ace_points; points <= ten_points && view.shoe_is_refilled; ++points)
        unseen.add(points, view.unseen.discards[points]);
    return unseen;
}

RunningCount Counting::running(int decks, const CardCounts& unseen) const {
    const CardCounts all = CardCounts::of_decks(decks);
    RunningCount sum = start;
    for (int points = ace_points; points <= ten_points; ++points)
        sum = sum + tag(points) * (all[points] - unseen[points]);
    return sum;
}

int Counting::count(const PlayerView& view) const {
    const CardCounts unseen = view.new_shoe_is_due ? CardCounts::of_decks(view.rules.decks) : unseen_cards(view);
    return count(running(view.rules.decks, unseen), unseen.size());
}

Counting CountSystem::for_decks(int decks) const {
    Counting counting{.start = running_count_of(start_for_each_further_deck * (decks - 1))};
    std::ranges::transform(tags, counting.tags.begin(), running_count_of);
    return counting;
}

std::span<const CountSystem> count_systems() { return systems; }

const CountSystem* count_system_named(std::string_view system_name) {
    const auto plain = [](std::string_view text) { return replace_all(as_identifier(text), "_", ""); };
    const auto* const found = std::ranges::find_if(systems, [&](const CountSystem& system) {
        return plain(system.name) == plain(system_name) || plain(system.title) == plain(system_name);
    });
    return found == systems.end() ? nullptr : found;
}

RunningCount running_count_of(double value) { return {static_cast<int>(std::lround(value * RunningCount::one))}; }

}  // namespace blackjack
