// A file's games cut into pieces of work that threads can take side by side.
#pragma once

#include <blackjack/games.hpp>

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

    double share_before = 0;  ///< Of all the games, for showing progress.
};

/// Gives stretches of about this many events, in order.
void for_each_stretch(const GameFile& file, const std::vector<GameId>& games, Seq events,
                      const std::function<void(Stretch)>& take);

/// Reads through a connection of its own, so any thread may call it.
void for_each_round(const GameFile& file, const Stretch& stretch, const Watch& watch,
                    const std::function<void(GameId, const CheckedRound&)>& visit);

/// Gives each stretch to `work`, on every core, and its result to `take`, in order and on the caller's thread.

template <typename Work, typename Take>
void work_through(const GameFile& file, const std::vector<GameId>& games, Seq events, Work work, Take take) {
    InOrder<std::invoke_result_t<Work, Stretch>> running(take);
    for_each_stretch(file, games, events,
                     [&](Stretch stretch) { running.add([&work, own = std::move(stretch)] { return work(own); }); });
    running.finish();
}

}  // namespace blackjack
