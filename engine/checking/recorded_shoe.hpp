// One shoe of a fair game, as its record has it: by a secret that proves itself, or else by the cards shown.
#pragma once

#include <map>
#include <span>

#include "engine/dealing/dealing.hpp"

namespace blackjack {

/// A secret that is known to lead to the game's commitment.
struct ProvedSecret {
    ShoeNumber shoe = 0;
    ShoeSecret secret{};
};

class RecordedShoe final : public CardSource {
public:
    /// `events` run from the shoe's shuffle to its `disclose`, if it has one. `earlier` may be the commitment itself.
    RecordedShoe(std::span<const Event> events, int decks, const ProvedSecret& earlier, bool another_follows);

    const std::optional<ProvedSecret>& proof() const { return proof_; }

    std::optional<ShoeSecret> secret(ShoeNumber shoe) const override;
    std::vector<Card> shown_after(const Event& shuffle) const override;
    std::optional<Card> revealed_after(const Event& deal) const override;
    std::string objection_to(const Event& event) const override;
    std::string_view failure() const override { return failure_; }

private:
    void try_secret(ShoeNumber shoe, const Event& disclose, const ProvedSecret& earlier);
    void note_hole_cards(std::span<const Event> events);
    void note_shown_cards(std::span<const Event> events);
    void count_copies(std::span<const Event> events, int decks);

    std::optional<ProvedSecret> proof_;
    std::string_view failure_;
    std::map<Seq, Card> hole_cards_;                ///< By their deal.
    std::map<Seq, std::vector<Card>> shown_cards_;  ///< By their shuffle or refill.
    std::map<Seq, std::string> objections_;
};

}  // namespace blackjack
