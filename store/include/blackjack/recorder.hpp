// Games in play: decide, commit, evolve.
#pragma once

#include <blackjack/database.hpp>
#include <blackjack/game.hpp>

namespace blackjack {

class SigningKey;

/// The private key with which a house runs fair games. Whoever has it can choose the cards of those games.
/// Cheap to copy, and threads may share one.
class HouseKey {
public:
    /// Writes a new Ed25519 key as PKCS#8 PEM that only its owner can read. Throws Error rather than replace a file.
    static HouseKey create(const std::filesystem::path& file);
    /// Throws Error unless the file holds such a key.
    static HouseKey read(const std::filesystem::path& file);

    /// Where a house keeps its key unless it names another file.
    static std::filesystem::path file_beside(std::filesystem::path database) {
        return database.replace_filename("house.pem");
    }

    /// For players, who must know it beforehand.
    PublicKey public_key() const;

    /// For the library's own use.
    const SigningKey& signer() const { return *key_; }

private:
    explicit HouseKey(SigningKey key);

    std::shared_ptr<const SigningKey> key_;
};

/// What a game needs next. One that is over needs nothing.
enum class Awaited : std::uint8_t { start, client_seed, bet, action, nothing };

/// Whether the operator vouches that no copy of a fair game has gone further. It counts only where there is no note.
enum class Copy : std::uint8_t { unknown, newest };

/// One game in play, for whatever drives it. It never waits for input and knows no screen: ask what it awaits, give it
/// a command, and get records or a refusal.
class GameInPlay {
public:
    virtual ~GameInPlay() = default;

    virtual Awaited awaits() const = 0;
    /// Why the game is over, if it is.
    virtual std::optional<Refusal> ending() const = 0;
    /// It may hold the cards to come: `player_view` gives what may be shown.
    virtual const State& state() const = 0;

    /// Commits the command and all that follows from it as one transaction. A refusal records nothing.
    virtual std::optional<Refusal> submit(const Command& command) = 0;
    /// It serves every later move of a fair game, until one names its own. A game with a `player` takes none.
    virtual std::optional<Refusal> give_client_seed(const std::string& seed) = 0;

    /// What the last commit wrote. Show nothing before it is here.
    virtual std::span<const Record> committed() const = 0;
    virtual const State& state_before_committed() const = 0;
    /// It is given by the first commit.
    virtual GameId game() const = 0;
    /// As of the last committed seal.
    virtual const Receipt& receipt() const = 0;
    virtual const Tally& tally() const = 0;
};

/// A game that is dealt here.
///
/// A write that fails throws Error and leaves it as it was after its last commit. If another writer has added to the
/// same game, or the file has been renamed or deleted, every write fails.
///
/// A fair game's moves are fixed in a note, in the user's state folder, before they are written. So after a write that
/// failed, resume the game: that makes them, and no other move is taken in their place.
class Recorder final : public GameInPlay {
public:
    /// A game that awaits its start. With a key it is a fair game, whose setup has no seed and is given its `house`
    /// here. From then on every commit to this `Database` is synced, because a lost move would use a known secret
    /// again.
    explicit Recorder(const Database& database, const std::optional<HouseKey>& key = std::nullopt);
    /// That, and `submit`. Throws Refused if the setup is.
    static Recorder start(const Database& database, const StartGame& command,
                          const std::optional<HouseKey>& key = std::nullopt);
    /// Throws Damage if the game's start or its last shoe does not verify, or is not what the key gives; and Error if
    /// the game is not this key's, or is or may be an old copy. It commits what is owed: moves that were fixed but not
    /// made, or the disclosure that ends a fair game of format 2.
    static Recorder resume(const Database& database, GameId game, const std::optional<HouseKey>& key = std::nullopt,
                           Copy copy = Copy::unknown);

    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder() override;

    /// These three include staged commands.
    Awaited awaits() const override;
    std::optional<Refusal> ending() const override;
    const State& state() const override;

    std::optional<Refusal> submit(const Command& command) override;
    /// `submit` in two steps, so that many commands can share a transaction. What is never committed is dropped.
    std::optional<Refusal> stage(const Command& command);
    void commit();
    std::optional<Refusal> give_client_seed(const std::string& seed) override;

    std::span<const Record> committed() const override;
    const State& state_before_committed() const override;
    GameId game() const override;
    const Receipt& receipt() const override;
    const Tally& tally() const override;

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
    void fix_moves() const;
    void write() const;
    void settle(bool is_written);

    std::vector<Recorder::Parts*> games_;
    std::future<void> written_;
};

}  // namespace blackjack
