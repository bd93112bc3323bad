// The server's database, and whether it is fit to be written.
#pragma once

#include <blackjack/served_games.hpp>

#include "server/journal.hpp"

namespace blackjack::server {

class Store {
public:
    Store(Loop& loop, Journal& journal, std::filesystem::path file, Database to_write, const Watch& watch);

    const Database& to_write() const { return to_write_; }

    /// Calls `work` with the games on a thread that no commit holds up, and `then` as `Helper` does.
    template <typename Work, typename Then>
    void read(const Client& client, Work work, Then then) {
        reader_.run(client, [this, work = std::move(work)] { return work(games_); }, std::move(then));
    }

    std::uintmax_t free_bytes() const;
    /// A refusal if the disk is so full that what is left must be kept for rounds that are open.
    std::optional<Response> lack_of_room();
    /// That, or a refusal if the last write failed.
    std::optional<Response> trouble();

    /// Each tells the operator the cause, and gives the answer for a client, who is told no file's name.
    Response failed_to_read(const Error& cause);
    Response failed_to_write(const Error& cause);
    void has_written() { last_write_failed_ = false; }

private:
    Journal& journal_;
    std::filesystem::path file_;
    Database to_write_;
    ServedGames games_;
    bool last_write_failed_ = false;
    Helper reader_;
};

inline Response no_such_game() { return refusal(Problem::not_found, "there is no such game"); }

}  // namespace blackjack::server
