#include "engine/analysis/simulation/round_machine.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "engine/analysis/odds/position.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/rules/play_rules.hpp"

namespace blackjack {
namespace {

/// Equal for unsplit tables that the rules and any chart must treat alike.
std::uint64_t signature(const Rules& rules, const Table& table, const Event& pending) {
    std::uint64_t bits = 0;
    const auto note = [&](auto value, unsigned width) { bits = bits << width | static_cast<std::uint64_t>(value); };
    const PlayerHand& player = table.hands[0];
    for (const Hand* hand : {&player.cards, &table.dealer}) {
        note(hand->total().hard(), 6);
        note(hand->total().soft(), 1);
        note(std::min<std::size_t>(hand->size(), 3), 2);
    }
    note(rules.charlie > 0 ? player.cards.size() : 0, 3);
    note(table.hole_hidden ? table.dealer[0].points() : 0, 4);
    note(table.insurance, 2);
    note(pending.kind, 4);
    for (const bool flag : {player.cards.is_pair(), player.doubled, player.stood, player.surrendered, table.hole_hidden,
                            table.dealer_stood, table.player_moved_last, pending.seat == Seat::player}) {
        note(flag, 1);
    }
    return bits;
}

}  // namespace

RoundResult RoundResult::of(const Table& settled, std::optional<BoxNumber> only) {
    RoundResult result{.stake = {}, .net = {}, .dealer_bust = settled.dealer.total().bust()};
    for (const BoxView box : settled.staked_boxes()) {
        if (only.value_or(box.number) != box.number) continue;
        result.stake += box.stake;
        result.net += box.net();
        for (const PlayerHand& hand : box.hands) result.player_bust = result.player_bust || hand.cards.total().bust();
    }
    return result;
}

class RoundMachine::Builder {
public:
    Builder(RoundMachine& machine, const Rules& rules, const Chart& chart) : machine_(machine), chart_(chart) {
        position_.setup = std::make_shared<const Setup>(Setup{.seed = "", .rules = rules});
    }

    /// Plays on until a card is needed or the round ends.
    State state_of(Table table) {
        const Rules& rules = position_.rules();
        while (table.open) {
            auto event = forced_event(rules, table);
            if (!event) {
                position_.table = table;
                event = chosen_event(rules, table, chart_.choose(player_view(position_)));
            }
            if (event->kind == Kind::split) return hand_over;
            if (takes_card(event->kind)) return state_awaiting_card(table, *event);
            apply(table, *event);
        }
        return state_for(RoundResult::of(table));
    }

private:
    using Row = std::array<State, row_width>;

    State state_for(const RoundResult& result) {
        auto& results = machine_.results_;
        const auto known = std::ranges::find(results, result, &std::pair<State, RoundResult>::second);
        if (known != results.end()) return known->first;
        return results.emplace_back(start + static_cast<State>(results.size() + 1) * row_width, result).first;
    }

    State state_awaiting_card(const Table& table, Event pending) {
        const std::uint64_t key = signature(position_.rules(), table, pending);
        if (const auto known = by_signature_.find(key); known != by_signature_.end()) return known->second;
        Row row{};
        for (int points = ace_points; points <= ten_points; ++points) {
            Table dealt = table;
            pending.card = card_worth(points);
            apply(dealt, pending);
            std::fill(row.begin() + points, row.end(), state_of(dealt));  // court cards keep the ten's
        }
        // States with the same future are one, which keeps the table in the processor's cache.
        const auto [merged, added] = by_row_.try_emplace(row, static_cast<State>(machine_.next_.size()));
        if (added) machine_.next_.insert(machine_.next_.end(), row.begin(), row.end());
        return by_signature_[key] = merged->second;
    }

    RoundMachine& machine_;
    const Chart& chart_;
    blackjack::State position_;
    std::unordered_map<std::uint64_t, State> by_signature_;
    std::map<Row, State> by_row_;
};

RoundMachine::RoundMachine(const Rules& rules, const Chart& chart) : next_(first_playing_state) {
    Table table;
    apply(table, Event{.kind = Kind::round_start});
    const State first = Builder(*this, rules, chart).state_of(table);
    for (State state = start; state < first_playing_state; state += row_width) {
        std::copy_n(next_.begin() + first, row_width, next_.begin() + state);
    }
}

}  // namespace blackjack
