// A file's games cut into pieces of work that threads can take side by side.
#pragma once

#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <utility>
#include <vector>

#include "store/rounds/game_file.hpp"

namespace blackjack {

/// Many short games whole, or the rounds of one long game that begin in a range of its events.
struct Stretch {
    struct Part {
        Game game;
        Seq first;
        Seq last;
    };

    std::vector<std::pair<GameId, Seq>> games{};  ///< Each with its last event.
    std::optional<Part> part{};

    /// Roughly, for showing progress: a damaged game can claim any length.
    double events() const;
};

/// Gives stretches of about this many events, in order, for as long as `take` gives true.
void for_each_stretch(const GameFile& file, const std::vector<GameId>& games, Seq events,
                      const std::function<bool(Stretch)>& take);

/// Reads through a connection of its own, so any thread may call it.
void for_each_round(const GameFile& file, const Stretch& stretch,
                    const std::function<void(GameId, const CheckedRound&)>& visit);

std::size_t reading_threads();

/// Gives each stretch to `work`, on every core, and its result to `take`, in order and on the caller's thread.
/// It stops early if `take` gives false.
template <typename Work, typename Take>
void work_through(const GameFile& file, const std::vector<GameId>& games, Seq events, Work work, Take take) {
    std::deque<std::future<std::invoke_result_t<Work, Stretch>>> running;
    bool wanted = true;
    const auto take_until = [&](std::size_t still_running) {
        for (; wanted && running.size() > still_running; running.pop_front()) wanted = take(running.front().get());
        return wanted;
    };
    for_each_stretch(file, games, events, [&](Stretch stretch) {
        running.push_back(std::async(std::launch::async, work, std::move(stretch)));
        return take_until(reading_threads());
    });
    take_until(0);
}

}  // namespace blackjack
