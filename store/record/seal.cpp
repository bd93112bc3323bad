#include "store/record/seal.hpp"

#include <cctype>

#include <blackjack/game.hpp>
#include <blackjack/narration.hpp>
#include <fmt/format.h>

#include "store/record/event_json.hpp"

namespace blackjack {
namespace {

constexpr std::size_t longest_link = 1 << 20;  // far past any round; bounds the memory that a damaged record takes

std::string text_to_sign(const Receipt& receipt) { return "blackjack receipt " + receipt_text(receipt); }

std::optional<Seal> parse_seal(std::string_view text) {
    Seal seal{};
    return read_hex(lower_case(text), seal) ? std::optional(seal) : std::nullopt;
}

/// Takes a colon and the digits of these bytes off the text, and says whether they were there.
bool take_hex(std::string_view& text, std::span<std::uint8_t> bytes) {
    const auto skip_line_break = [&] { text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n>"), text.size())); };
    skip_line_break();
    if (!take_prefix(text, ":")) return false;
    std::string digits;
    for (; digits.size() < 2 * bytes.size(); text.remove_prefix(1)) {
        skip_line_break();
        if (text.empty() || text.front() == ':') return false;
        digits += text.front();
    }
    return read_hex(lower_case(digits), bytes);
}

bool goes_on(std::string_view rest) {
    return !rest.empty() && std::isxdigit(static_cast<unsigned char>(rest.front())) != 0;
}

}  // namespace

std::string receipt_text(const Receipt& receipt) { return fmt::format("{}:{}", receipt.seq, hex_text(receipt.seal)); }

std::string signed_receipt_text(const Receipt& receipt) {
    return receipt_text(receipt) + (receipt.signature ? ":" + hex_text(*receipt.signature) : "");
}

Receipt parse_receipt(std::string_view text) {
    if (const auto parts = split(text, ":"); parts.size() == 2 || parts.size() == 3) {
        const auto seq = parse_integer(parts[0]);
        const auto seal = parse_seal(parts[1]);
        const auto signature = parts.size() == 3 ? from_hex<Signature>(lower_case(parts[2])) : std::nullopt;
        if (seq && *seq > 0 && seal && (signature || parts.size() == 2)) return {*seq, *seal, signature};
    }
    throw Error(
        fmt::format("{} is not a receipt: expected an event's number, a colon and 64 hex digits; and if it is signed, "
                    "a colon and 128 more",
                    quote(text)));
}

std::optional<Receipt> receipt_in(std::string_view text) {
    for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        const std::string_view before = text.substr(0, colon);
        Receipt receipt{parse_integer(before.substr(before.find_last_not_of("0123456789") + 1)).value_or(0)};
        std::string_view rest = text.substr(colon);
        if (receipt.seq < 1 || !take_hex(rest, receipt.seal) || goes_on(rest)) continue;
        std::array<std::uint8_t, 4> start_of_signature{};
        if (std::string_view ahead = rest; !take_hex(ahead, start_of_signature)) return receipt;
        if (!take_hex(rest, receipt.signature.emplace().bytes) || goes_on(rest))
            throw Error("the receipt's signature is not 128 hex digits: see that it was copied whole");
        return receipt;
    }
    return std::nullopt;
}

bool is_signed_by(const PublicKey& house, const Receipt& receipt) {
    return receipt.signature && !has_small_order(house) &&
           is_signature_of(house, text_to_sign(receipt), *receipt.signature);
}

std::string text_for_player(const Receipt& latest, std::string_view move) {
    return fmt::format("blackjack move {} {}", receipt_text(latest), move);
}

bool is_signed_by(const PublicKey& player, const Receipt& latest, std::string_view move, std::string_view client_seed) {
    const auto signature = from_hex<Signature>(client_seed);
    return signature && !has_small_order(player) && is_signature_of(player, text_for_player(latest, move), *signature);
}

void Tally::add(Money round_net) {
    wins += round_net > Money{} ? 1 : 0;
    losses += round_net < Money{} ? 1 : 0;
    pushes += round_net == Money{} ? 1 : 0;
    net += round_net;
}

void Tally::add(const Table& settled, std::optional<BoxNumber> own_box) {
    add(settled.net());
    if (own_box) own_net += settled.net(own_box);
}

std::optional<Money> Tally::balance(const Setup& setup) const {
    return setup.limits.bankroll ? std::optional(*setup.limits.bankroll + players_net(setup)) : std::nullopt;
}

std::string tally_text(const Tally& tally, const Rules& rules) {
    const std::string counts = fmt::format("{} won, {} lost, {} pushed", with_commas(tally.wins),
                                           with_commas(tally.losses), with_commas(tally.pushes));
    return rules.betting ? fmt::format("{}; chips {}", counts, signed_money_text(tally.net)) : counts;
}

std::string tally_text(const Tally& tally, const Setup& setup) {
    std::string text = tally_text(tally, setup.rules);
    if (setup.own_box && setup.rules.boxes > 1)
        text += fmt::format("; box {} alone {}", *setup.own_box, signed_money_text(tally.own_net));
    if (const auto balance = tally.balance(setup)) text += "; balance " + money_text(*balance);
    return text;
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
    pending_.clear();  // it keeps its room
    pending_ += hex_text(seal);
}

Record Sealer::record(const Event& event, bool ends_sealed_move) {
    if (event.setup) own_box_ = event.setup->own_box;
    chain_.add(event);
    apply(table_, event);
    if (!ends_sealed_move && !is_sealed(event, table_)) return {.event = event};
    last_.receipt = {event.seq, chain_.close()};
    if (key_) last_.receipt.signature = key_->sign(text_to_sign(last_.receipt));
    if (event.kind == Kind::settle) last_.tally.add(table_, own_box_);
    return {.event = event, .seal = last_.receipt.seal, .tally = last_.tally, .signature = last_.receipt.signature};
}

}  // namespace blackjack
