#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

HandSetting setting_of(const TableBox& box, const Table& table) { return {box.hands.size(), table.dealer[0]}; }

Event box_event(Kind kind, const Table& table, const TableBox& box) {
    Event event{.kind = kind, .seat = Seat::player};
    if (table.box_count > 1) event.box = box.number;
    return event;
}

Event hand_event(Kind kind, const Table& table, const TableBox& box, std::size_t index) {
    Event event = box_event(kind, table, box);
    if (box.is_split()) event.hand = box.hands[index].number;
    return event;
}

Event opponent_move(const Rules& rules, const Table& table) {
    return {.kind = opponent_draws(rules, table.dealer.total()) ? Kind::hit : Kind::stand, .seat = Seat::dealer};
}

Event settled(Event event, const Settlement& result) {
    event.outcome = result.outcome;
    event.reason = result.reason;
    event.net = result.net;
    return event;
}

std::optional<Event> next_settlement(const Rules& rules, const Table& table) {
    for (const TableBox& box : table.boxes) {
        if (box.insurance == Insurance::taken && !box.insurance_result)
            return settled(box_event(Kind::settle, table, box), insurance_settlement(rules, box, table.dealer));
        for (std::size_t index = 0; index < box.hands.size(); ++index) {
            if (!box.hands[index].result)
                return settled(hand_event(Kind::settle, table, box, index),
                               settlement(rules, box, index, table.dealer));
        }
    }
    return std::nullopt;
}

/// A card to each box, the up card, a second to each box, and any hole card.
std::optional<Event> next_of_the_deal(const Rules& rules, const Table& table) {
    if (table.dealer.size() >= 2 || table.has_hole_card) return std::nullopt;
    for (const TableBox& box : table.boxes) {
        if (!box.is_split() && box.hands[0].cards.size() <= table.dealer.size())
            return box_event(Kind::deal, table, box);
    }
    if (!table.dealer.empty() && !rules.hole_card) return std::nullopt;
    return Event{.kind = Kind::deal, .seat = Seat::dealer, .face_down = !table.dealer.empty()};
}

/// Whether a dealer's natural would change the result of a box that has no live hand.
bool hangs_on_a_natural(const Rules& rules, const TableBox& box, Card up) {
    const auto is_charlie_or_late_surrender = [&](const PlayerHand& hand) {
        return is_charlie(rules, hand.cards) || (hand.surrendered && !surrender_is_early(rules, up));
    };
    return box.insurance == Insurance::taken || has_natural(rules, box) || has_spared_bets(rules, box) ||
           std::ranges::any_of(box.hands, is_charlie_or_late_surrender);
}

bool needs_second_card(const Rules& rules, const Table& table) {
    const Card up = table.dealer[0];
    const auto hangs = [&](const TableBox& box) { return hangs_on_a_natural(rules, box, up); };
    return has_live_hand(rules, table) || (may_make_natural(up) && std::ranges::any_of(table.boxes, hangs));
}

std::optional<Event> forced_against_dealer(const Rules& rules, const Table& table) {
    if (auto deal = next_of_the_deal(rules, table)) return deal;
    const bool dealer_has_begun = rules.hole_card ? !table.hole_hidden : table.dealer.size() > 1;
    if (const auto turn = dealer_has_begun ? std::nullopt : whose_turn(rules, table)) {
        const TableBox& box = table.box(turn->box);
        if (box.hands[turn->hand].cards.size() < 2) return hand_event(Kind::deal, table, box, turn->hand);
        return std::nullopt;
    }
    if (table.hole_hidden)
        return Event{.kind = Kind::reveal,
                     .seat = Seat::dealer,
                     .card = table.dealer.size() < 2 ? std::nullopt : std::optional(table.dealer[1])};
    if (!rules.hole_card && table.dealer.size() < 2 && needs_second_card(rules, table))
        return Event{.kind = Kind::deal, .seat = Seat::dealer};

    const bool dealer_has_finished =
        table.dealer_stood || table.dealer.total().bust() || is_natural(rules, table.dealer, false);
    if (!dealer_has_finished && has_live_hand(rules, table)) return opponent_move(rules, table);
    return next_settlement(rules, table);
}

std::optional<Event> forced_against_rival(const Rules& rules, const Table& table) {
    const PlayerHand& hand = table.box(1).hands[0];
    if (hand.cards.size() < 2) return box_event(Kind::deal, table, table.box(1));
    if (table.dealer.size() < 2) return Event{.kind = Kind::deal, .seat = Seat::dealer};
    if (table.player_moved_last) return opponent_move(rules, table);
    const bool someone_bust = hand.cards.total().bust() || table.dealer.total().bust();
    if (someone_bust || (hand.stood && table.dealer_stood)) return next_settlement(rules, table);
    return std::nullopt;
}

Money cost_of(Action action, const TableBox& box) {
    if (action == Action::insure) return box.stake / 2;
    return action == Action::double_down || action == Action::split ? box.stake : Money{};
}

bool can_afford(const Table& table, const TableBox& box, Action action) {
    if (!table.purse || table.purse->box.value_or(box.number) != box.number) return true;
    return cost_of(action, box) == Money{} || cost_of(action, box) <= table.not_yet_staked();
}

ActionSet actions_by_the_rules(const Rules& rules, const Table& table, const Turn& turn) {
    if (turn.is_about_insurance) return {Action::insure, Action::decline};
    const TableBox& box = table.box(turn.box);
    return hand_actions(rules, box.hands[turn.hand], setting_of(box, table));
}

/// Of an action that is not legal now.
Refusal why_not(const Rules& rules, const Table& table, Action action) {
    if (!table.open) return {Refusal::Code::no_round_open};
    const auto turn = whose_turn(rules, table);
    if (!turn || forced_event(rules, table)) return {Refusal::Code::not_players_turn};
    const TableBox& box = table.box(turn->box);
    if (actions_by_the_rules(rules, table, *turn).contains(action))
        return {.code = Refusal::Code::cannot_afford, .amount = cost_of(action, box), .limit = table.not_yet_staked()};
    if (turn->is_about_insurance) return {Refusal::Code::insurance_first};
    Refusal refusal{obstacle(rules, box.hands[turn->hand].cards, setting_of(box, table), action).value()};
    if (refusal.code == Refusal::Code::total_may_not_double) refusal.detail = totals_text(rules.doubling);
    return refusal;
}

}  // namespace

std::optional<Turn> whose_turn(const Rules& rules, const Table& table) {
    if (offers_insurance(rules, table.dealer[0])) {
        for (const TableBox& box : table.boxes) {
            if (box.insurance == Insurance::undecided) return Turn{box.number, 0, true};
        }
    }
    if (is_natural(rules, table.dealer, false) && dealer_looks(rules, table.dealer[0])) return std::nullopt;
    for (const TableBox& box : table.boxes) {
        if (has_natural(rules, box)) continue;
        for (std::size_t index = 0; index < box.hands.size(); ++index) {
            if (!has_ended(rules, box.hands[index], setting_of(box, table))) return Turn{box.number, index};
        }
    }
    return std::nullopt;
}

bool has_live_hand(const Rules& rules, const Table& table) {
    const auto is_live = [&](const PlayerHand& hand) {
        return !hand.surrendered && !hand.cards.total().bust() && !is_charlie(rules, hand.cards);
    };
    return std::ranges::any_of(table.boxes, [&](const TableBox& box) {
        return !has_natural(rules, box) && std::ranges::any_of(box.hands, is_live);
    });
}

std::optional<Event> forced_event(const Rules& rules, const Table& table) {
    if (!table.open) return std::nullopt;
    return rules.opponent == Opponent::dealer ? forced_against_dealer(rules, table)
                                              : forced_against_rival(rules, table);
}

ActionSet legal_actions(const Rules& rules, const Table& table) {
    const auto turn = table.open && !forced_event(rules, table) ? whose_turn(rules, table) : std::nullopt;
    if (!turn) return {};
    ActionSet legal = actions_by_the_rules(rules, table, *turn);
    if (!table.purse) return legal;
    for (const Action action : all_actions) {
        if (!can_afford(table, table.box(turn->box), action)) legal.remove(action);
    }
    return legal;
}

std::optional<Refusal> refusal_of_action(const Rules& rules, const Table& table, Action action) {
    if (legal_actions(rules, table).contains(action)) return std::nullopt;
    Refusal refusal = why_not(rules, table, action);
    refusal.action = action;
    return refusal;
}

std::optional<Refusal> refusal_of_stakes(const Rules& rules, std::span<const Money> stakes) {
    if (std::ssize(stakes) != rules.boxes) return Refusal{Refusal::Code::wrong_bet_count, rules.boxes};
    for (const Money stake : stakes) {
        if (!rules.betting && stake != one_chip) return Refusal{Refusal::Code::no_betting};
        const bool is_bet = is_whole_chips(stake) && stake >= one_chip && stake <= one_chip * largest_bet_in_chips;
        if (!is_bet && (stake != Money{} || rules.boxes == 1)) return Refusal{Refusal::Code::bad_bet};
    }
    if (std::ranges::count(stakes, Money{}) == rules.boxes) return Refusal{Refusal::Code::no_bet};
    return std::nullopt;
}

Event chosen_event(const Rules& rules, const Table& table, Action action) {
    const Turn turn = whose_turn(rules, table).value_or(Turn{});
    return hand_event(kind_of(action), table, table.box(turn.box), turn.hand);
}

}  // namespace blackjack
