// Plays a game into a database: decide, commit, evolve.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "blackjack/database.hpp"
#include "blackjack/game.hpp"

namespace blackjack {

/// A write that fails throws Error and leaves the recorder as it was after its last commit. If another writer has
/// added to the same game, or the file has been renamed or deleted, every write fails.
class Recorder {
public:
    /// Commits a new game. Throws Error if the setup is refused.
    static Recorder start(const Database& database, const StartGame& command);
    /// Throws Damage if the game's start or its last shoe does not verify.
    static Recorder resume(const Database& database, GameId game);

    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// Commits the command and all that follows from it as one transaction. A refusal records nothing.
    std::optional<Refusal> submit(const Command& command);

    /// `submit` in two steps, so that many commands can share a transaction. What is never committed is dropped.
    std::optional<Refusal> stage(const Command& command);
    void commit();

    /// What the last commit wrote.
    std::span<const Record> committed() const;
    /// Includes staged commands.
    const State& state() const;
    GameId game() const;
    /// As of the last committed seal.
    const Receipt& receipt() const;
    const Tally& tally() const;

private:
    struct Parts;
    explicit Recorder(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

}  // namespace blackjack
