#include "engine/dealing/dealing.hpp"

#include <tuple>

#include <blackjack/play_rules.hpp>

#include "engine/dealing/fair_shoes.hpp"
#include "engine/dealing/move_dealing.hpp"
#include "engine/dealing/shuffle.hpp"

namespace blackjack {
namespace {

class SeededDealing final : public Dealing {
public:
    void complete(const State& state, Event& next) const override {
        if (takes_card(next.kind)) next.card = state.shoe.next_card();
    }

    void follow(State& state, const Event& event) const override {
        if (is_shuffle(event.kind)) state.shoe = shuffled_shoe(state, event, state.setup->seed);
        if (takes_card(event.kind)) ++state.shoe.dealt;
    }

    std::optional<Refusal> refusal_of(const State& /*state*/, const Event& wanted) const override {
        if (wanted.kind == Kind::disclose) return Refusal{Refusal::Code::nothing_to_disclose};
        if (!wanted.client_seed.empty()) return Refusal{Refusal::Code::client_seed_unwanted};
        return std::nullopt;
    }
};

std::vector<Card> cards_on(const Table& table) {
    std::vector<Card> cards = table.cards_showing();
    if (table.hole_hidden && table.dealer.size() > 1) cards.push_back(table.dealer[1]);
    return cards;
}

template <typename Value>
bool are_alike(const std::shared_ptr<Value>& one, const std::shared_ptr<Value>& other) {
    return one && other ? *one == *other : one == other;
}

}  // namespace

const Dealing& dealing_of(const State& state) {
    static const SeededDealing seeded;
    static const FairShoes by_shoe;
    static const MoveDealing by_move;
    if (state.dealing) return *state.dealing;
    if (!state.is_fair()) return seeded;
    return state.is_dealt(Dealt::by_move) ? static_cast<const Dealing&>(by_move) : by_shoe;
}

Shoe shuffled_shoe(const State& state, const Event& shuffle, const std::optional<std::string>& seed) {
    const std::vector<Card> out = shuffle.refill ? cards_on(state.table) : std::vector<Card>();
    const std::size_t all = static_cast<std::size_t>(state.rules().decks) * deck_size;
    const std::size_t unknown = shuffle.refill && state.table.hole_hidden && state.table.dealer.size() < 2 ? 1 : 0;
    Shoe shoe{.number = shuffle.shoe.value_or(0),
              .size = all - std::min(all, out.size() + unknown),
              .refilled = shuffle.refill};
    if (!seed) return shoe;
    const Setup setup{*seed, state.rules(), state.setup->stacked};
    shoe.order = std::make_shared<const std::vector<Card>>(shuffle.refill ? refill_order(setup, shoe.number, out)
                                                                          : shoe_order(setup, shoe.number));
    shoe.size = shoe.order->size();
    return shoe;
}

bool needs_new_shoe(const State& state) {
    if (state.shoe.number == 0 || state.shoe.refilled || state.shoe.disclosed) return true;
    return state.shoe.dealt > 0 && state.shoe.dealt >= cut_position(state.rules());
}

std::optional<Refusal> refusal_of_client_seed(std::string_view seed) {
    if (!seed.empty() && seed.size() <= longest_client_seed && is_utf8(seed)) return std::nullopt;
    return Refusal{Refusal::Code::bad_client_seed};
}

std::optional<Refusal> refusal_of_new_seed(std::string_view seed) {
    return has_noncharacter(seed) ? std::optional(Refusal{Refusal::Code::seed_has_noncharacter}) : std::nullopt;
}

std::optional<Refusal> refusal_of_new_client_seed(std::string_view seed) {
    if (has_control(seed)) return Refusal{Refusal::Code::client_seed_has_control};
    const auto refusal = refusal_of_client_seed(seed);
    return refusal ? refusal : refusal_of_new_seed(seed);
}

bool Shoe::operator==(const Shoe& other) const {
    const auto plain_members = [](const Shoe& shoe) {
        return std::tie(shoe.number, shoe.size, shoe.dealt, shoe.refilled, shoe.proof, shoe.client_seed, shoe.disclosed,
                        shoe.face_down);
    };
    return are_alike(order, other.order) && plain_members(*this) == plain_members(other);
}

bool State::operator==(const State& other) const {
    return are_alike(setup, other.setup) &&
           std::tie(seq, round, shoe, unseen, table, balance, draws) ==
               std::tie(other.seq, other.round, other.shoe, other.unseen, other.table, other.balance, other.draws);
}

}  // namespace blackjack
