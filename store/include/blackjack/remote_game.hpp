// The side of a player who trusts no house: it signs each move once, and checks each answer before anybody sees it.
#pragma once

#include <blackjack/recorder.hpp>
#include <blackjack/table_api.hpp>

namespace blackjack {

struct HouseAnswer {
    int status = 0;
    std::string body{};

    /// Why it is a refusal, in the house's own words if it gives any, made safe to show.
    std::string reason() const;
};

/// The way to a table server.
class HouseLine {
public:
    virtual ~HouseLine() = default;

    /// In one spelling, since the house's key is remembered under it.
    virtual const std::string& url() const = 0;
    /// Both send the same request until it has an answer that is not `busy`, and throw Error when they give up.
    virtual HouseAnswer get(const std::string& path) = 0;
    virtual HouseAnswer post(const std::string& path, const std::string& json) = 0;
};

/// The house has said something false. The message says what, and where the evidence is.
class FalseHouse : public Error {
public:
    using Error::Error;
};

/// Throws FalseHouse if the house has another key than the one given or, without one, than it had at an earlier game.
HouseOffer ask_for_tables(HouseLine& line, const std::optional<PublicKey>& house);

/// The URL at which this user started the game, if they did.
std::optional<std::string> url_of_game(const Setup& setup);

/// A game that a server deals, with a copy in `database`. The player's key and last signature are kept in the user's
/// state folder, and locked for as long as this lives.
///
/// Whatever asks the house may throw FalseHouse, after it has written the evidence to a file whose name begins as
/// `evidence` does. After any failure a move that was signed stays signed: resume the game, which sends it again.
class RemoteGame final : public GameInPlay {
public:
    struct Places {
        std::shared_ptr<HouseLine> line;
        Database database;
        std::filesystem::path evidence;
    };

    /// It remembers the house's key for that URL.
    static RemoteGame start(Places places, const PublicKey& house, const TableOffer& table, const std::string& label);
    /// Checks the whole copy, and holds the house's log to it. It commits the moves that the copy lacks.
    static RemoteGame resume(Places places, GameId game);

    RemoteGame(RemoteGame&& other) noexcept;
    RemoteGame& operator=(RemoteGame&& other) noexcept;
    ~RemoteGame() override;

    Awaited awaits() const override;
    std::optional<Refusal> ending() const override;
    const State& state() const override;
    std::optional<Refusal> submit(const Command& command) override;
    std::optional<Refusal> give_client_seed(const std::string& seed) override;
    std::span<const Record> committed() const override;
    const State& state_before_committed() const override;
    GameId game() const override;
    const Receipt& receipt() const override;
    const Tally& tally() const override;

private:
    struct Parts;
    explicit RemoteGame(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace blackjack
