// The games in play: starting them, judging moves, and committing those of many games at once.
#pragma once

#include <blackjack/recorder.hpp>

#include "server/feeds.hpp"

namespace blackjack::server {

struct DealerOptions {
    Copy copy = Copy::unknown;
    std::chrono::seconds longest_idle{300};
};

/// A game serves one request at a time, from its first check to its answer, so nothing changes under one that waits.
class Dealer {
public:
    struct Counts {
        std::size_t games_started = 0;
        std::size_t moves = 0;
        std::size_t commits = 0;
    };

    Dealer(Loop& loop, Journal& journal, Store& store, Feeds& feeds, HouseKey key, DealerOptions options);

    void start(const Asker& asker, Setup setup);
    void move(const Asker& asker, const Salt& id, MoveRequest request);

    const Counts& counts() const { return counts_; }
    std::size_t games_in_memory() const { return games_.size(); }

private:
    struct Game {
        std::optional<Recorder> recorder;
        Turns waiting;
        bool is_serving = false;
        Clock::time_point last_used;
    };
    struct Move {
        Asker asker;
        Salt id;
        MoveRequest request;
        Game* game;

        const Client& client() const { return asker->request().client; }
    };

    void serve(const Move& move);
    void examine(const Move& move);
    void open(const Move& move, GameId stored);
    void judge(const Move& move);
    std::optional<Refusal> stage(const Move& move, const Command& command);
    void begin_commit();
    void finish_commit();
    void answer(const Move& move, Response response);

    void keep(Game& game, Recorder recorder);
    void forget_idle_games();

    Loop& loop_;
    Journal& journal_;
    Store& store_;
    Feeds& feeds_;
    HouseKey key_;
    DealerOptions options_;
    Counts counts_;
    std::map<Salt, Game> games_;
    bool sweep_is_due_ = false;
    std::vector<Move> staged_;
    std::vector<Move> committing_;
    Workers writer_{1};
    std::optional<Commit> commit_;
    Helper opener_;
};

}  // namespace blackjack::server
