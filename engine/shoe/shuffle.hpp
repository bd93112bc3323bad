// The `chacha20-fy16` shuffle. docs/format.md describes it byte for byte; stored games depend on every detail.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "blackjack/event.hpp"
#include "engine/shoe/crypto.hpp"

namespace blackjack {

inline constexpr std::string_view shuffle_name = "chacha20-fy16";

enum class Shuffle : std::uint8_t { new_shoe, refill };

/// The keystream of one seed, which can be started afresh for any shoe.
class Keystream {
public:
    explicit Keystream(std::string_view seed) : cipher_(sha256(seed)) {}

    void restart(ShoeNumber shoe, Shuffle purpose);
    /// The next bytes: about enough for this many cards, and valid until the next call.
    std::span<const unsigned char> read(std::size_t cards);

private:
    ChaCha20 cipher_;
    std::array<unsigned char, ChaCha20::most_at_once> bytes_{};  // enough for eight decks
};

/// Shuffles from the top down, so a card can be played as soon as it is placed and the bottom need never be shuffled.
class Shuffler {
public:
    Shuffler(std::span<Card> cards, Keystream& keystream) : unplaced_(cards), keystream_(&keystream) {}

    /// Places the next card and returns it. There must be one.
    Card place() {
        constexpr std::uint32_t word_range = 65536;
        const auto left = static_cast<std::uint32_t>(unplaced_.size());
        std::uint32_t scaled = next_word() * left;
        // Rejecting these few words removes all bias. The first test only spares the division.
        while (scaled % word_range < left && scaled % word_range < word_range % left) [[unlikely]] {
            scaled = next_word() * left;
        }
        const Card card = std::exchange(unplaced_[scaled / word_range], unplaced_.front());
        unplaced_.front() = card;
        unplaced_ = unplaced_.subspan(1);
        return card;
    }

    void place_all() {
        while (!unplaced_.empty()) place();
    }

private:
    std::uint32_t next_word() {
        if (bytes_.empty()) [[unlikely]]
            bytes_ = keystream_->read(unplaced_.size());
        const std::uint32_t word = bytes_[0] | static_cast<std::uint32_t>(bytes_[1]) << 8U;
        bytes_ = bytes_.subspan(2);
        return word;
    }

    std::span<Card> unplaced_;
    std::span<const unsigned char> bytes_;
    Keystream* keystream_;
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
