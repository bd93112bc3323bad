#include "store/format/seal.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/shoe/crypto.hpp"
#include "engine/text/text.hpp"
#include "store/format/canonical.hpp"

namespace blackjack {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::size_t longest_link = 1 << 20;  // far past any round; bounds the memory that a damaged record takes

void append_hex(std::string& text, const Seal& seal) {
    std::array<char, 2 * std::tuple_size_v<Seal>> digits{};
    for (std::size_t index = 0; index < seal.size(); ++index) {
        digits[2 * index] = hex_digits[seal[index] / 16U];
        digits[2 * index + 1] = hex_digits[seal[index] % 16U];
    }
    text.append(digits.data(), digits.size());
}

}  // namespace

std::string seal_text(const Seal& seal) {
    std::string text;
    append_hex(text, seal);
    return text;
}

std::optional<Seal> parse_seal(std::string_view text) {
    const std::string digits = lower_case(text);
    Seal seal{};
    if (digits.size() != 2 * seal.size() || digits.find_first_not_of(hex_digits) != std::string::npos)
        return std::nullopt;
    for (std::size_t index = 0; index < seal.size(); ++index) {
        seal[index] =
            static_cast<std::uint8_t>(hex_digits.find(digits[2 * index]) * 16 + hex_digits.find(digits[2 * index + 1]));
    }
    return seal;
}

std::string receipt_text(const Receipt& receipt) { return fmt::format("{}:{}", receipt.seq, seal_text(receipt.seal)); }

Receipt parse_receipt(std::string_view text) {
    if (const auto parts = split(text, ":"); parts.size() == 2) {
        const auto seq = parse_integer(parts[0]);
        const auto seal = parse_seal(parts[1]);
        if (seq && *seq > 0 && seal) return {*seq, *seal};
    }
    throw Error(fmt::format("{} is not a receipt: expected an event's number, a colon and 64 hex digits", quote(text)));
}

void Tally::add(Money round_net) {
    wins += round_net > Money{} ? 1 : 0;
    losses += round_net < Money{} ? 1 : 0;
    pushes += round_net == Money{} ? 1 : 0;
    net += round_net;
}

void Chain::add(const Event& event) {
    if (pending_.size() > longest_link) close();
    append_canonical_line(pending_, event);
}

Seal Chain::close() {
    const Seal seal = sha256(pending_);
    continue_from(seal);
    return seal;
}

void Chain::continue_from(const Seal& seal) {
    pending_.clear();
    append_hex(pending_, seal);
}

Record Sealer::record(const Event& event) {
    chain_.add(event);
    apply(table_, event);
    if (!is_sealed(event, table_)) return {.event = event};
    last_.receipt = {event.seq, chain_.close()};
    if (event.kind == Kind::settle) last_.tally.add(table_.net());
    return {.event = event, .seal = last_.receipt.seal, .tally = last_.tally};
}

}  // namespace blackjack
