// ChaCha20 for eight nonces at once, one in each lane of a vector. Only the simulator uses it: it needs a few blocks of
// each of millions of streams, and OpenSSL takes longer to start a stream than to make those.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/dealing/crypto.hpp"

namespace blackjack {

enum class Instructions : std::uint8_t { portable, avx2, avx512 };

/// Those that this processor has, with the fastest last.
std::vector<Instructions> usable_instructions();

class ChaChaLanes {
public:
    static constexpr std::size_t lanes = 8;
    /// Its bytes are those of its words, the lowest first.
    using Block = std::array<std::uint32_t, 16>;
    using Blocks = std::array<Block, lanes>;

    explicit ChaChaLanes(const Digest& key, Instructions instructions = usable_instructions().back());

    /// The first blocks of the streams whose nonces are this number and the next seven: `blocks[block][lane]`.
    void fill(std::uint64_t first_nonce, std::span<Blocks> blocks) const { fill_(key_, first_nonce, blocks); }

    using Key = std::array<std::uint32_t, 8>;

private:
    Key key_{};
    void (*fill_)(const Key&, std::uint64_t, std::span<Blocks>);
};

}  // namespace blackjack
