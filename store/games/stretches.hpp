// A file's games cut into pieces of work that threads can take side by side.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <blackjack/games.hpp>
#include <blackjack/system.hpp>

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

/// Gives each stretch to `work`, on every core, and its result to `take`, in order and on the caller's thread.
/// It stops early if `take` gives false.
template <typename Work, typename Take>
void work_through(const GameFile& file, const std::vector<GameId>& games, Seq events, Work work, Take take) {
    InOrder<std::invoke_result_t<Work, Stretch>> running(take);
    for_each_stretch(file, games, events, [&](Stretch stretch) { return running.add(work, std::move(stretch)); });
    running.finish();
}

}  // namespace blackjack
