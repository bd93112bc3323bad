// Games in play: decide, commit, evolve.
#pragma once

#include <blackjack/database.hpp>
#include <blackjack/game.hpp>

namespace blackjack {

class SigningKey;

/// The private key with which a house runs fair games. Whoever has it knows every card of those games.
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

/// What a game needs next.
enum class Awaited : std::uint8_t { start, client_seed, bet, action };

/// One game in play, for whatever drives it. It never waits for input and knows no screen: ask what it awaits, give it
/// a command, and get records or a refusal.
///
/// A write that fails throws Error and leaves it as it was after its last commit. If another writer has added to the
/// same game, or the file has been renamed or deleted, every write fails.
class Recorder {
public:
    /// A game that awaits its start. With a key it is a fair game, whose setup has no seed and is given its `house`
    /// here. From then on every commit to this `Database` is synced, because a lost disclosure would deal a known shoe.
    explicit Recorder(const Database& database, const std::optional<HouseKey>& key = std::nullopt);
    /// That, and `submit`. Throws Refused if the setup is.
    static Recorder start(const Database& database, const StartGame& command,
                          const std::optional<HouseKey>& key = std::nullopt);
    /// Throws Damage if the game's start or its last shoe does not verify, or has cards that the key does not give; and
    /// Error if the game is not this key's.
    static Recorder resume(const Database& database, GameId game, const std::optional<HouseKey>& key = std::nullopt);

    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// These two include staged commands. The state holds the cards to come: `player_view` gives what may be shown.
    Awaited awaits() const;
    const State& state() const;

    /// Commits the command and all that follows from it as one transaction. A refusal records nothing.
    std::optional<Refusal> submit(const Command& command);
    /// `submit` in two steps, so that many commands can share a transaction. What is never committed is dropped.
    std::optional<Refusal> stage(const Command& command);
    void commit();
    /// It serves every later round of a fair game that names none of its own, from the next shoe on.
    std::optional<Refusal> give_client_seed(const std::string& seed);

    /// What the last commit wrote. Show nothing before it is here.
    std::span<const Record> committed() const;
    /// It is given by the first commit.
    GameId game() const;
    /// As of the last committed seal.
    const Receipt& receipt() const;
    const Tally& tally() const;

private:
    friend class Commit;
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

/// One transaction for all that some games of one `Database` have staged: all of it is recorded, or none. The games
/// must outlive it. They may stage more meanwhile, but join no other commit until it has finished.
class Commit {
public:
    explicit Commit(const std::vector<Recorder*>& games);
    Commit(const Commit&) = delete;
    Commit& operator=(const Commit&) = delete;
    /// One that was never finished is waited for if it has begun, and otherwise dropped like one that failed.
    ~Commit();

    /// Has another thread write it, which first leaves other writers a turn after the last commit.
    void begin(Workers& workers);
    /// Writes it, or waits for that. If it fails, whatever the games have staged since is dropped too.
    void finish();

private:
    void write() const;
    void settle(bool is_written);

    std::vector<Recorder::Parts*> games_;
    std::future<void> written_;
};

}  // namespace blackjack
