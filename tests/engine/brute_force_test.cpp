// Holds the solvers to the engine itself, where no outside values exist: duels, odd rules, and shoes that run out.
#include <limits>
#include <set>

#include <blackjack/learning.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

/// One way that the hidden cards may lie. The hole card is really dealt, and the discards really refill the shoe.
struct World {
    Table table;
    CardCounts shoe;
    CardCounts discards;
    double chance;
};

void deal(World world, Event event, int points, std::vector<World>& worlds) {
    if (world.shoe.size() == 0) world.shoe = world.discards;
    if (world.shoe[points] == 0) return;
    world.chance *= static_cast<double>(world.shoe[points]) / world.shoe.size();
    world.shoe.remove(points);
    event.card = card_worth(points);
    apply(world.table, event);
    worlds.push_back(world);
}

double value_of_best_play(const Rules& rules, const std::vector<World>& worlds);

double value_after(const Rules& rules, std::vector<World> worlds, const Event& event) {
    if (!takes_card(event.kind)) {
        for (World& world : worlds) apply(world.table, event);
        return value_of_best_play(rules, worlds);
    }
    double value = 0;
    for (int points = ace_points; points <= ten_points; ++points) {
        std::vector<World> dealt;
        for (const World& world : worlds) deal(world, event, points, dealt);
        if (!dealt.empty()) value += value_of_best_play(rules, dealt);
    }
    return value;
}

/// The worlds look alike to the player, who must therefore choose alike in all of them.
double value_of_best_play(const Rules& rules, const std::vector<World>& worlds) {
    const Table& table = worlds.front().table;
    if (!table.open) return worlds.front().chance * in_chips(table.net());
    double value = 0;
    if (forced_event(rules, table)) {
        const Event forced = *forced_event(rules, table);
        if (forced.kind == Kind::deal && forced.seat == Seat::player) return value_after(rules, worlds, forced);
        for (const World& world : worlds) value += value_after(rules, {world}, *forced_event(rules, world.table));
        return value;
    }
    value = -std::numeric_limits<double>::infinity();
    for (const Action action : to_list(legal_actions(rules, table))) {
        value = std::max(value, value_after(rules, worlds, chosen_event(rules, table, action)));
    }
    return value;
}

CardCounts counts_of(std::string_view cards) {
    CardCounts counts;
    for (const CardPattern& card : parse_cards(cards)) counts.add(points(card.rank));
    return counts;
}

std::vector<World> worlds_behind(const PlayerView& view) {
    World seen{{.open = true, .boxes = {{.stake = one_chip, .hands = view.hands}}, .dealer = view.dealer},
               view.unseen.shoe,
               view.unseen.discards,
               1};
    if (view.rules.opponent == Opponent::rival || !view.rules.hole_card) return {seen};
    std::vector<World> worlds;
    for (int hole = ace_points; hole <= ten_points; ++hole)
        deal(seen, {.kind = Kind::deal, .seat = Seat::dealer, .face_down = true}, hole, worlds);
    if (dealer_looks(view.rules, view.dealer[0]))
        std::erase_if(worlds, [](const World& world) { return world.table.dealer.is_two_card_21(); });
    return worlds;
}

Event event_by(const FixedPlay& play, const Rules& rules, const Table& table) {
    if (auto forced = forced_event(rules, table)) return *forced;
    const Hand& hand = table.box(1).hands[whose_turn(rules, table)->hand].cards;
    const auto seen = Observation::of(rules, hand, table.dealer_showing().total(), legal_actions(rules, table));
    return chosen_event(rules, table, play(seen));
}

/// Over every order of these very cards.
double value_by(const FixedPlay& play, const Rules& rules, const Table& table, const std::multiset<Rank>& shoe) {
    if (!table.open) return in_chips(table.net());
    Event event = event_by(play, rules, table);
    const auto value_with = [&](const std::multiset<Rank>& rest) {
        Table next = table;
        apply(next, event);
        return value_by(play, rules, next, rest);
    };
    if (!takes_card(event.kind)) return value_with(shoe);
    double sum = 0;
    for (auto rank = shoe.begin(); rank != shoe.end(); rank = shoe.upper_bound(*rank)) {
        std::multiset<Rank> rest = shoe;
        rest.erase(rest.find(*rank));
        event.card = Card(*rank, Suit::spades);
        sum += static_cast<double>(shoe.count(*rank)) * value_with(rest);
    }
    return sum / static_cast<double>(shoe.size());
}

/// A policy's value off a shoe of one deck that has just these cards left: by the solver, and by every deal of them.
std::pair<double, double> both_values(const FixedPlay& play, const Rules& rules, std::string_view cards_left) {
    std::multiset<Rank> shoe;
    for (const CardPattern& card : parse_cards(cards_left)) shoe.insert(card.rank);
    std::vector<CardPattern> seen;
    for (int rank = 1; rank <= rank_count; ++rank)
        seen.insert(seen.end(), suit_count - shoe.count(static_cast<Rank>(rank)), {static_cast<Rank>(rank), {}});
    Table table;
    apply(table, {.kind = Kind::round_start});
    return {policy_value(rules, shoe_without(rules, seen), play), value_by(play, rules, table, shoe)};
}

}  // namespace

TEST_CASE("the solvers agree with a search of every way the engine can play") {
    const auto [rules_text, hand, opponent] = GENERATE(table<std::string, std::string, std::string>({
        {"duel", "7 5", "6 4"},
        {"duel stand_on=18", "A 4", "T 3"},
        {"classic stand_on=19", "9 4", "T"},
        {"casino insurance=false surrender=true hit_soft_17=true", "A 6", "A"},
        {"casino stand_on=14", "6 5", "6"},
        {"casino hole_card=false surrender=true", "6 5", "T"},
        {"casino hole_card=false original_bets_only=true early_surrender=ten", "7 4", "T"},
        {"casino hole_card=false original_bets_only=true insurance=false surrender=true", "9 5", "A"},
        {"casino charlie=5", "2 3 4", "T"},
        {"casino peek=none surrender=true insurance=false", "6 5", "A"},
        {"casino peek=ace surrender=true double=8-11", "5 3", "T"},
        {"casino peek=ace insurance=false double=4-20", "9 4", "A"},
        {"casino peek=none original_bets_only=true charlie=5", "2 3 4", "T"},
        {"casino peek=ace original_bets_only=true", "7 4", "T"},
        {"european charlie=5 insurance=false stand_on_21=false", "A 2 4", "A"},
    }));
    const std::string shoe = GENERATE("A A 3 4 5 6 7 8 9 T T T T T", "A 5 9 T", "4 T", "6");
    INFO(rules_text << ": " << hand << " against " << opponent << " from " << shoe);
    const Rules rules = rules_of(rules_text);
    PlayerView view = view_of_named_cards(rules, parse_cards(hand), parse_cards(opponent), {});
    view.unseen = {counts_of(shoe), counts_of("A 2 4 6 7 8 9 T T T T")};

    const std::vector<World> worlds = worlds_behind(view);
    double possible = 0;
    for (const World& world : worlds) possible += world.chance;
    const ActionValues values = make_solver(rules)->values(view);
    for (const Action action : to_list(view.legal)) {
        CHECK_THAT(
            values[action],
            near(value_after(rules, worlds, chosen_event(rules, worlds.front().table, action)) / possible, 1e-12));
    }
}

// A split's value rests on a convention for playing its hands, which best play can beat. Split aces have no choices, so
// there it is exact; otherwise best play is an upper bound, and a close one.
TEST_CASE("the value of splitting a pair agrees with that search", "[slow]") {
    const std::string rules_text = std::string("casino max_hands=2 insurance=false ") +
                                   GENERATE("", "hole_card=false", "hole_card=false original_bets_only=true",
                                            "charlie=5", "peek=none original_bets_only=true");
    const auto [pair, margin] = GENERATE(std::pair("A A", 1e-12), std::pair("9 9", 0.01), std::pair("8 8", 0.03));
    const char* const up = GENERATE("T", "6");
    INFO(rules_text << ": " << pair << " against " << up);
    const Rules rules = rules_of(rules_text);
    PlayerView view = view_of_named_cards(rules, parse_cards(pair), parse_cards(up), {});
    view.unseen = {counts_of("A A 3 3 3 7 7 7 7 T T T T T T T T T"), {}};

    const std::vector<World> worlds = worlds_behind(view);
    double possible = 0;
    for (const World& world : worlds) possible += world.chance;
    const double best = value_after(rules, worlds, chosen_event(rules, worlds.front().table, Action::split)) / possible;
    const double solved = make_solver(rules)->values(view)[Action::split];
    CHECK(solved < best + 1e-12);
    CHECK_THAT(solved, near(best, margin));
}

TEST_CASE("where pairs go by rank the value of a round off a small shoe is that of every deal of its very cards",
          "[slow]") {
    const Rules rules =
        rules_of(std::string("casino decks=1 max_hands=3 insurance=false natural_pays=7:5 peek=none split_by=") +
                 GENERATE("rank", "value"));
    const FixedPlay play = [](const Observation& seen) {
        return seen.legal.contains(Action::split) ? Action::split : Action::stand;
    };
    const auto [solved, dealt] = both_values(play, rules, "K K K K Q Q Q J T T 9 9 A");
    CHECK_THAT(solved, near(dealt, 1e-12));
}

TEST_CASE("the value of any policy off a small shoe is that of every deal of its very cards", "[slow]") {
    const std::string rules_text =
        GENERATE("max_hands=3 surrender=true", "max_hands=3 surrender=true split_by=rank double_after_split=false",
                 "max_hands=3 hole_card=false original_bets_only=true early_surrender=ten resplit_aces=true",
                 "max_hands=2 charlie=5 hit_split_aces=true stand_on_21=false peek=ace");
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U);
    INFO(rules_text << ", policy " << seed);
    // It splits most pairs, but its choice hangs on all else that is legal, so it may not split them again.
    const FixedPlay play = [seed](const Observation& seen) {
        std::minstd_rand random(seen.key() * 2654435761U + seed);
        random.discard(3);
        const std::vector<Action> legal = to_list(seen.legal);
        return seen.legal.contains(Action::split) && random() % 2 == 0 ? Action::split : legal[random() % legal.size()];
    };
    const auto [solved, dealt] =
        both_values(play, rules_of("casino decks=1 " + rules_text), "K K K K Q Q Q Q 8 8 8 8 A A A");
    CHECK_THAT(solved, near(dealt, 1e-12));
}

}  // namespace blackjack::test
