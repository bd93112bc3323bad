#include "inspector/model/workspace/sitting.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/decide.hpp"
#include "store/system/environment.hpp"

namespace blackjack::inspector {

Sitting::Sitting(Recorder recorder) : recorder_(std::move(recorder)) {
    for (const BoxView box : recorder_.state().table.staked_boxes()) bet_ = std::max(bet_, box.stake);
}

Sitting::~Sitting() {
    try {
        disclose();
    } catch (const std::exception&) {  // NOLINT(*-empty-catch): resuming the game discloses it later
    }
}

void Sitting::change_bet(int direction) {
    if (!recorder_.state().rules().betting) return;
    constexpr auto steps = std::to_array<std::int64_t>({1, 2, 5, 10, 25, 50, 100, 500, 1000});
    const std::int64_t chips = bet_.hundredths / one_chip.hundredths;
    const auto place = direction > 0 ? std::ranges::upper_bound(steps, chips) - steps.begin()
                                     : std::ranges::lower_bound(steps, chips) - steps.begin() - 1;
    if (place >= 0 && place < std::ssize(steps)) bet_ = one_chip * steps[static_cast<std::size_t>(place)];
}

void Sitting::deal() { record(StartRound{bet_, now()}); }

void Sitting::record(const Command& command) {
    if (const auto refusal = recorder_.submit(command)) throw Error(refusal->reason);
    shows_hint_ = false;
}

void Sitting::disclose() {
    if (may_disclose(recorder_.state())) recorder_.disclose();
}

std::string Sitting::leave() {
    disclose();
    const State& state = recorder_.state();
    return fmt::format("{}Receipt: {}",
                       state.table.open ? fmt::format("Round {} is still open: Ctrl+R resumes it. ", state.round) : "",
                       signed_receipt_text(recorder_.receipt()));
}

}  // namespace blackjack::inspector
