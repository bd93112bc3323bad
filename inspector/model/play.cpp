#include "model/play.hpp"

#include <blackjack/system.hpp>

namespace blackjack::inspector {

Play::Play(Recorder recorder) : game_(std::move(recorder)) {
    const State& state = game_.state();
    for (const TableBox& box : state.table.boxes) {
        if (state.setup->is_players(box.number)) wanted_bet_ = std::max(wanted_bet_, box.stake);
    }
    if (state.setup->own_box) neighbours_ = best_chart(state.rules());
    if (game_.awaits() == Awaited::client_seed) game_.give_client_seed(random_seed());
    play_other_boxes();
}

std::vector<Money> Play::stakes() const {
    const State& state = game_.state();
    return cut_to_limits(state, stakes_for(state.rules(), wanted_bet_, state.setup->own_box));
}

Money Play::bet() const { return stakes()[static_cast<std::size_t>(game_.state().setup->own_box.value_or(1) - 1)]; }

void Play::change_bet(int direction) {
    if (!game_.state().rules().betting) return;
    constexpr auto steps =
        std::to_array<std::int64_t>({1, 2, 5, 10, 25, 50, 100, 500, 1000, 5000, 10'000, 100'000, largest_bet_in_chips});
    const std::int64_t chips = bet().hundredths / one_chip.hundredths;
    const auto place = direction > 0 ? std::ranges::upper_bound(steps, chips) - steps.begin()
                                     : std::ranges::lower_bound(steps, chips) - steps.begin() - 1;
    if (place >= 0 && place < std::ssize(steps)) wanted_bet_ = one_chip * steps[static_cast<std::size_t>(place)];
    wanted_bet_ = std::max(bet(), one_chip);
}

void Play::deal() { record(StartRound{stakes(), now()}); }

void Play::record(const Command& command) {
    throw_if_refused(game_.submit(command));
    shows_hint = false;
    play_other_boxes();
}

void Play::play_other_boxes() {
    while (neighbours_ && game_.awaits() == Awaited::action) {
        const PlayerView view = player_view(game_.state());
        if (view.box == game_.state().setup->own_box) return;
        throw_if_refused(game_.submit(neighbours_->choose(view)));
    }
}

}  // namespace blackjack::inspector
