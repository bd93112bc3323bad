// A drill's questions: their cards, their right answers, and what those rest on.
#include <blackjack/drill.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/game/replay.hpp"
#include "engine/odds/dealer_finish.hpp"

namespace blackjack {
namespace {

using Asks = DrillQuestion::Kind;

constexpr int most_tries_at_a_hand = 4000;
constexpr int most_hands_weighed = 6;
constexpr int reach_of_a_count = 2;  // on each side of where the answer changes
constexpr RoundNumber rounds_between_true_counts = 4;

/// Even once the cut has been reached.
CountReading reading_after(const State& round, const Counting& counting) {
    PlayerView view = player_view(round);
    view.new_shoe_is_due = false;
    return counting.reading(view);
}

double chance_that_a_hit_busts(const PlayerView& view) {
    int cards = 0;
    for (int points = ace_points; points <= ten_points; ++points)
        cards += view.hand().total().plus(points).bust() ? view.unseen.shoe[points] : 0;
    return static_cast<double>(cards) / view.unseen.shoe.size();
}

}  // namespace

/// Two cards or now and then three, for which the fact holds. A chart's cell is best shown by a hand for which it is
/// right.
PlayerView Drill::deal_hand(const Fact& fact) {
    const ChartCell cell =
        fact.cell.value_or(ChartCell{{ChartHand::Type::hard, 12 + random_below(9)}, {ChartHand::Type::soft, 11}});
    const auto offered = [&](PlayerView view) {
        if (!fact.cell) view.legal = {Action::insure, Action::decline};
        return view;
    };
    PlayerView found = offered(typical_view(rules_, cell.first, cell.second));
    std::vector<Card> deck = ordered_cards(1);
    std::shuffle(deck.begin(), deck.end(), random_);
    Hand opponent;
    for (const Card typical : found.dealer) {
        const auto alike = std::ranges::find(deck, typical.points(), &Card::points);
        opponent.add(*alike);
        deck.erase(alike);
    }

    for (int tries = 0, weighed = 0; tries < most_tries_at_a_hand && weighed < most_hands_weighed; ++tries) {
        Hand hand;
        for (std::size_t cards = fact.cell && random_below(4) == 0 ? 3 : 2; hand.size() < cards;) {
            const auto drawn = deck.begin() + std::ssize(hand);
            std::iter_swap(drawn, drawn + random_below(static_cast<int>(deck.end() - drawn)));
            hand.add(*drawn);
        }
        if (hand.total().bust()) continue;
        const PlayerView view =
            offered(view_of_hands(rules_, hand, opponent, full_shoe_without(rules_, hand, opponent)));
        if (cell_of(view) != cell || view.legal == ActionSet{Action::stand}) continue;
        if (fact.index) {
            if (plan().choose(view, fact.index->at) != plan().choose(view, fact.index->at - 1)) return view;
            continue;
        }
        if (solver_->values(view).shortfall(plan().chart.choose(view)) == 0) return view;
        if (weighed++ == 0) found = view;
    }
    return found;
}

DrillQuestion Drill::question_on(const Fact& fact) {
    const auto at_count = [&](int count) {
        return CountReading{.count = count, .true_count = plan().counting->true_count};
    };
    if (fact.topic == Topic::bets) {
        const auto& steps = strategy_->bets().steps();
        const auto next = steps.upper_bound(fact.count);
        const int lowest = fact.count - (fact.count == steps.begin()->first ? reach_of_a_count : 0);
        const int highest = next == steps.end() ? fact.count + reach_of_a_count : next->first - 1;
        return {.kind = Asks::bet, .fact = fact, .count = at_count(lowest + random_below(highest - lowest + 1))};
    }
    solver_->trim();
    DrillQuestion question{.fact = fact, .view = deal_hand(fact)};
    if (fact.index) question.count = at_count(fact.index->at - reach_of_a_count + random_below(2 * reach_of_a_count));
    return question;
}

std::optional<DrillQuestion> Drill::next_of_the_shoe() {
    State& state = *shoe_;
    const Counting& counting = *plan().counting;
    const bool has_true_count = counting.true_count != TrueCount::running;
    if (has_true_count && question_ && question_->kind == Asks::running_count &&
        state.round % rounds_between_true_counts == 0) {
        constexpr int half_a_deck = deck_size / 2;  // nobody sees a tray any closer
        CountReading reading = reading_after(state, counting);
        reading.cards_unseen = std::max(1, (reading.cards_unseen + half_a_deck / 2) / half_a_deck) * half_a_deck;
        reading.count = counting.count(reading.running, reading.cards_unseen);
        return DrillQuestion{.kind = Asks::true_count, .fact = {Topic::count, "true count"}, .count = reading};
    }

    if (state.round > 0 && needs_new_shoe(state)) return std::nullopt;
    std::vector<Event> events;
    throw_if_refused(advance(state, StartRound{}, events));
    while (state.table.open) {
        const PlayerView view = player_view(state);
        advance_by_legal_action(state, plan().choose(view, plan().count(view)), events);
    }
    if (state.shoe.refilled) return std::nullopt;
    DrillQuestion question{.kind = Asks::running_count, .fact = {Topic::count, "running count"}, .round = state};
    if (state.round == 1) question.count = CountReading{.running = counting.start};
    return question;
}

DrillReply Drill::right_reply(const DrillQuestion& question) const {
    const int count = question.count ? question.count->count : 0;
    switch (question.kind) {
    case Asks::action: return plan().choose(question.view, count);
    case Asks::bet: return in_chips(strategy_->bets().at(count));
    case Asks::running_count: return reading_after(question.round, *plan().counting).running.value();
    case Asks::true_count: break;
    }
    return static_cast<double>(count);
}

Reasons Drill::reasons_for(const DrillQuestion& question) {
    const bool against_dealer = rules_.opponent == Opponent::dealer;
    const PlayerView& view = question.view;
    Reasons reasons;
    if (question.kind == Asks::running_count) {
        for (const Card card : question.round.table.cards_showing())
            reasons.tags.emplace_back(card, plan().counting->tag(card.points()));
    } else if (question.kind == Asks::bet && against_dealer && plan().counting->tells_cards_apart()) {
        if (count_values_.empty()) count_values_ = count_values(rules_, plan());
        if (const auto found = count_values_.find(question.count->count); found != count_values_.end())
            reasons.edge = found->second.edge;
    } else if (question.fact.index) {
        if (plan().counting->tells_cards_apart())
            reasons.share_of_tens = share_of_tens(rules_, *plan().counting, question.count->count);
    } else if (question.kind == Asks::action) {
        reasons.values = solver_->values(view);
        if (!question.fact.cell) return reasons;
        reasons.hit_busts = chance_that_a_hit_busts(view);
        if (against_dealer)
            reasons.dealer_busts =
                DealerFinish(rules_, view.dealer.total()).finishes_without_natural(view.unseen).back().second;
    }
    return reasons;
}

}  // namespace blackjack
