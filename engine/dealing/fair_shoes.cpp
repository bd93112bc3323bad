#include "engine/dealing/fair_shoes.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <utility>
#include <blackjack/event.hpp>
#include <blackjack/game.hpp>
#include <blackjack/text.hpp>

namespace blackjack {

ShoeSecret earlier_secret(ShoeSecret secret, ShoeNumber shoes_back) {
    for (; shoes_back > 0; --shoes_back) secret.bytes = sha256(secret.bytes);
    return secret;
}

std::string shoe_seed(const ShoeSecret& secret, std::string_view client_seed) {
    return fmt::format("{}:{}", hex_text(secret), client_seed);
}

SecretChain::SecretChain(const SigningKey& key, const Salt& salt)
    : kept_{ShoeSecret{key.hmac("blackjack shoes " + hex_text(salt))}} {
    for (ShoeNumber shoe = last_fair_shoe; shoe > 0; shoe -= stride)
        kept_.push_back(earlier_secret(kept_.back(), stride));
    std::ranges::reverse(kept_);
}

std::optional<ShoeSecret> SecretChain::secret(ShoeNumber shoe) const {
    if (shoe < 1 || shoe > last_fair_shoe) return std::nullopt;
    const ShoeNumber index = (shoe + stride - 1) / stride;
    return earlier_secret(kept_[static_cast<std::size_t>(index)], index * stride - shoe);
}

namespace {

template <typename Value>
std::optional<Value> at_event(const std::map<Seq, Value>& values, const Event& event) {
    const auto found = values.find(event.seq);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

RecordedShoe::RecordedShoe(std::span<const Event> events, int decks, const ProvedSecret& earlier,
                           bool another_follows) {
    if (events.back().secret) try_secret(events.front().shoe.value_or(0), events.back(), earlier);
    note_hole_cards(events);
    if (proof_) return;
    if (another_follows) failure_ = "was never disclosed";
    if (events.back().secret) failure_ = "was disclosed with a false secret";
    note_shown_cards(events);
    count_copies(events, decks);
}

void RecordedShoe::try_secret(ShoeNumber shoe, const Event& disclose, const ProvedSecret& earlier) {
    const bool is_in_chain = shoe > earlier.shoe && shoe <= last_fair_shoe;
    if (is_in_chain && earlier_secret(*disclose.secret, shoe - earlier.shoe) == earlier.secret) {
        proof_ = {shoe, *disclose.secret};
    } else {
        objections_[disclose.seq] =
            "this is not the secret that the house committed to, so no card of its shoe is proved";
    }
}

void RecordedShoe::note_hole_cards(std::span<const Event> events) {
    Seq face_down = 0;
    for (const Event& event : events) {
        if (event.kind == Kind::round_start) face_down = 0;
        if (event.face_down) face_down = event.seq;
        if (event.kind == Kind::reveal && event.card) hole_cards_.emplace(face_down, *event.card);
    }
}

void RecordedShoe::note_shown_cards(std::span<const Event> events) {
    Seq shuffle = 0;
    for (const Event& event : events) {
        if (is_shuffle(event.kind)) shuffle = event.seq;
        if (takes_card(event.kind))
            shown_cards_[shuffle].push_back(event.card.value_or(revealed_after(event).value_or(stand_in)));
    }
}

void RecordedShoe::count_copies(std::span<const Event> events, int decks) {
    std::vector<Card> out;
    std::ptrdiff_t discards = 0;
    for (const Event& event : events) {
        if (event.kind == Kind::round_start) discards = std::ssize(out);
        if (event.refill) out.erase(out.begin(), out.begin() + std::exchange(discards, 0));
        if (!event.card || event.face_down) continue;
        if (std::ranges::count(out, *event.card) >= decks)
            objections_[event.seq] =
                fmt::format("a shoe of {} holds no more of {}", count_of(decks, "deck"), name(*event.card));
        out.push_back(*event.card);
    }
}

std::optional<ShoeSecret> RecordedShoe::secret(ShoeNumber shoe) const {
    return proof_ && proof_->shoe == shoe ? std::optional(proof_->secret) : std::nullopt;
}

std::vector<Card> RecordedShoe::shown_after(const Event& shuffle) const {
    return at_event(shown_cards_, shuffle).value_or(std::vector<Card>());
}

std::optional<Card> RecordedShoe::revealed_after(const Event& deal) const { return at_event(hole_cards_, deal); }

std::string RecordedShoe::objection_to(const Event& event) const { return at_event(objections_, event).value_or(""); }

}  // namespace blackjack
