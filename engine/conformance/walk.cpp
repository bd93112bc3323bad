#include "engine/conformance/walk.hpp"

#include <set>

#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

constexpr int most_aces_told_apart = 4;
constexpr std::size_t longest_hand = 12;
constexpr int split_in_every_way = 8;  // one pair stands for the others where hands multiply

/// A kind of position or step: a name, and the numbers that tell one from another.
using Feature = std::pair<std::string_view, std::vector<int>>;

int code_of(Total total) { return total.value() + (total.soft() ? 100 : 0); }
int count_of(const Hand& hand, int points) { return static_cast<int>(std::ranges::count(hand, points, &Card::points)); }

std::vector<int> shape_of(const Hand& hand) {
    const int total = hand.total().bust() ? best_total + 1 : code_of(hand.total());
    return {total, static_cast<int>(hand.size()), std::min(count_of(hand, ace_points), most_aces_told_apart)};
}

bool shoe_has(const Rules& rules, std::span<const Card> taken, int points) {
    return std::ranges::count(taken, points, &Card::points) < CardCounts::of_decks(rules.decks)[points];
}

enum class Ending : std::uint8_t { plain, twenty_one, two_card_21, bust, charlie, surrendered };

int ending_of(const Rules& rules, const PlayerHand& hand) {
    Ending ending = Ending::plain;
    if (hand.cards.total().value() == best_total)
        ending = hand.cards.size() == 2 ? Ending::two_card_21 : Ending::twenty_one;
    if (hand.cards.total().bust()) ending = Ending::bust;
    if (is_charlie(rules, hand.cards)) ending = Ending::charlie;
    if (hand.surrendered) ending = Ending::surrendered;
    return 2 * static_cast<int>(ending) + (hand.doubled ? 1 : 0);
}

/// The player's side of a round so far. The opponent only looks on.
class PlayersWay {
public:
    explicit PlayersWay(const Rules& rules) : rules_(&rules) {
        apply(table_, {.kind = Kind::round_start});
        let_opponent_move();
    }

    const Table& table() const { return table_; }
    const std::vector<Card>& cards() const { return cards_; }

    /// Each still lacks its card. There are none once the player has finished.
    std::vector<Event> next_events() const {
        if (const auto forced = forced_event(*rules_, table_))
            return forced->seat == Seat::player && takes_card(forced->kind) ? std::vector{*forced}
                                                                            : std::vector<Event>();
        std::vector<Event> events;
        const ActionSet legal = legal_actions(*rules_, table_);
        for (const Action action : all_actions) {
            if (legal.contains(action)) events.push_back(chosen_event(*rules_, table_, action));
        }
        return events;
    }

    void take(Event event, int points) {
        if (takes_card(event.kind)) event.card = cards_.emplace_back(card_worth(points));
        if (const auto action = action_of(event)) actions_.push_back(*action);
        apply(table_, event);
        let_opponent_move();
    }

    /// A miscounted total shows in the result only if the dealer can tie it, so low hands draw on to one that can be.
    void finish(int target) {
        for (auto events = next_events(); !events.empty(); events = next_events()) {
            const Event& first = events.front();
            const Hand& hand = hand_of(table_, first).cards;
            const bool draws = first.kind == Kind::hit && hand.total().value() < std::min(rules_->stand_on, target);
            if (first.kind == Kind::deal) {
                take(first, !hand.empty() && hand[0].points() == 9 ? ten_points : 9);
            } else {
                take(draws ? first : chosen_event(*rules_, table_, Action::stand),
                     std::min(target - hand.total().value(), ten_points));
            }
        }
    }

    PlayersLine line(Purpose purpose, int watched_hand) const {
        return {purpose, cards_, actions_,
                std::ranges::find(table_.box(1).hands, watched_hand, &PlayerHand::number)->cards.total()};
    }

private:
    /// A dealer shows a six, so that every action is open. A rival has 21, so that it never draws.
    void let_opponent_move() {
        const bool is_rival = rules_->opponent == Opponent::rival;
        for (auto event = forced_event(*rules_, table_); event && event->seat == Seat::dealer;
             event = forced_event(*rules_, table_)) {
            const bool is_of_the_deal =
                event->kind == Kind::deal && (is_rival || table_.dealer.empty() || event->face_down);
            if (!is_of_the_deal && !is_rival) return;
            if (is_of_the_deal)
                event->card = card_worth(!is_rival ? 6 : table_.dealer.empty() ? ace_points : ten_points);
            apply(table_, *event);
        }
    }

    const Rules* rules_;
    Table table_;
    std::vector<Card> cards_;
    std::vector<Action> actions_;
};

class PlayersWalk {
public:
    explicit PlayersWalk(const Rules& rules) : rules_(rules) {}

    std::vector<PlayersLine> run() {
        for (std::deque waiting{PlayersWay(rules_)}; !waiting.empty(); waiting.pop_front()) {
            const PlayersWay& way = waiting.front();
            for (const Event& event : way.next_events()) {
                for (int points = takes_card(event.kind) ? ten_points : ace_points; points >= ace_points; --points) {
                    if (takes_card(event.kind) && !shoe_has(rules_, way.cards(), points)) continue;
                    PlayersWay next = way;
                    next.take(event, points);
                    keep_if_new(way.table(), event, points, next);
                    if (const auto position = position_of(next); position && seen_.insert(*position).second)
                        waiting.push_back(std::move(next));
                }
            }
        }
        return std::move(lines_);
    }

private:
    /// Ways that reach one position have the same future. Nothing if there is none to walk.
    std::optional<Feature> position_of(const PlayersWay& way) const {
        const std::vector<Event> events = way.next_events();
        if (events.empty()) return std::nullopt;
        const PlayerHands& hands = way.table().box(1).hands;
        const std::size_t index = hand_index(way.table(), events.front());
        const Hand& hand = hands[index].cards;
        if (hand.size() >= longest_hand) return std::nullopt;

        std::vector<int> numbers = shape_of(hand);
        if (hands.size() > 1) numbers.back() = 0;
        if (hand.size() <= 2 || hands.size() > 1) numbers.push_back(hand.empty() ? 0 : hand[0].points());
        if (hands.size() > 1 && hand.size() > 3 && hand[0].points() != split_in_every_way) return std::nullopt;
        const bool follows_another = index > 0 && hand[0].points() == split_in_every_way && hand.size() <= 2;
        numbers.insert(numbers.end(), {static_cast<int>(hands.size()), static_cast<int>(index),
                                       follows_another ? ending_of(rules_, hands[index - 1]) : 0});
        return Feature{"position", numbers};
    }

    std::vector<std::pair<Purpose, Feature>> features_of(const Table& before, const Event& event, int points,
                                                         const Table& after) const {
        const std::size_t index = hand_index(before, event);
        const Hand& held = before.box(1).hands[index].cards;
        const PlayerHand& hand = after.box(1).hands[index];
        const int kind = static_cast<int>(event.kind);
        const int card = takes_card(event.kind) ? points : 0;
        const int hands = static_cast<int>(before.box(1).hands.size());
        const int total = code_of(held.total());
        if (held.empty()) return {};
        if (hands > 1) {
            const int pair = held[0].points();
            const int slot = 10 * hands + static_cast<int>(index);
            return {
                {Purpose::counting,
                 {"split cards",
                  {pair, held.size() == 1 ? card : 0, held.size() == 1 ? std::min(static_cast<int>(index), 1) : 0}}},
                {Purpose::choosing,
                 {"split choice", {held.size() == 2 && pair == ace_points, held.size() == 2 ? total : 0, kind}}},
                {Purpose::choosing, {"split again", {event.kind == Kind::split ? pair : 0, slot, kind}}},
                {Purpose::counting, {"split hand", {slot, pair == ace_points, kind, ending_of(rules_, hand)}}}};
        }
        if (held.size() == 1) return {{Purpose::counting, {"first cards", {held[0].points(), card}}}};
        const bool is_first = held.size() == 2;
        return {{Purpose::counting, {"card", {total, kind, card}}},
                {Purpose::counting, {"shape", shape_of(hand.cards)}},
                {Purpose::choosing, {"choice", {total, is_first, is_pair(rules_, held), kind}}}};
    }

    void keep_if_new(const Table& before, const Event& event, int points, PlayersWay way) {
        std::set<Purpose> purposes;
        for (auto& [purpose, feature] : features_of(before, event, points, way.table())) {
            if (seen_.insert(std::move(feature)).second) purposes.insert(purpose);
        }
        const int watched = hand_of(before, event).number;
        const bool ends_a_hand =
            has_ended(rules_, hand_of(way.table(), event), {way.table().box(1).hands.size(), card_worth(6)});
        if (purposes.empty() && !ends_a_hand) return;

        way.finish(best_total - static_cast<int>(lines_.size() % 5));
        if (seen_.insert(endings_of(way.table())).second) purposes.insert(Purpose::ending);
        for (const Purpose purpose : purposes) lines_.push_back(way.line(purpose, watched));
    }

    /// Hand by hand for one or two. For more, which endings there are at all.
    Feature endings_of(const Table& table) const {
        std::vector<int> endings;
        for (const PlayerHand& hand : table.box(1).hands) endings.push_back(ending_of(rules_, hand));
        if (endings.size() > 2)
            endings = {std::ranges::max(endings),
                       std::ranges::count_if(endings, [](int each) { return each % 2; }) > 1};
        endings.insert(endings.end(), {static_cast<int>(table.box(1).hands.size()),
                                       is_split_ace(table.box(1).hands[0].cards, table.box(1).hands.size())});
        return {"endings", endings};
    }

    const Rules& rules_;
    std::set<Feature> seen_;
    std::vector<PlayersLine> lines_;
};

/// By turns it ends on each total that stands, so that the player can tie it.
Hand finished(const Rules& rules, Hand hand, std::size_t turn) {
    const int target =
        rules.stand_on + static_cast<int>(turn % static_cast<std::size_t>(best_total + 1 - rules.stand_on));
    while (opponent_draws(rules, hand.total())) {
        int points = std::clamp(target - hand.total().value(), ace_points, ten_points);
        while (!shoe_has(rules, hand, points)) points = points % ten_points + 1;
        hand.add(card_worth(points));
    }
    return hand;
}

}  // namespace

std::vector<PlayersLine> walk_player(const Rules& rules) { return PlayersWalk(rules).run(); }

std::vector<Hand> walk_dealer(const Rules& rules) {
    std::set<Feature> seen;
    std::vector<Hand> hands;
    for (std::deque waiting{Hand{}}; !waiting.empty(); waiting.pop_front()) {
        const Hand& held = waiting.front();
        for (int points = ten_points; points >= ace_points; --points) {
            if (!shoe_has(rules, held, points)) continue;
            const Hand next = held.plus(card_worth(points));
            const int size = std::min(static_cast<int>(held.size()), 2);
            const bool is_new_step = seen.insert({"card", {code_of(held.total()), size, points}}).second;
            const bool is_new_shape = seen.insert({"shape", shape_of(next)}).second;
            if (next.size() >= 2 && (is_new_step || is_new_shape)) hands.push_back(finished(rules, next, hands.size()));
            const bool draws = next.size() < 2 || opponent_draws(rules, next.total());
            if (draws && is_new_shape && next.size() < longest_hand) waiting.push_back(next);
        }
    }
    return hands;
}

}  // namespace blackjack
