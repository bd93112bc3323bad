#include <utility>

#include <blackjack/conformance.hpp>
#include <blackjack/game.hpp>
#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

/// The first is small, so that it changes any total that it is wrongly added to. The rest soon end a hand.
std::vector<Card> spares_after(std::vector<Card> taken, std::span<const Card> first, int decks) {
    using enum Rank;
    std::vector<Card> spares;
    const auto take = [&](Card card) {
        if (spares.size() == spare_card_count || std::ranges::count(taken, card) >= decks) return;
        taken.push_back(card);
        spares.push_back(card);
    };
    std::ranges::for_each(first, take);
    for (const Suit suit : {Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades}) {
        for (const Rank rank : {three, king, nine, eight, queen, seven, jack, six, ten, five, four, two, ace})
            take({rank, suit});
    }
    return spares;
}

template <typename Item>
std::optional<Item> take_next(std::span<const Item>& items) {
    if (items.empty()) return std::nullopt;
    return std::exchange(items, items.subspan(1)).front();
}

}  // namespace

std::vector<Card> TestCase::cards(std::optional<Seat> seat) const {
    std::vector<Card> dealt;
    for (const Event& event : events) {
        if (takes_card(event.kind) && (!seat || event.seat == seat)) dealt.push_back(*event.card);
    }
    return dealt;
}

std::vector<Action> TestCase::actions() const {
    std::vector<Action> chosen;
    for (const Event& event : events) {
        if (const auto action = action_of(event)) chosen.push_back(*action);
    }
    return chosen;
}

std::optional<TestCase> play_script(const Rules& rules, const Script& script) {
    TestCase played{rules, {{.kind = Kind::round_start, .stake = script.stake, .at = Timestamp{}}}, {}, {}, {}};
    std::span<const Card> player = script.player;
    std::span<const Card> dealer = script.dealer;
    std::span<const Action> actions = script.actions;
    for (apply(played.table, played.events.back()); played.table.open; apply(played.table, played.events.back())) {
        auto event = forced_event(rules, played.table);
        if (!event) {
            const ActionSet legal = played.legal.emplace_back(legal_actions(rules, played.table));
            const Action about_insurance = script.insures ? Action::insure : Action::decline;
            const Action action =
                legal.contains(about_insurance) ? about_insurance : take_next(actions).value_or(Action::stand);
            if (!legal.contains(action)) return std::nullopt;
            event = chosen_event(rules, played.table, action);
        }
        if (takes_card(event->kind)) event->card = take_next(event->seat == Seat::player ? player : dealer);
        if (takes_card(event->kind) && !event->card) return std::nullopt;
        played.events.push_back(std::move(*event));
    }
    const std::vector<Card> dealt = played.cards();
    if (std::ranges::any_of(dealt, [&](Card card) { return std::ranges::count(dealt, card) > rules.decks; }))
        return std::nullopt;
    played.spares = spares_after(dealt, dealer, rules.decks);
    return played;
}

std::vector<TestCase> cases_of_round(Rules rules, std::span<const Event> round) {
    rules.boxes = 1;
    Table table;
    for (const Event& event : round) apply(table, event);
    std::vector<TestCase> cases;
    for (const TableBox& box : table.boxes) {
        Script script{.dealer = {table.dealer.begin(), table.dealer.end()},
                      .insures = box.insurance == Insurance::taken,
                      .stake = box.stake};
        for (const Event& event : round) {
            if (event.seat != Seat::player || event.box.value_or(1) != box.number) continue;
            if (takes_card(event.kind)) script.player.push_back(*event.card);
            const auto action = action_of(event);
            if (action && action != Action::insure && action != Action::decline) script.actions.push_back(*action);
        }
        cases.push_back(play_script(rules, script).value());
    }
    return cases;
}

}  // namespace blackjack
