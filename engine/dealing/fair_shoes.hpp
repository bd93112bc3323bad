// A fair game's secrets. Each is the hash of the next, so disclosing one proves it and gives away none to come.
#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "engine/dealing/dealing.hpp"
#include "engine/dealing/crypto.hpp"
#include <map>
#include <span>

namespace blackjack {

inline constexpr ShoeNumber last_fair_shoe = 65'536;

/// The secret of the shoe that came this many before. That of shoe 0 is the commitment.
ShoeSecret earlier_secret(ShoeSecret secret, ShoeNumber shoes_back);

/// The seed from which a shoe is shuffled.
std::string shoe_seed(const ShoeSecret& secret, std::string_view client_seed);

/// All the secrets of one game, as its house has them.
class SecretChain final : public CardSource {
public:
    SecretChain(const SigningKey& key, const Salt& salt);

    std::optional<ShoeSecret> secret(ShoeNumber shoe) const override;
    const ShoeSecret& commitment() const { return kept_.front(); }

private:
    static constexpr ShoeNumber stride = 128;  // a server may hold thousands of games, and a whole chain is 2 MB

    std::vector<ShoeSecret> kept_;  ///< Of every shoe whose number `stride` divides.
};

// One shoe of a fair game, as its record has it: by a secret that proves itself, or else by the cards shown.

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
