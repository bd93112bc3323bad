// The `chacha20-fy16` shuffle. docs/format.md describes it byte for byte; stored games depend on every detail.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "blackjack/event.hpp"

struct evp_cipher_ctx_st;

namespace blackjack {

inline constexpr std::string_view shuffle_name = "chacha20-fy16";

enum class Shuffle : std::uint8_t { new_shoe, refill };

/// Shuffles any shoe of one seed. Each order depends only on the seed and the shoe's number.
class Shuffler {
public:
    explicit Shuffler(std::string_view seed);

    void shuffle(std::span<Card> cards, ShoeNumber shoe, Shuffle purpose);

private:
    void restart_keystream(ShoeNumber shoe, Shuffle purpose);
    void read_keystream(std::span<unsigned char> bytes);

    std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> cipher_;
};

/// Deck by deck, suits SHDC, ranks A to K.
std::vector<Card> ordered_cards(int decks);

/// The cards that the patterns name, each the first match among those left. Throws Error if the shoe has too few.
std::vector<Card> pick_cards(std::span<const CardPattern> patterns, int decks);

/// Shoe `number` of a game, top card first.
std::vector<Card> shoe_order(const Setup& setup, ShoeNumber number);

/// What replaces shoe `number` when it runs out with these cards on the table.
std::vector<Card> refill_order(const Setup& setup, ShoeNumber number, std::span<const Card> on_table);

}  // namespace blackjack
