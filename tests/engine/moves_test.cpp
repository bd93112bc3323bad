// Dealing by the move, without a store.
#include <map>

#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/dealing/move_dealing.hpp"
#include "engine/dealing/shuffle.hpp"
#include "engine/game/replay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

/// Thrown where chance must choose among this many, and the path that is being followed has ended.
struct Fork {
    std::size_t ways;
};

/// Its choices are those of a path, in place of a stream's.
class DealingByPath final : public MoveDealing {
public:
    explicit DealingByPath(std::vector<std::size_t> path) : path_(std::move(path)) {}

private:
    bool has_secret(MoveNumber /*move*/) const override { return true; }
    std::optional<HouseSecret> secret(MoveNumber /*move*/) const override { return HouseSecret{}; }
    std::size_t pick(Draws& draws, std::string_view /*client_seed*/, std::size_t length) const override {
        const std::size_t step = steps_.try_emplace({draws.moves, draws.words_taken++}, steps_.size()).first->second;
        if (step == path_.size()) throw Fork{length};
        return path_[step];
    }

    std::vector<std::size_t> path_;
    mutable std::map<std::pair<MoveNumber, std::size_t>, std::size_t> steps_;
};

/// The chance of each round, by the cards that it shows up to the reveal.
using Chances = std::map<std::string, double>;

/// A player who declines insurance and hits `hits` times, so that the hole card is drawn again and again.
Action choice_at(const Rules& rules, const Table& table, std::size_t hits) {
    if (legal_actions(rules, table).contains(Action::decline)) return Action::decline;
    return table.box(1).hands[0].cards.size() < 2 + hits ? Action::hit : Action::stand;
}

std::string shown_by(const Event& event) {
    return event.card && !event.face_down ? std::string(name(event.kind)) + with_letters(*event.card) : "";
}

/// The definition: each card is any of those that are left, and the hole card stays as it was dealt.
void deal_from_a_shuffled_shoe(const Rules& rules, Table table, std::vector<Card> shoe, std::size_t hits,
                               const std::string& shown, double chance, Chances& chances) {
    Event event = forced_event(rules, table).value_or(Event{});
    if (event.kind == Kind::reveal) {
        chances[shown + shown_by(event)] += chance;
        return;
    }
    if (!event.seat) event = chosen_event(rules, table, choice_at(rules, table, hits));
    if (!takes_card(event.kind)) {
        apply(table, event);
        deal_from_a_shuffled_shoe(rules, table, shoe, hits, shown, chance, chances);
        return;
    }
    if (shoe.empty()) {
        shoe = ordered_cards(1);
        for (const Card card : table.cards_showing()) std::erase(shoe, card);
        if (table.hole_hidden) std::erase(shoe, table.dealer[1]);
    }
    for (const Card card : shoe) {
        Table next = table;
        std::vector<Card> rest = shoe;
        std::erase(rest, card);
        event.card = card;
        apply(next, event);
        deal_from_a_shuffled_shoe(rules, next, rest, hits, shown + shown_by(event),
                                  chance / static_cast<double>(shoe.size()), chances);
    }
}

/// A game whose one deck has been dealt down to these cards.
State state_with_shoe(const Rules& rules, std::span<const Card> cards) {
    State state =
        evolve({}, {.setup = std::make_shared<const Setup>(Setup{.seed = "", .rules = rules, .house = House{}})});
    apply(state, {.kind = Kind::shuffle, .shoe = 1});
    state.shoe = {.number = 1, .size = cards.size(), .client_seed = "any"};
    const std::vector<Card> deck = ordered_cards(1);
    for (std::size_t place = 0; place < deck.size(); ++place)
        state.draws.unseen.at(place) = static_cast<std::uint8_t>(std::ranges::count(cards, deck[place]));
    return state;
}

void deal_by_the_move(const State& start, std::size_t hits, std::vector<std::size_t> path, double chance,
                      Chances& chances) try {
    State state = start;
    state.dealing = std::make_shared<const DealingByPath>(path);
    std::string shown;
    for (Event event; event.kind != Kind::reveal; apply(state, event)) {
        event = due_event(state).value_or(Event{.kind = Kind::round_start});
        if (state.table.open && !event.seat)
            event = chosen_event(state.rules(), state.table, choice_at(state.rules(), state.table, hits));
        make_next(state, event);
        shown += shown_by(event);
    }
    chances[shown] += chance;
} catch (const Fork& fork) {
    for (path.push_back(0); path.back() < fork.ways; ++path.back())
        deal_by_the_move(start, hits, path, chance / static_cast<double>(fork.ways), chances);
}

State fair_state(const Rules& rules) {
    static const SecretChain secrets(example_player(), Salt{}, Dealt::by_move);
    State state{.dealing = std::make_shared<const HouseDealing>(secrets)};
    std::vector<Event> events;
    throw_if_refused(advance(
        state, StartGame{{.seed = "", .rules = rules, .house = House{.commitment = secrets.commitment()}}}, events));
    return state;
}

}  // namespace

TEST_CASE("dealing by the move has exactly the distribution of a shuffled shoe") {
    const auto [rules_text, cards, hits] = GENERATE(table<std::string, std::string, std::size_t>({
        {"classic", "AS AH KS 2D 3C 5H", 2},                       // a look, and no refill
        {"casino", "AS KS QD 2D 3C", 2},                           // insurance, a look, and a refill over the hole card
        {"casino peek=ace", "AS AH KS 2D 3C", 1},                  // a look under one up card and none under another
        {"casino peek=none stand_on_21=false", "AS KS 2D 3C", 1},  // the hole card is the last card from the start
        {"classic", "AS KS 2D", 0},                                // a refill before the hole card
    }));
    INFO(rules_text << " from " << cards);
    const Rules rules = rules_of(rules_text + " decks=1");
    const std::vector<Card> shoe = pick_cards(parse_cards(cards), 1);
    Table table;
    apply(table, {.kind = Kind::round_start});
    Chances shuffled;
    deal_from_a_shuffled_shoe(rules, table, shoe, hits, "", 1, shuffled);
    Chances drawn;
    deal_by_the_move(state_with_shoe(rules, shoe), hits, {}, 1, drawn);

    REQUIRE(shuffled.size() > 100);
    CHECK(drawn.size() == shuffled.size());
    double worst = 0;
    for (const auto& [round, chance] : shuffled) worst = std::max(worst, std::abs(drawn[round] / chance - 1));
    CHECK(worst < 1e-12);
}

TEST_CASE("every place in a list is picked by as many words as any other") {
    for (const std::uint32_t length : {1U, 2U, 3U, 47U, 52U, 311U, 415U, 416U}) {
        std::vector<std::uint32_t> words(length);
        for (std::uint32_t word = 0; word < shuffle_word_range; ++word) {
            if (!is_rejected(word, length)) ++words.at(place_picked(word, length));
        }
        CHECK(words == std::vector(length, shuffle_word_range / length));
    }
}

TEST_CASE("a move's words are those of one stream however far it goes") {
    Keystream keystream("seed");
    keystream.restart(0, Shuffle::new_shoe);
    for (std::size_t place = 0; place < 1100;) {
        for (auto bytes = keystream.read(1); !bytes.empty(); bytes = bytes.subspan(2))
            REQUIRE(word_of_stream("seed", place++) == bytes[0] + 256U * bytes[1]);
    }
}

TEST_CASE("a move has one text and only a legal move has any") {
    const State state = Played(Setup{"seed", rules_of("casino boxes=3")}).state;
    CHECK(move_text(state, StartRound{{one_chip * 10, {}, one_chip * 25}}) == "bet 1000 0 2500");
    CHECK(move_text(state, StartRound{{one_chip * 5}}) == "bet 500 500 500");
    CHECK(move_text(Played(Setup{"seed"}).state, StartRound{}) == "bet 100");
    CHECK(move_text(Played("casino", "5 6 6 T", "").state, Action::double_down) == "double");
    CHECK_FALSE(move_text(state, Action::hit));

    CHECK(std::get<StartRound>(*parse_move("bet 1000 0", "x", {})).stakes == std::vector{one_chip * 10, Money{}});
    CHECK(std::get<Choose>(*parse_move("double", "x", {})).action == Action::double_down);
    for (const char* text :
         {"", "bet", "bet ", "bet 0100", "bet  100", "bet 100 ", "bet -100", "bet +100", "Hit", "h", "deal"})
        CHECK_FALSE(parse_move(text, "x", {}));
}

TEST_CASE("no round starts after 64000 moves but the round in play is finished") {
    State state = fair_state(preset("duel"));
    state.draws.moves = most_moves - 1;
    std::vector<Event> events;
    CHECK_FALSE(ending_of(state));
    throw_if_refused(advance(state, StartRound{.client_seed = "x"}, events));
    while (state.table.open) throw_if_refused(advance(state, Action::stand, events));
    CHECK(state.draws.moves > most_moves);
    CHECK(earlier_secret(state.draws.secret, state.draws.moves) == state.setup->house->commitment);
    CHECK_THAT(message(*advance(state, StartRound{}, events)), mentions("after 64,000 moves"));
}

TEST_CASE("a what-if draws with the real move's secret and seed and needs no secret that is still to come") {
    State house = fair_state(preset("duel"));
    std::vector<Event> real;
    throw_if_refused(advance(house, StartRound{.client_seed = "first"}, real));
    State reader = house;
    reader.dealing.reset();
    real.clear();
    throw_if_refused(advance(house, Choose{Action::hit, "second"}, real));
    CHECK(std::get<Refusal>(decide(reader, Action::hit)).code == Refusal::Code::secret_unknown);

    const auto what_if = [&](std::span<const Event> followed) {
        State state = reader;
        std::vector<Event> events;
        throw_if_refused(advance_what_if(state, Action::hit, followed, events));
        return events;
    };
    CHECK(what_if(real) == real);
    CHECK(what_if({}).front().secret != real.front().secret);
}

}  // namespace blackjack::test
