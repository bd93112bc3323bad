// Fair games in which there is no order of cards to know. Each card is drawn when it is needed, from the move's secret
// and client seed, which are then published. docs/format.md describes it byte for byte.
#pragma once

#include "engine/dealing/dealing.hpp"
#include "engine/dealing/secrets.hpp"

namespace blackjack {

/// No round starts after these, which leaves secrets enough for the longest round.
inline constexpr MoveNumber most_moves = 64'000;

/// By itself it has no secret, and draws with those that the events bring. The store holds them to the commitment.
class MoveDealing : public Dealing {
public:
    void complete(const State& state, Event& next) const final;
    void follow(State& state, const Event& event) const final;
    std::optional<Refusal> refusal_of(const State& state, const Event& wanted) const final;
    std::optional<Refusal> refusal_to_deal(const State& state, const Event& wanted) const final;
    std::optional<Refusal> ending(const State& state) const final;
    std::optional<Fault> objection_to(const Event& event) const final;

private:
    /// Asked by itself, since making a secret takes up to 255 hashes.
    virtual bool has_secret(MoveNumber /*move*/) const { return false; }
    virtual std::optional<HouseSecret> secret(MoveNumber /*move*/) const { return {}; }
    /// All the chance that there is: a place in a list of this length, from the move's next words.
    virtual std::size_t pick(Draws& draws, std::string_view client_seed, std::size_t length) const;

    void begin_move(const State& state, const Event& start, Draws& draws) const;
    /// With `up`, it leaves out the cards that would make a natural with that. Only a damaged record can leave none.
    std::optional<Card> draw(Draws& draws, std::string_view client_seed, std::optional<Card> up = std::nullopt) const;
};

/// As the house deals them.
class HouseDealing final : public MoveDealing {
public:
    explicit HouseDealing(SecretChain secrets) : secrets_(std::move(secrets)) {}

private:
    bool has_secret(MoveNumber move) const override { return move <= last_secret; }
    std::optional<HouseSecret> secret(MoveNumber move) const override { return secrets_.secret(move); }

    SecretChain secrets_;
};

/// For a move that was never made. It says nothing of the real secret.
HouseSecret made_up_secret(const Draws& draws);

}  // namespace blackjack
