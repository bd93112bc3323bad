#pragma once

#include <filesystem>
#include <memory>
#include "blackjack/house.hpp"
#include <optional>
#include <span>
#include "blackjack/database.hpp"
#include "blackjack/game.hpp"
#include "blackjack/house_key.hpp"
#include "blackjack/recorder.hpp"

namespace blackjack {

// The private key with which a house runs fair games. Whoever has it knows every card of those games.

class SigningKey;

/// Cheap to copy, and threads may share one.
class HouseKey {
public:
    /// Writes a new Ed25519 key as PKCS#8 PEM that only its owner can read. Throws Error rather than replace a file.
    static HouseKey create(const std::filesystem::path& file);
    /// Throws Error unless the file holds such a key.
    static HouseKey read(const std::filesystem::path& file);

    /// For players, who must know it beforehand.
    PublicKey public_key() const;

    /// For the library's own use.
    const SigningKey& signer() const { return *key_; }

private:
    explicit HouseKey(SigningKey key);

    std::shared_ptr<const SigningKey> key_;
};

// Plays a game into a database: decide, commit, evolve.

/// A write that fails throws Error and leaves the recorder as it was after its last commit. If another writer has
/// added to the same game, or the file has been renamed or deleted, every write fails.
class Recorder {
public:
    /// Commits a new game. Throws Error if the setup is refused.
    static Recorder start(const Database& database, const StartGame& command);
    /// Throws Damage if the game's start or its last shoe does not verify.
    static Recorder resume(const Database& database, GameId game);

    /// The same for a fair game, whose setup has no seed: its `house` is filled in here. From then on every commit to
    /// this `Database` is synced to disk, because a lost disclosure would deal a known shoe again.
    static Recorder start_fair(const Database& database, const HouseKey& key, StartGame command);
    /// Throws Error if the game is not this key's, and Damage if its last shoe has cards that the key does not give.
    static Recorder resume_fair(const Database& database, const HouseKey& key, GameId game);

    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// Commits the command and all that follows from it as one transaction. A refusal records nothing.
    std::optional<Refusal> submit(const Command& command);

    /// `submit` in two steps, so that many commands can share a transaction. What is never committed is dropped.
    std::optional<Refusal> stage(const Command& command);
    void commit();

    /// `commit` in two steps, between which another thread writes and more can be staged. It leaves other writers a
    /// turn after the last commit. Any later commit finishes it first.
    void begin_commit();
    /// Says whether one had been begun. If that failed, all that has been staged since is dropped too.
    bool finish_commit();

    /// Ends a fair game's shoe early and commits its secret, so that a player can leave with proof of every card. It is
    /// refused inside a round, and if there is nothing to disclose.
    std::optional<Refusal> disclose();

    /// What the last commit wrote.
    std::span<const Record> committed() const;
    /// Includes staged commands. It holds the cards to come: `player_view` gives what may be shown.
    const State& state() const;
    GameId game() const;
    /// As of the last committed seal.
    const Receipt& receipt() const;
    const Tally& tally() const;

private:
    struct Parts;
    explicit Recorder(std::unique_ptr<Parts> parts);
    void begin(const StartGame& command);

    std::unique_ptr<Parts> parts_;
};

// What the recorder offers beyond its public header.

/// Throws Error, saying where things stand, if the file has been renamed or deleted. Every commit asks that too; this
/// is for the time since the last.
void require_in_place(const Database& database);

/// The last call for a database that was opened to write. Throws Error if the file alone does not hold everything,
/// unless another writer is still there to see to that.
void finish_writing(const Database& database);

}  // namespace blackjack
