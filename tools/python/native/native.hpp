// The libraries as `blackjack._native`. `_native.pyi` has each name's types, and the package gives them their manners.
// Amounts are in hundredths of a chip, and results are the JSON that the command prints.
#pragma once

#include <blackjack/odds.hpp>
#include <blackjack/work.hpp>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

namespace blackjack {

namespace py = pybind11;

void bind_analysis(py::module_& module);
void bind_episodes(py::module_& module);
void bind_game(py::module_& module);
void bind_policies(py::module_& module);
void bind_records(py::module_& module);
void bind_simulation(py::module_& module);

inline std::optional<Money> money_of(std::optional<std::int64_t> hundredths) {
    return hundredths ? std::optional(Money{*hundredths}) : std::nullopt;
}

inline std::optional<GameId> game_numbered(std::optional<std::int64_t> game) {
    return game ? std::optional(GameId{*game}) : std::nullopt;
}

/// The members of `blackjack.Observation`, in order.
inline std::array<int, 10> members_of(const Observation& seen, Opponent opponent) {
    const bool is_rival = opponent == Opponent::rival;
    const auto can = [&](Action action) { return int{seen.legal.contains(action)}; };
    return {seen.hand.value(),
            is_rival ? seen.opponent.value() : seen.opponent.hard(),
            int{seen.hand.soft()},
            can(Action::hit),
            can(Action::double_down),
            can(Action::split),
            can(Action::surrender),
            can(Action::insure),
            seen.cards,
            int{is_rival && seen.opponent.soft()}};
}

/// As an agent numbers them. The first two are as in Gymnasium's own blackjack.
inline constexpr std::array numbered_actions{Action::stand,     Action::hit,    Action::double_down, Action::split,
                                             Action::surrender, Action::insure, Action::decline};

/// One piece of long work, with Python's hold on it: Ctrl-C, and a function that is told of progress.
class Job {
public:
    explicit Job(py::object on_progress = py::none(), std::stop_source stop = {})
        : on_progress_(std::move(on_progress)), stop_(std::move(stop)) {}

    Watch watch();
    /// With the GIL. Throws whatever a signal's handler or the progress function raises.
    void attend();

    /// Does the work on another thread, without the GIL, because Python runs a signal's handler only on this one.
    template <typename Work>
    auto run(Work work) {
        auto result = std::async(std::launch::async, work, watch());
        wait_for([&] { return result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready; });
        return result.get();
    }

private:
    void wait_for(const std::function<bool()>& is_done_soon);

    py::object on_progress_;
    std::stop_source stop_;
    std::mutex mutex_;
    std::string doing_;
    double share_ = 0;
};

}  // namespace blackjack
