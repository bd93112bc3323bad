// The table and the shoe.
#include <cmath>

#include <blackjack/play_rules.hpp>
#include <fmt/ranges.h>

#include "model/shown.hpp"

namespace blackjack::inspector {
namespace {

/// A box's number and a hand's.
using Slot = std::pair<BoxNumber, int>;
constexpr Slot opponent_slot{0, 0};

/// Every card dealt in the history, in order, with the hole card hidden where it must be.
std::vector<ShownCard> dealt_cards(std::span<const Event> history, bool players_view) {
    std::vector<ShownCard> cards;
    for (const Event& event : history) {
        if (takes_card(event.kind))
            cards.push_back({event.card, event.face_down, event.seq, &event == &history.back()});
        if (event.kind != Kind::reveal) continue;
        for (ShownCard& card : cards) {
            if (card.face_down)
                card = {card.card ? card.card : event.card, false, card.card ? card.dealt_by : event.seq,
                        &event == &history.back()};
        }
    }
    for (ShownCard& card : cards) {
        if (card.face_down && players_view) card.card.reset();
    }
    return cards;
}

/// A fair game's deal does not name the hole card, which the state may know all the same.
void name_hole_card(std::vector<ShownCard>& cards, const Hand& dealer) {
    for (ShownCard& card : cards) {
        if (card.face_down && !card.card && dealer.size() > 1) card.card = dealer[1];
    }
}

template <typename Test>
std::span<const Event> since_last(std::span<const Event> history, Test test) {
    const auto last = std::find_if(history.rbegin(), history.rend(), test);
    return last == history.rend() ? history : history.last(static_cast<std::size_t>(last - history.rbegin()) + 1);
}

std::map<Slot, std::vector<ShownCard>> cards_by_hand(std::span<const Event> round, bool players_view) {
    std::map<Slot, std::vector<ShownCard>> hands;
    const std::vector<ShownCard> cards = dealt_cards(round, players_view);
    auto card = cards.begin();
    std::map<BoxNumber, int> splits;
    for (const Event& event : round) {
        const BoxNumber box = event.box.value_or(1);
        auto& hand = hands[event.seat == Seat::dealer ? opponent_slot : Slot{box, event.hand.value_or(1)}];
        if (takes_card(event.kind)) hand.push_back(*card++);
        if (event.kind == Kind::split && hand.size() == 2) {
            hands[{box, 1 + ++splits[box]}] = {hand.back()};
            hand.pop_back();
        }
    }
    return hands;
}

std::string motto(const Rules& rules) { return fmt::format("{}", fmt::join(felt_phrases(rules), "  ·  ")); }

std::string stake_text(const Rules& rules, const TableBox& box, const std::string& insured = "insured") {
    std::string text = rules.betting && box.is_staked() ? money_text(box.stake) : "";
    if (box.insurance == Insurance::taken) text += text.empty() ? insured : ", " + insured;
    if (box.insurance_result && rules.betting) text += " " + signed_money_text(box.insurance_result->net);
    return text;
}

ShownHand shown_hand(const Rules& rules, const TableBox& box, const PlayerHand& hand) {
    ShownHand shown{.title = hand_title(std::nullopt, box.is_split() ? std::optional(hand.number) : std::nullopt),
                    .box = box.number};
    if (!hand.cards.empty()) shown.total = player_standing_text(rules, hand.cards, box.is_split());
    if (!hand.cards.empty()) shown.brief_total = total_text(hand.cards.total());
    if (has_natural(rules, box)) shown.brief_total = "BJ";
    shown.doubled = hand.doubled;
    if (!hand.result) return shown;
    shown.outcome = hand.result->outcome;
    shown.result = shown.brief_result = upper_case(name(hand.result->outcome));
    if (!rules.betting || hand.result->net == Money{}) return shown;
    shown.brief_result = signed_money_text(hand.result->net);
    shown.result += " " + shown.brief_result;
    return shown;
}

}  // namespace

std::span<const Event> this_round(std::span<const Event> history) {
    return since_last(history,
                      [](const Event& event) { return event.kind == Kind::round_start || starts_shoe(event); });
}

ShownTable show_table(const OpenGame& open_game) {
    ShownTable shown = show_table(open_game.cursor().state(), open_game.cursor().history(), open_game.players_view());
    shown.damaged = !open_game.cursor().place().checked().is_sound();
    if (!open_game.cursor().place().checked().shoe_is_sound()) shown.balance.clear();
    shown.unproved = open_game.cursor().place().checked().awaits_disclosure();
    if (!open_game.game().start().is_sound()) shown.motto = "The rules are damaged";
    return shown;
}

ShownTable show_table(const State& state, std::span<const Event> history, bool players_view) {
    ShownHand empty_seat{.title = "Player"};
    if (!state.setup) return {.opponent = {}, .hands = {empty_seat}};
    const Rules& rules = state.rules();
    const Table& table = state.table;
    ShownTable shown{.opponent = {.title = std::string(opponent_title(rules))}, .motto = motto(rules)};
    if (state.balance) shown.balance = "Balance " + money_text(*state.balance);
    const auto turn = legal_actions(rules, table).empty() ? std::nullopt : whose_turn(rules, table);
    for (BoxNumber number = 1; number <= rules.boxes && rules.boxes > 1; ++number)
        shown.boxes.push_back({number, stake_text(rules, table.box(number)),
                               stake_text(rules, table.box(number), "ins."), turn && turn->box == number});
    if (table.boxes.empty()) {
        if (rules.boxes == 1) shown.hands.push_back(std::move(empty_seat));
        return shown;
    }

    auto cards = cards_by_hand(this_round(history), players_view);
    const Hand opponent = players_view ? table.dealer_showing() : table.dealer;
    if (rules.boxes == 1) shown.stake = (rules.betting ? "Stake " : "") + stake_text(rules, table.box(1));
    shown.opponent.cards = cards[opponent_slot];
    name_hole_card(shown.opponent.cards, opponent);
    if (!opponent.empty())
        shown.opponent.total = table.hole_hidden ? showing_text(opponent[0]) : standing_text(rules, opponent);
    for (const TableBox& box : table.boxes) {
        for (const std::size_t index : hands_by_number(box)) {
            ShownHand& hand = shown.hands.emplace_back(shown_hand(rules, box, box.hands[index]));
            hand.cards = cards[{box.number, box.hands[index].number}];
            hand.to_play = turn && turn->box == box.number && turn->hand == index;
        }
    }
    return shown;
}

ShownTable show_table(const Rules& rules, const Table& table) {
    const auto laid_out = [](const Hand& hand) {
        std::vector<ShownCard> cards;
        for (const Card card : hand) cards.push_back({card});
        return cards;
    };
    const Hand opponent = table.dealer_showing();
    ShownTable shown{.opponent = {std::string(opponent_title(rules)), laid_out(opponent)}, .motto = motto(rules)};
    shown.opponent.total = table.hole_hidden ? showing_text(opponent[0]) : standing_text(rules, opponent);
    if (table.hole_hidden) shown.opponent.cards.push_back({.card = std::nullopt, .face_down = true});
    for (const PlayerHand& hand : table.box(1).hands)
        shown.hands.emplace_back(shown_hand(rules, table.box(1), hand)).cards = laid_out(hand.cards);
    return shown;
}

ShownShoe show_shoe(const OpenGame& open_game, const CountSystem& system) {
    if (!open_game.cursor().place().checked().shoe_is_sound()) return {.rests_on_damage = true};
    const State state = open_game.cursor().state();
    if (!state.setup || state.shoe.size == 0) return {};
    ShownShoe shown{.number = state.shoe.number, .size = state.shoe.size};
    if (!state.shoe.refilled && cut_position(state.rules()) > 0) shown.cut = cut_position(state.rules());

    // A refill puts the discards back, so then only this round's cards are out of the shoe.
    const std::vector<Event> history = open_game.cursor().history();
    const auto out = state.shoe.refilled ? this_round(history) : since_last(history, starts_shoe);
    shown.dealt = dealt_cards(out, open_game.players_view());
    if (!open_game.players_view()) name_hole_card(shown.dealt, state.table.dealer);
    shown.proof = proof_of(*open_game.cursor().place().shoe);
    if (state.is_dealt(Dealt::by_shoe)) shown.client_seed = state.shoe.client_seed;
    const int decks = state.rules().decks;
    shown.left.fill(decks * suit_count);
    for (const ShownCard& dealt : shown.dealt) {
        if (dealt.card) --shown.left[static_cast<std::size_t>(dealt.card->rank()) - 1];
    }
    const CardCounts unseen = unseen_cards(player_view(state));
    shown.counting = system.for_decks(decks);
    const RunningCount running = shown.counting.running(decks, unseen);
    const double to_a_tenth = std::round(10 * true_count(running, unseen.size())) / 10;
    shown.count = fmt::format("{} {}", system.title, card_count_text(running.value()));
    shown.count += system.is_balanced() ? ", true count " + card_count_text(to_a_tenth) : ", a running count";
    const std::size_t from_this_order = std::min({state.shoe.dealt, shown.dealt.size(), shown.size});
    shown.dealt.erase(shown.dealt.begin(), shown.dealt.end() - static_cast<std::ptrdiff_t>(from_this_order));
    return shown;
}

}  // namespace blackjack::inspector
