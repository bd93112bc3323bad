#include "engine/dealing/fair_shoes.hpp"

#include <utility>

namespace blackjack {

namespace {

bool may_disclose(const State& state) { return !state.table.open && state.shoe.dealt > 0 && !state.shoe.disclosed; }

template <typename Value>
std::optional<Value> at_event(const std::map<Seq, Value>& values, const Event& event) {
    const auto found = values.find(event.seq);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

void FairShoes::complete(const State& state, Event& next) const {
    if (starts_shoe(next) && next.client_seed.empty()) next.client_seed = state.shoe.client_seed;
    if (next.kind == Kind::round_start) next.client_seed.clear();
    if (takes_card(next.kind) && !next.face_down) next.card = state.shoe.next_card();
    if (next.kind == Kind::reveal && state.shoe.face_down) next.card = state.shoe.face_down;
    if (next.kind == Kind::disclose) next.secret = secret(state.shoe.number);
}

void FairShoes::follow(State& state, const Event& event) const {
    Shoe& shoe = state.shoe;
    if (is_shuffle(event.kind)) {
        std::string client_seed = event.refill ? shoe.client_seed : event.client_seed;
        const auto known = secret(event.shoe.value_or(0));
        shoe = shuffled_shoe(state, event, known ? std::optional(joint_seed(*known, client_seed)) : std::nullopt);
        shoe.proof = known ? Proof::proved : lack_of_proof();
        shoe.client_seed = std::move(client_seed);
    }
    if (event.face_down) shoe.face_down = shoe.next_card();
    if (event.face_down && !event.card && state.table.dealer.size() < 2) {
        // The play is held to the card that the record will reveal, so that a false one is a fault of the cards alone.
        const auto revealed = revealed_after(event);
        if (const auto hole = revealed ? revealed : shoe.face_down) state.table.dealer.add(*hole);
    }
    if (takes_card(event.kind)) ++shoe.dealt;
    if (event.kind == Kind::disclose) shoe.disclosed = true;
}

std::optional<Refusal> FairShoes::refusal_of(const State& state, const Event& wanted) const {
    if (wanted.kind == Kind::disclose)
        return may_disclose(state) ? std::nullopt : std::optional(Refusal{Refusal::Code::nothing_to_disclose});
    if (wanted.kind != Kind::round_start) return Refusal{Refusal::Code::client_seed_unwanted};
    if (!wanted.client_seed.empty()) return refusal_of_client_seed(wanted.client_seed);
    if (needs_new_shoe(state) && state.shoe.client_seed.empty()) return Refusal{Refusal::Code::client_seed_needed};
    return std::nullopt;
}

std::optional<Refusal> FairShoes::refusal_to_deal(const State& state, const Event& wanted) const {
    if (wanted.kind == Kind::round_start && needs_new_shoe(state))
        return secret(state.shoe.number + 1) ? std::nullopt : std::optional(Refusal{Refusal::Code::dealt_by_shoe});
    if (state.shoe.order) return std::nullopt;
    return Refusal{Refusal::Code::secret_unknown, state.shoe.number};
}

std::optional<Refusal> FairShoes::ending(const State& state) const {
    if (!needs_new_shoe(state) || state.shoe.number < last_secret) return std::nullopt;
    return Refusal{Refusal::Code::no_more_shoes, last_secret};
}

std::optional<Event> FairShoes::due_event(const State& state) const {
    if (!may_disclose(state) || !needs_new_shoe(state)) return std::nullopt;
    return Event{.kind = Kind::disclose, .shoe = state.shoe.number};
}

RecordedShoe::RecordedShoe(std::span<const Event> events, int decks, const ProvedSecret& earlier,
                           bool another_follows) {
    if (events.back().secret) try_secret(events.front().shoe.value_or(0), events.back(), earlier);
    note_hole_cards(events);
    if (proof_) return;
    if (another_follows) lack_of_proof_ = Proof::never_disclosed;
    if (events.back().secret) lack_of_proof_ = Proof::falsely_disclosed;
    count_copies(events, decks);
}

void RecordedShoe::try_secret(ShoeNumber shoe, const Event& disclose, const ProvedSecret& earlier) {
    const bool is_in_chain = shoe > earlier.shoe && shoe <= last_secret;
    if (is_in_chain && earlier_secret(*disclose.secret, shoe - earlier.shoe) == earlier.secret) {
        proof_ = {shoe, *disclose.secret};
    } else {
        objections_[disclose.seq] = {Fault::Code::false_secret};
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

void RecordedShoe::count_copies(std::span<const Event> events, int decks) {
    std::vector<Card> out;
    std::ptrdiff_t discards = 0;
    for (const Event& event : events) {
        if (event.kind == Kind::round_start) discards = std::ssize(out);
        if (event.refill) out.erase(out.begin(), out.begin() + std::exchange(discards, 0));
        if (!event.card || event.face_down) continue;
        if (std::ranges::count(out, *event.card) >= decks)
            objections_[event.seq] = {
                .code = Fault::Code::too_many_copies, .number = decks, .detail = std::string(name(*event.card))};
        out.push_back(*event.card);
    }
}

std::optional<HouseSecret> RecordedShoe::secret(ShoeNumber shoe) const {
    return proof_ && proof_->shoe == shoe ? std::optional(proof_->secret) : std::nullopt;
}

std::optional<Card> RecordedShoe::revealed_after(const Event& deal) const { return at_event(hole_cards_, deal); }

std::optional<Fault> RecordedShoe::objection_to(const Event& event) const { return at_event(objections_, event); }

}  // namespace blackjack
