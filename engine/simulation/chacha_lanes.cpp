// The block function of RFC 8439, written once over the compiler's vectors and compiled for each kind of processor.
#include <cstring>

#include "engine/simulation/shoe_batch.hpp"

namespace blackjack {
namespace {

using Key = ChaChaLanes::Key;
using Blocks = ChaChaLanes::Blocks;
using Lanes = std::uint32_t __attribute__((vector_size(ChaChaLanes::lanes * sizeof(std::uint32_t))));

/// Each word of the cipher's state, for all the lanes. A `std::array` would drop the vectors' alignment.
struct Words {
    static constexpr std::size_t count = 16;
    Lanes at[count];
};

[[gnu::always_inline]] inline void mix(Lanes& sum, const Lanes& added, Lanes& turned, unsigned bits) {
    sum += added;
    turned ^= sum;
    turned = turned << bits | turned >> (32U - bits);
}

[[gnu::always_inline]] inline void quarter_round(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

[[gnu::always_inline]] inline void column_and_diagonal_rounds(Words& words) {
    Lanes* const at = words.at;
    quarter_round(at[0], at[4], at[8], at[12]);
    quarter_round(at[1], at[5], at[9], at[13]);
    quarter_round(at[2], at[6], at[10], at[14]);
    quarter_round(at[3], at[7], at[11], at[15]);
    quarter_round(at[0], at[5], at[10], at[15]);
    quarter_round(at[1], at[6], at[11], at[12]);
    quarter_round(at[2], at[7], at[8], at[13]);
    quarter_round(at[3], at[4], at[9], at[14]);
}

/// Interleaves the first half of the words with the second. Four of these bring each lane's words together.
[[gnu::always_inline]] inline void riffle(Words& words) {
    const Words before = words;
    constexpr std::size_t half = Words::count / 2;
#pragma GCC unroll 8
    for (std::size_t word = 0; word < half; ++word) {
        const Lanes& first = before.at[word];
        const Lanes& second = before.at[word + half];
        words.at[2 * word] = __builtin_shufflevector(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
        words.at[2 * word + 1] = __builtin_shufflevector(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
    }
}

[[gnu::always_inline]] inline void fill_blocks(const Key& key, std::uint64_t first_nonce, std::uint32_t first_block,
                                               std::span<Blocks> blocks) {
    const auto low_half = static_cast<std::uint32_t>(first_nonce);
    const Lanes low_halves = Lanes{0, 1, 2, 3, 4, 5, 6, 7} + low_half;
    const Lanes carries = __builtin_convertvector(-(low_halves < low_half), Lanes);
    const Lanes high_halves = carries + static_cast<std::uint32_t>(first_nonce >> 32U);

    for (std::uint32_t counter = first_block; Blocks & block : blocks) {
        constexpr Lanes all{};  // plus a word, it is that word in every lane
        const Words start{{all + 0x61707865, all + 0x3320646e, all + 0x79622d32, all + 0x6b206574, all + key[0],
                           all + key[1], all + key[2], all + key[3], all + key[4], all + key[5], all + key[6],
                           all + key[7], all + counter++, low_halves, high_halves, all}};
        Words words = start;
        for (int rounds = 0; rounds < 20; rounds += 2) column_and_diagonal_rounds(words);
#pragma GCC unroll 16
        for (std::size_t word = 0; word < Words::count; ++word) words.at[word] += start.at[word];
#pragma GCC unroll 4
        for (int riffles = 0; riffles < 4; ++riffles) riffle(words);
#pragma GCC unroll 16
        for (std::size_t half = 0; half < Words::count; ++half) {
            const Lanes eight_words = words.at[half];
            std::memcpy(&block[half / 2][half % 2 * ChaChaLanes::lanes], &eight_words, sizeof eight_words);
        }
    }
}

void fill_portably(const Key& key, std::uint64_t first_nonce, std::uint32_t first_block, std::span<Blocks> blocks) {
    fill_blocks(key, first_nonce, first_block, blocks);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void fill_with_avx2(const Key& key, std::uint64_t first_nonce, std::uint32_t first_block,
                                            std::span<Blocks> blocks) {
    fill_blocks(key, first_nonce, first_block, blocks);
}

/// The same width as AVX2, but with rotation and twice the registers.
[[gnu::target("avx512vl")]] void fill_with_avx512(const Key& key, std::uint64_t first_nonce, std::uint32_t first_block,
                                                  std::span<Blocks> blocks) {
    fill_blocks(key, first_nonce, first_block, blocks);
}
#endif

}  // namespace

std::vector<Instructions> usable_instructions() {
    std::vector usable{Instructions::portable};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) usable.push_back(Instructions::avx2);
    if (__builtin_cpu_supports("avx512vl")) usable.push_back(Instructions::avx512);
#endif
    return usable;
}

ChaChaLanes::ChaChaLanes(const Digest& key, [[maybe_unused]] Instructions instructions) : fill_(fill_portably) {
    for (std::size_t byte = 0; byte < key.size(); ++byte)
        key_[byte / 4] |= static_cast<std::uint32_t>(key[byte]) << (8 * (byte % 4));
#ifdef __x86_64__
    if (instructions == Instructions::avx2) fill_ = fill_with_avx2;
    if (instructions == Instructions::avx512) fill_ = fill_with_avx512;
#endif
}

}  // namespace blackjack
