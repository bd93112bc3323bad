#include "engine/learning/round_graph.hpp"

#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

using Moment = RoundGraph::Moment;
using Needs = RoundGraph::Needs;

Needs needs_of(const std::optional<Event>& event) {
    if (!event) return Needs::no_card;
    if (event->kind == Kind::reveal) return Needs::hole_card;
    return event->face_down ? Needs::face_down_card : Needs::card;
}

/// Applies all that comes next and takes no card, and gives the event that then does, if any.
std::optional<Event> play_to_a_card(const Rules& rules, Moment& moment) {
    for (;; moment.chosen.reset()) {
        auto event =
            moment.chosen ? chosen_event(rules, moment.table, *moment.chosen) : forced_event(rules, moment.table);
        if (!event || takes_card(event->kind) || event->kind == Kind::reveal) return event;
        apply(moment.table, *event);
    }
}

void give_card(Moment& moment, Event& event, Card card) {
    if (event.kind == Kind::reveal) moment.table.dealer = {moment.table.dealer[0], card};
    event.card = card;
    apply(moment.table, event);
    moment.chosen.reset();
}

TrainingTables::Progress progress_at(const Rules& rules, const Table& table) {
    const Turn turn = table.open ? whose_turn(rules, table).value() : Turn{};
    const Total opponent = rules.opponent == Opponent::rival ? table.dealer.total() : Hand{table.dealer[0]}.total();
    return {Observation::of(rules, table.box(turn.box).hands[turn.hand].cards, opponent, legal_actions(rules, table)),
            table.net()};
}

/// Equal for moments of a round with one hand that look alike, and have the same future.
std::uint64_t signature(const Rules& rules, const Moment& moment) {
    std::uint64_t bits = 0;
    const auto note = [&](auto value, unsigned width) { bits = bits << width | static_cast<std::uint64_t>(value); };
    const Table& table = moment.table;
    const PlayerHand& hand = table.box(1).hands[0];
    const Hand showing = table.dealer_showing();
    for (const Hand* cards : {&hand.cards, &showing}) {
        note(cards->total().hard(), 6);
        note(cards->total().soft(), 1);
        note(std::min<std::size_t>(cards->size(), 3), 2);
    }
    note(rules.charlie > 0 ? hand.cards.size() : 0, 4);
    note(hand.cards.size() == 1 || is_pair(rules, hand.cards) ? hand.cards[0].rank() : Rank{}, 4);
    const bool may_end_at_the_deal = rules.opponent == Opponent::dealer && !table.open && showing.size() == 2;
    note(may_end_at_the_deal ? showing[0].points() : 0, 4);
    note(table.box(1).insurance, 2);
    note(moment.chosen.value_or(Action::stand), 3);  // a stand never waits for a card
    for (const bool flag : {is_natural(rules, table.dealer, false), hand.stood, hand.doubled, hand.surrendered,
                            table.open, table.hole_hidden, table.dealer_stood, table.player_moved_last}) {
        note(flag, 1);
    }
    return bits;
}

}  // namespace

RoundGraph::RoundGraph(const Rules& rules) : rules_(rules) {
    Moment start;
    apply(start.table,
          {.kind = Kind::round_start, .stakes = std::vector(static_cast<std::size_t>(rules.boxes), one_chip)});
    start_ = link_to(start);
}

RoundGraph::Link RoundGraph::explore(Moment moment, Card card) {
    Event event = play_to_a_card(rules_, moment).value();
    give_card(moment, event, card);
    return link_to(std::move(moment));
}

RoundGraph::Link RoundGraph::explore(Moment moment, Action action) {
    moment.chosen = action;
    return link_to(std::move(moment));
}

RoundGraph::Link RoundGraph::link_to(Moment moment) {
    const std::optional<Event> due = play_to_a_card(rules_, moment);
    const auto [known, is_new] = known_.try_emplace(signature(rules_, moment));
    if (!is_new) return known->second;
    known->second = Link{static_cast<std::uint32_t>(links_.size()) & (~0U >> 3U), needs_of(due)};
    links_.emplace_back();
    progress_.push_back(due ? TrainingTables::Progress{} : progress_at(rules_, moment.table));
    moments_.push_back(std::move(moment));
    return known->second;
}

TrainingTables::Progress RoundGraph::play_on(Place& place, Moment moment,
                                             const std::function<Card(Needs)>& draw) const {
    while (auto event = play_to_a_card(rules_, moment)) give_card(moment, *event, draw(needs_of(event)));
    place.off_the_graph = std::make_shared<const Moment>(std::move(moment));
    return progress_at(rules_, place.off_the_graph->table);
}

}  // namespace blackjack
