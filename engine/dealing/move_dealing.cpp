#include "engine/dealing/move_dealing.hpp"

#include <numeric>
#include <tuple>

#include <blackjack/play_rules.hpp>

#include "engine/dealing/shuffle.hpp"

namespace blackjack {
namespace {

using Copies = decltype(Draws::unseen);

std::size_t place_in_deck(Card card) {
    return static_cast<std::size_t>(card.suit()) * rank_count + static_cast<std::size_t>(card.rank()) - 1;
}

Card card_at(std::size_t place) {
    return {static_cast<Rank>(place % rank_count + 1), static_cast<Suit>(place / rank_count)};
}

void take_out(Copies& copies, Card card) {
    if (copies[place_in_deck(card)] > 0) --copies[place_in_deck(card)];
}

void follow_shuffle(State& state, const Event& shuffle) {
    std::string client_seed = std::move(state.shoe.client_seed);
    state.shoe = shuffled_shoe(state, shuffle, std::nullopt);
    state.shoe.proof = Proof::proved;
    state.shoe.client_seed = std::move(client_seed);

    Draws& draws = state.draws;
    draws.unseen.fill(static_cast<std::uint8_t>(state.rules().decks));
    for (const Card card : state.table.cards_showing()) take_out(draws.unseen, card);
    if (!state.table.hole_hidden) return;
    // Before a choice, the refill is recorded first, but comes after that move's drawing of the hole card.
    draws.hole = forced_event(state.rules(), state.table) ? Draws::Hole::stays : Draws::Hole::drawn_once_more;
}

/// The table is given the card only when it ends the round. Until then it is nobody's hole card.
void look_for_natural(State& state) {
    Table& table = state.table;
    if (!state.draws.face_down || table.dealer.size() != 1 || !dealer_looks(state.rules(), table.dealer[0])) return;
    if (!table.dealer.plus(*state.draws.face_down).is_two_card_21()) return;
    const auto turn = whose_turn(state.rules(), table);
    if (!turn || !turn->is_about_insurance) table.dealer.add(*state.draws.face_down);
}

}  // namespace

std::size_t MoveDealing::pick(Draws& draws, std::string_view client_seed, std::size_t length) const {
    const std::string seed = joint_seed(draws.secret, client_seed);
    const auto cards = static_cast<std::uint32_t>(length);
    std::uint32_t word = word_of_stream(seed, draws.words_taken++);
    while (is_rejected(word, cards)) word = word_of_stream(seed, draws.words_taken++);
    return place_picked(word, cards);
}

std::optional<Card> MoveDealing::draw(Draws& draws, std::string_view client_seed, std::optional<Card> up) const {
    Copies list = draws.unseen;
    if (draws.face_down) take_out(list, *draws.face_down);
    for (std::size_t place = 0; up && place < list.size(); ++place) {
        if (Hand{*up, card_at(place)}.is_two_card_21()) list[place] = 0;
    }
    const std::size_t length = std::accumulate(list.begin(), list.end(), std::size_t{0});
    if (length == 0) return std::nullopt;
    std::size_t index = pick(draws, client_seed, length);
    draws.last_pick = {draws.moves, static_cast<std::uint16_t>(index + 1), static_cast<std::uint16_t>(length)};
    std::size_t place = 0;
    for (; index >= list[place]; ++place) index -= list[place];
    return card_at(place);
}

void MoveDealing::begin_move(const State& state, const Event& start, Draws& draws) const {
    ++draws.moves;
    draws.secret = start.secret.value_or(HouseSecret{});
    draws.words_taken = 0;
    if (start.kind == Kind::round_start) {
        draws.face_down.reset();
        draws.hole = Draws::Hole::drawn_anew;
    }
    if (!draws.face_down || draws.hole == Draws::Hole::stays) return;
    if (draws.hole == Draws::Hole::drawn_once_more) {
        pick(draws, start.client_seed, 1);
        draws.hole = Draws::Hole::stays;
        return;
    }
    // The last move's secret is public, and so is the card that it drew.
    const Card up = state.table.dealer[0];
    const bool has_looked =
        dealer_looks(state.rules(), up) && start.kind != Kind::insure && start.kind != Kind::decline;
    draws.face_down.reset();
    draws.face_down = draw(draws, start.client_seed, has_looked ? std::optional(up) : std::nullopt);
    draws.face_down_pick = draws.last_pick;
}

void MoveDealing::complete(const State& state, Event& next) const {
    if (is_shuffle(next.kind)) next.client_seed.clear();
    if (next.kind == Kind::reveal) next.card = state.draws.face_down;
    const bool is_move = starts_move(next);
    if (is_move && next.client_seed.empty()) next.client_seed = state.shoe.client_seed;
    if (is_move && !next.secret) next.secret = secret(state.draws.moves + 1);
    if (!takes_card(next.kind) || next.face_down) return;
    Draws draws = state.draws;
    if (is_move) begin_move(state, next, draws);
    next.card = draw(draws, is_move ? next.client_seed : state.shoe.client_seed);
}

void MoveDealing::follow(State& state, const Event& event) const {
    Draws& draws = state.draws;
    if (is_shuffle(event.kind)) {
        follow_shuffle(state, event);
        return;
    }
    if (starts_move(event)) {
        state.shoe.client_seed = event.client_seed;
        begin_move(state, event, draws);
    }
    if (takes_card(event.kind)) {
        const auto drawn = draw(draws, state.shoe.client_seed);
        if (event.face_down) std::tie(draws.face_down, draws.face_down_pick) = std::pair(drawn, draws.last_pick);
        ++state.shoe.dealt;
    }
    if (event.kind == Kind::reveal) draws.face_down.reset();
    if (event.card && !event.face_down) take_out(draws.unseen, *event.card);
    look_for_natural(state);
}

std::optional<Refusal> MoveDealing::refusal_of(const State& /*state*/, const Event& wanted) const {
    if (wanted.kind == Kind::disclose) return Refusal{Refusal::Code::nothing_to_disclose};
    return wanted.client_seed.empty() ? std::nullopt : refusal_of_new_client_seed(wanted.client_seed);
}

std::optional<Refusal> MoveDealing::refusal_to_deal(const State& state, const Event& wanted) const {
    if (!starts_move(wanted)) return std::nullopt;
    if (wanted.client_seed.empty() && (state.shoe.client_seed.empty() || state.setup->player))
        return Refusal{Refusal::Code::client_seed_needed};
    if (wanted.secret || has_secret(state.draws.moves + 1)) return std::nullopt;
    return Refusal{Refusal::Code::secret_unknown, state.draws.moves + 1};
}

std::optional<Refusal> MoveDealing::ending(const State& state) const {
    return state.draws.moves < most_moves ? std::nullopt
                                          : std::optional(Refusal{Refusal::Code::no_more_moves, most_moves});
}

std::optional<Fault> MoveDealing::objection_to(const Event& event) const {
    if (!starts_move(event) || !event.client_seed.empty()) return std::nullopt;
    return fault_of(Refusal{Refusal::Code::client_seed_needed});
}

HouseSecret made_up_secret(const Draws& draws) { return {sha256("what if " + hex_text(draws.secret))}; }

}  // namespace blackjack
