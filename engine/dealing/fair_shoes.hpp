// Format 2's fair games: each shoe is shuffled from a secret and the client seed, and the secret is disclosed at its
// end. They are read, and their house finishes the shoe in use, but no new shoe is dealt.
#pragma once

#include <map>

#include "engine/dealing/dealing.hpp"
#include "engine/dealing/secrets.hpp"

namespace blackjack {

/// By itself it has no secret, and so knows no card that it is not told.
class FairShoes : public Dealing {
public:
    void complete(const State& state, Event& next) const final;
    void follow(State& state, const Event& event) const final;
    std::optional<Refusal> refusal_of(const State& state, const Event& wanted) const final;
    std::optional<Refusal> refusal_to_deal(const State& state, const Event& wanted) const final;
    std::optional<Refusal> ending(const State& state) const final;
    std::optional<Event> due_event(const State& state) const final;

    virtual std::optional<HouseSecret> secret(ShoeNumber /*shoe*/) const { return {}; }

private:
    /// What a record later shows this face-down card to be.
    virtual std::optional<Card> revealed_after(const Event& /*deal*/) const { return {}; }
    /// Of a shoe whose secret is not known.
    virtual Proof lack_of_proof() const { return Proof::not_yet; }
};

/// A secret that is known to lead to the game's commitment.
struct ProvedSecret {
    ShoeNumber shoe = 0;
    HouseSecret secret{};
};

/// The shoe in use, as its house knows it.
class LastShoe final : public FairShoes {
public:
    explicit LastShoe(const ProvedSecret& known) : known_(known) {}

    std::optional<HouseSecret> secret(ShoeNumber shoe) const override {
        return shoe == known_.shoe ? std::optional(known_.secret) : std::nullopt;
    }

private:
    ProvedSecret known_;
};

/// One shoe as a record has it: by a secret that proves itself, or else by the cards shown.
class RecordedShoe final : public FairShoes {
public:
    /// `events` run from the shoe's shuffle to its `disclose`, if it has one. `earlier` may be the commitment itself.
    RecordedShoe(std::span<const Event> events, int decks, const ProvedSecret& earlier, bool another_follows);

    const std::optional<ProvedSecret>& proof() const { return proof_; }
    std::optional<HouseSecret> secret(ShoeNumber shoe) const override;
    std::optional<Fault> objection_to(const Event& event) const override;

private:
    std::optional<Card> revealed_after(const Event& deal) const override;
    Proof lack_of_proof() const override { return lack_of_proof_; }
    void try_secret(ShoeNumber shoe, const Event& disclose, const ProvedSecret& earlier);
    void note_hole_cards(std::span<const Event> events);
    void count_copies(std::span<const Event> events, int decks);

    std::optional<ProvedSecret> proof_;
    Proof lack_of_proof_ = Proof::not_yet;
    std::map<Seq, Card> hole_cards_;  ///< By their deal.
    std::map<Seq, Fault> objections_;
};

}  // namespace blackjack
