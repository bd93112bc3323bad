#include <functional>
#include <tuple>
#include <utility>

#include <blackjack/table.hpp>

namespace blackjack {
namespace {

std::size_t index_in(const PlayerHands& hands, const Event& event) {
    for (std::size_t index = 1; index < hands.size(); ++index) {
        if (hands[index].number == event.hand) return index;
    }
    return 0;
}

void split_hand(PlayerHands& hands, std::size_t index) {
    const Hand pair = hands[index].cards;
    if (pair.size() != 2) return;
    hands[index].cards = {pair[0]};
    hands.insert(index + 1, {.cards = {pair[1]}, .number = static_cast<int>(hands.size()) + 1});
}

void start_round(Table& table, const Event& event) {
    const Money only_stake = event.stake.value_or(one_chip);
    const auto stakes = event.stakes.empty() ? std::span(&only_stake, 1) : std::span(event.stakes);
    table.boxes.clear();  // it keeps its room
    table = {.open = true, .box_count = static_cast<int>(stakes.size()), .boxes = std::move(table.boxes)};
    for (BoxNumber number = 1; const Money stake : stakes) {
        if (stake != Money{}) table.boxes.emplace_back(TableBox{number, stake}).hands.push_back({});
        ++number;
    }
}

void apply_to_box(TableBox& box, const Event& event) {
    const std::size_t index = index_in(box.hands, event);
    PlayerHand& hand = box.hands[index];
    if (takes_card(event.kind) && event.card) hand.cards.add(*event.card);
    switch (event.kind) {
    case Kind::hit:
    case Kind::stand: hand.stood = event.kind == Kind::stand; break;
    case Kind::double_down: hand.doubled = true; break;
    case Kind::split: split_hand(box.hands, index); break;
    case Kind::surrender: hand.surrendered = true; break;
    case Kind::insure: box.insurance = Insurance::taken; break;
    case Kind::decline: box.insurance = Insurance::declined; break;
    case Kind::settle:
        if (event.outcome && event.reason && event.net)
            (event.reason == Reason::insurance ? box.insurance_result : hand.result) =
                Settlement{*event.outcome, *event.reason, *event.net};
        break;
    default: break;
    }
}

bool has_unsettled_hand(const TableBox& box) {
    return std::ranges::any_of(box.hands, [](const PlayerHand& hand) { return !hand.result; });
}

void apply_to_player(Table& table, const Event& event) {
    const auto box = std::ranges::find(table.boxes, event.box.value_or(1), &TableBox::number);
    if (box != table.boxes.end()) apply_to_box(*box, event);
    if (event.kind == Kind::hit || event.kind == Kind::stand) table.player_moved_last = true;
    if (event.kind == Kind::settle) table.open = std::ranges::any_of(table.boxes, has_unsettled_hand);
}

void apply_to_dealer(Table& table, const Event& event) {
    const bool names_hole_card = event.kind == Kind::reveal && table.hole_hidden && table.dealer.size() < 2;
    if (event.card && (takes_card(event.kind) || names_hole_card)) table.dealer.add(*event.card);
    table.has_hole_card = table.has_hole_card || event.face_down;
    table.hole_hidden = event.face_down || (table.hole_hidden && event.kind != Kind::reveal);
    table.dealer_stood = event.kind == Kind::stand;
    table.player_moved_last = false;
}

template <typename Amount>
Money sum_over(std::span<const TableBox> boxes, std::optional<BoxNumber> only, Amount amount) {
    Money sum;
    for (const TableBox& box : boxes) {
        if (only.value_or(box.number) == box.number) sum += std::invoke(amount, box);
    }
    return sum;
}

}  // namespace

void apply(Table& table, const Event& event) {
    if (event.kind == Kind::round_start) {
        start_round(table, event);
    } else if (event.seat == Seat::player) {
        apply_to_player(table, event);
    } else if (event.seat == Seat::dealer) {
        apply_to_dealer(table, event);
    }
}

std::size_t hand_index(const Table& table, const Event& event) { return index_in(box_of(table, event).hands, event); }

const TableBox& Table::box(BoxNumber number) const {
    static constexpr TableBox empty;
    const auto found = std::ranges::find(boxes, number, &TableBox::number);
    return found == boxes.end() ? empty : *found;
}

Hand Table::dealer_showing() const { return hole_hidden && !dealer.empty() ? Hand{dealer[0]} : dealer; }

std::vector<Card> Table::cards_showing() const {
    const Hand face_up = dealer_showing();
    std::vector<Card> cards(face_up.begin(), face_up.end());
    for (const TableBox& each : boxes) {
        for (const PlayerHand& hand : each.hands) cards.insert(cards.end(), hand.cards.begin(), hand.cards.end());
    }
    return cards;
}

Money TableBox::net() const {
    Money sum = insurance_result ? insurance_result->net : Money{};
    for (const PlayerHand& hand : hands) {
        if (hand.result) sum += hand.result->net;
    }
    return sum;
}

Money TableBox::at_stake() const {
    Money sum = insurance == Insurance::taken ? stake / 2 : Money{};
    for (const PlayerHand& hand : hands) sum += stake * (hand.doubled ? 2 : 1);
    return sum;
}

Money Table::net(std::optional<BoxNumber> only) const { return sum_over(boxes, only, &TableBox::net); }
Money Table::total_stake(std::optional<BoxNumber> only) const { return sum_over(boxes, only, &TableBox::stake); }
Money Table::not_yet_staked() const { return purse->balance - sum_over(boxes, purse->box, &TableBox::at_stake); }

[[gnu::flatten]] bool operator==(const Event& left, const Event& right) {
    const auto plain_fields = [](const Event& event) {
        return std::tie(event.seq, event.round, event.kind, event.seat, event.hand, event.card, event.face_down,
                        event.shoe, event.refill, event.stake, event.at, event.outcome, event.reason, event.net,
                        event.box, event.stakes, event.client_seed, event.secret);
    };
    const bool same_setup = left.setup && right.setup ? *left.setup == *right.setup : left.setup == right.setup;
    return same_setup && plain_fields(left) == plain_fields(right);
}

}  // namespace blackjack
