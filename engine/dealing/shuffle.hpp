// The `chacha20-fy16` shuffle. docs/format.md describes it byte for byte; stored games depend on every detail.
#pragma once

#include <utility>

#include "engine/dealing/crypto.hpp"

namespace blackjack {

/// As `game_start` names it.
inline std::string_view shuffle_name(const Setup& setup) {
    return setup.is_dealt(Dealt::by_move) ? "chacha20-draw16" : "chacha20-fy16";
}

enum class Shuffle : std::uint8_t { new_shoe, refill };

inline Digest shuffle_key(std::string_view seed) { return sha256(seed); }

inline constexpr std::uint32_t shuffle_word_range = 65536;

/// A few words pick nothing from a list of this length, which removes all bias.
[[gnu::always_inline]] inline bool is_rejected(std::uint32_t word, std::uint32_t length) {
    const std::uint32_t remainder = word * length % shuffle_word_range;
    return remainder < length && remainder < shuffle_word_range % length;  // the first test spares the division
}

/// The place that any other word picks.
constexpr std::uint32_t place_picked(std::uint32_t word, std::uint32_t length) {
    return word * length / shuffle_word_range;
}

/// One step of the shuffle. Unless it is rejected, the word picks the card to go on top, and `unplaced` is left holding
/// the rest.
template <typename Item>
[[gnu::always_inline]] inline void place_top_card(std::span<Item>& unplaced, std::uint32_t word) {
    const auto left = static_cast<std::uint32_t>(unplaced.size());
    if (is_rejected(word, left)) [[unlikely]]
        return;
    std::swap(unplaced.front(), unplaced[place_picked(word, left)]);
    unplaced = unplaced.subspan(1);
}

/// The keystream of one seed, which can be started afresh for any shoe.
class Keystream {
public:
    explicit Keystream(std::string_view seed) : cipher_(shuffle_key(seed)) {}

    void restart(ShoeNumber shoe, Shuffle purpose);
    /// The next bytes: about enough for this many cards, and valid until the next call.
    std::span<const unsigned char> read(std::size_t cards);

private:
    ChaCha20 cipher_;
    std::array<unsigned char, ChaCha20::most_at_once> bytes_{};  // enough for eight decks
};

/// The word at this place in the stream of nonce 0.
std::uint32_t word_of_stream(std::string_view seed, std::size_t place);

/// From the top down, with the words that come next in the keystream.
void shuffle_cards(std::span<Card> cards, Keystream& keystream);

/// Shoe `number` of a game, top card first.
std::vector<Card> shoe_order(const Setup& setup, ShoeNumber number);

/// What replaces shoe `number` when it runs out with these cards on the table.
std::vector<Card> refill_order(const Setup& setup, ShoeNumber number, std::span<const Card> on_table);

}  // namespace blackjack
