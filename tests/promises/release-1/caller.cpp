// A program as the users of release 1 wrote them, against every installed header. It must build and pass unchanged
// with every later release, so a change that would need an edit here is a broken promise.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <iostream>
#include <numeric>
#include <source_location>
#include <stdexcept>

#include <blackjack/action.hpp>
#include <blackjack/card.hpp>
#include <blackjack/database.hpp>
#include <blackjack/error.hpp>
#include <blackjack/event.hpp>
#include <blackjack/fixed_list.hpp>
#include <blackjack/game.hpp>
#include <blackjack/hand.hpp>
#include <blackjack/money.hpp>
#include <blackjack/names.hpp>
#include <blackjack/player_view.hpp>
#include <blackjack/record.hpp>
#include <blackjack/recorder.hpp>
#include <blackjack/rules.hpp>
#include <blackjack/shoe.hpp>
#include <blackjack/table.hpp>
#include <blackjack/verify.hpp>

namespace {

using namespace blackjack;

constexpr Timestamp start_time{std::chrono::seconds(1'700'000'000)};
constexpr const char* last_receipt = "21:b34063a22f051ea8e76779776551814c84f032eeacf5a8ba67cee26ac71681d3";

void expect(bool holds, std::source_location place = std::source_location::current()) {
    if (!holds) throw std::logic_error("line " + std::to_string(place.line()) + " no longer holds");
}

bool throws_error(const std::function<void()>& call) {
    try {
        call();
    } catch (const Error&) {
        return true;
    }
    return false;
}

template <typename Enum>
constexpr bool is_numbered(Enum value, int number) {
    return static_cast<int>(value) == number;
}

// Callers store enumerators as numbers and index tables with them, so none may move.
static_assert(is_numbered(Action::decline, 6) && is_numbered(Kind::settle, 13) && is_numbered(Seat::dealer, 1));
static_assert(is_numbered(Outcome::push, 2) && is_numbered(Reason::insurance, 6) && is_numbered(StartedBy::chart, 6));
static_assert(is_numbered(Opponent::rival, 1) && is_numbered(NaturalPays::two_to_one, 3));
static_assert(is_numbered(Doubling::ten_to_eleven, 3) && is_numbered(Insurance::declined, 2));
static_assert(is_numbered(Rank::king, 13) && is_numbered(Suit::clubs, 3));
static_assert(is_numbered(Check::receipt, 4) && is_numbered(Durability::normal, 1));
static_assert(std::is_base_of_v<Error, Damage> && std::is_base_of_v<std::runtime_error, Error>);
static_assert(std::is_same_v<Seq, std::int64_t> && std::is_same_v<Seal, std::array<std::uint8_t, 32>>);
static_assert(Named<Kind> && Names<Seat>::all[1] == "dealer" && from_name<Action>("double") == Action::double_down);
static_assert(rank_count == 13 && suit_count == 4 && deck_size == 52 && ace_points == 1 && ten_points == 10);
static_assert(best_total == 21 && most_hands == 4 && largest_bet_in_chips == 1'000'000 && all_actions.size() == 7);

/// It has no catch-all, so a new alternative of `Command` would not compile.
struct CommandName {
    std::string operator()(const StartGame& command) const { return "game " + command.setup.seed; }
    std::string operator()(const StartRound& command) const { return std::to_string(command.stake.hundredths); }
    std::string operator()(Action action) const { return std::string(name(action)); }
};

struct EventCount {
    std::size_t operator()(const std::vector<Event>& events) const { return events.size(); }
    std::size_t operator()(const Refusal& /*refusal*/) const { return 0; }
};

/// A new pure virtual function in `RecordSource` would not compile.
class NoRecords final : public RecordSource {
public:
    const Record* next() override { return nullptr; }
};

std::vector<Command> two_rounds() {
    return {StartGame{.setup = {.seed = "42", .rules = preset("classic"), .started_by = StartedBy::script},
                      .at = start_time},
            StartRound{one_chip, start_time},
            Action::hit,
            Action::hit,
            StartRound{.at = start_time},
            Action::stand};
}

void use_cards_and_money() {
    constexpr Card ace(Rank::ace, Suit::spades);
    const std::vector<CardPattern> typed = parse_cards("as 10");
    expect(typed[0].matches(ace) && !typed[1].suit && CardPattern{Rank::ace, Suit::spades}.matches(ace));
    expect(name(ace) == "AS" && card_from_name("AS") == ace && ace.points() == points(ace.rank()));

    Hand hand{ace, Card(Rank::six, Suit::hearts)};
    expect(hand.total().soft() && hand.total().value() == 17 && hand.total().hard() == 7);
    expect(!hand.is_pair() && !hand.is_two_card_21() && hand[1].suit() == Suit::hearts);
    hand.add(Card(Rank::king, Suit::clubs));
    expect(hand.size() == 3 && !hand.empty() && hand.total().plus(5).bust() && *hand.begin() == ace);

    FixedList<int, 2> list;
    list.push_back(2);
    list.insert(0, 1);
    expect(std::accumulate(list.begin(), list.end(), 0) == 3 && list[0] == 1);

    Money money = -Money{50} + one_chip * 3 / 2;
    money += Money{.hundredths = 50};
    expect(in_chips(money) == 1.5 && money > one_chip);

    ActionSet actions{Action::hit};
    actions.add(Action::stand);
    actions.remove(Action::hit);
    expect(actions == ActionSet{Action::stand} && !actions.contains(Action::hit) && !actions.empty());

    CardCounts counts = CardCounts::of_decks(1);
    counts.remove(ten_points);
    counts.add(ace_points, 2);
    const Unseen unseen{counts, CardCounts()};
    expect(unseen.source(false).size() == 53 && unseen.after(ace_points, false).shoe[ace_points] == 5);
}

void initialise_rules_and_events() {
    const Rules in_order{Opponent::dealer,
                         6,
                         75,
                         17,
                         false,
                         true,
                         NaturalPays::three_to_two,
                         Doubling::any,
                         true,
                         4,
                         false,
                         false,
                         false,
                         true,
                         true};
    const Rules by_name{.opponent = Opponent::dealer,
                        .decks = 6,
                        .penetration = 75,
                        .stand_on = 17,
                        .hit_soft_17 = false,
                        .betting = true,
                        .natural_pays = NaturalPays::three_to_two,
                        .doubling = Doubling::any,
                        .double_after_split = true,
                        .max_hands = 4,
                        .resplit_aces = false,
                        .hit_split_aces = false,
                        .surrender = false,
                        .insurance = true,
                        .stand_on_21 = true};
    expect(in_order == preset("casino") && by_name == in_order && Rules{} == preset("classic"));

    Rules changed = preset("duel");
    set_rule(changed, "surrender", "true");
    expect(throws_error([&] { validate(changed); }) && throws_error([] { preset("none"); }));

    const Setup setup{"seed", by_name, {Card()}, StartedBy::person, Origin{2, last_receipt}};
    expect(setup == Setup{.seed = "seed",
                          .rules = by_name,
                          .stacked = {Card()},
                          .started_by = StartedBy::person,
                          .origin = Origin{.round = 2, .receipt = last_receipt}});

    const auto shared = std::make_shared<const Setup>(setup);
    const Event event{9,        1,          Kind::settle, Seat::player,   2,        Card(), true, 3, true,
                      one_chip, start_time, Outcome::win, Reason::totals, Money{5}, shared};
    expect(event == Event{.seq = 9,
                          .round = 1,
                          .kind = Kind::settle,
                          .seat = Seat::player,
                          .hand = 2,
                          .card = Card(),
                          .face_down = true,
                          .shoe = 3,
                          .refill = true,
                          .stake = one_chip,
                          .at = start_time,
                          .outcome = Outcome::win,
                          .reason = Reason::totals,
                          .net = Money{5},
                          .setup = shared});
    expect(!as_player_sees(event).card && !as_player_sees(event).setup);
}

void initialise_tables() {
    const Settlement won{Outcome::win, Reason::totals, one_chip};
    const PlayerHand hand{Hand{Card()}, 1, true, false, false, won};
    expect(hand ==
           PlayerHand{.cards = {Card()},
                      .number = 1,
                      .doubled = true,
                      .stood = false,
                      .surrendered = false,
                      .result = Settlement{.outcome = Outcome::win, .reason = Reason::totals, .net = one_chip}});
    PlayerHands hands;
    hands.push_back(hand);

    const Table table{true, one_chip, hands, Hand{Card(), Card()}, true, false, false, Insurance::taken, won};
    expect(table == Table{.open = true,
                          .stake = one_chip,
                          .hands = hands,
                          .dealer = {Card(), Card()},
                          .hole_hidden = true,
                          .dealer_stood = false,
                          .player_moved_last = false,
                          .insurance = Insurance::taken,
                          .insurance_result = won});
    expect(table.net() == one_chip * 2 && table.dealer_showing().size() == 1 && !table.is_split());

    const Shoe shoe{1, nullptr, 4, false};
    expect(shoe.empty() && shoe == Shoe{.number = 1, .order = nullptr, .dealt = 4, .refilled = false});
    expect(State{nullptr, 7, 1, shoe, Unseen{}, table} ==
           State{.setup = nullptr, .seq = 7, .round = 1, .shoe = shoe, .unseen = {}, .table = table});
    expect(PlayerView{Rules{}, one_chip, hands, 0, Hand{}, {Action::hit}, Unseen{}} ==
           PlayerView{.rules = {}, .stake = one_chip, .hands = hands, .active = 0, .legal = {Action::hit}});
}

void initialise_records() {
    const Receipt receipt = parse_receipt(last_receipt);
    expect(receipt == Receipt{21, receipt.seal} && receipt_text({.seq = 21, .seal = receipt.seal}) == last_receipt);
    Tally tally{1, 2, 3, one_chip};
    tally.add(-one_chip);
    expect(tally == Tally{.wins = 1, .losses = 3, .pushes = 3, .net = {}} && tally.rounds() == 7);

    const Record record{Event{}, receipt.seal, tally, "why", 4};
    expect(record.seal == receipt.seal && record.tally == tally && record.unreadable == "why" && record.line == 4);
    const GameSummary summary{GameId{2}, nullptr, start_time, 30, tally, true, receipt};
    expect(number(summary.game) == 2 && summary.events == 30 && summary.last_round() == 8);

    const Fault fault{Check::cards, GameId{1}, 2, 19, 4, "message", "recorded", "expected"};
    expect(name(fault.check) == "cards" && fault.round == 2 && fault.seq == 19 && fault.line == 4);
    expect(fault.message == "message" && fault.recorded == "recorded" && fault.expected == "expected");
    const GameReport game{GameId{1}, 2, 21, true, false, true, false, true, receipt, Origin{2, last_receipt}};
    expect(game.open && !game.stacked && game.sealed && !game.all_cards_checked && game.holds_receipt && game.origin);
    expect(!Report{{game}, {fault}}.ok() && NoRecords().next() == nullptr);
}

std::vector<Event> play_in_memory() {
    // Neither may gain an overload or a parameter: both are passed by name.
    const std::function<Decision(const State&, const Command&)> decider = decide;
    const auto evolver = &evolve;

    State state;
    std::vector<Event> events;
    std::string commands;
    for (const Command& command : two_rounds()) {
        commands += std::visit(CommandName(), command) + ";";
        const Decision decision = decider(state, command);
        expect(std::visit(EventCount(), decision) > 0);
        for (const Event& event : std::get<0>(decision)) {
            state = evolver(state, event);
            events.push_back(event);
        }
    }
    expect(commands == "game 42;100;hit;hit;100;stand;");
    expect(state == std::accumulate(events.begin(), events.end(), State{}, evolve));
    expect(state.seq == 21 && state.rules().decks == 3 && state.table.hands[0].result->net == one_chip);
    expect(!std::get<Refusal>(decide(state, Action::hit)).reason.empty());

    const PlayerView view = player_view(std::accumulate(events.begin(), events.begin() + 7, State{}, evolve));
    expect(view.hand().total().value() == 14 && view.dealer.size() == 1 && view.stake == one_chip);
    expect(view.legal == ActionSet{Action::hit, Action::stand} && view.unseen.shoe.size() == 153);
    return events;
}

void record_and_verify(const std::filesystem::path& file, const std::vector<Event>& events) {
    const std::vector<Command> commands = two_rounds();
    {
        const Database database = Database::open_to_write(file, Durability::normal);
        Recorder recorder = Recorder::start(database, std::get<StartGame>(commands[0]));
        expect(!recorder.submit(commands[1]) && recorder.committed().size() == 6 && recorder.submit(commands[1]));
        expect(database.summary(recorder.game()).open && database.connection() != nullptr);
    }
    Recorder recorder = Recorder::resume(Database::open_to_write(file), GameId{1});
    for (const Command& command : std::span(commands).subspan(2)) expect(!recorder.stage(command));
    recorder.commit();
    expect(receipt_text(recorder.receipt()) == last_receipt && recorder.tally() == Tally{1, 1, 0, Money{}});

    const Database database = Database::open_to_read(file);
    expect(database.games() == std::vector{GameId{1}} && throws_error([&] { database.summary(GameId{2}); }));
    const GameSummary summary = database.summary(GameId{1});
    expect(summary.setup->seed == "42" && summary.started == start_time && summary.receipt == recorder.receipt());

    std::vector<Event> stored;
    const std::unique_ptr<RecordSource> records = database.read(GameId{1});
    while (const Record* record = records->next()) stored.push_back(record->event);
    expect(stored == events && recorder.state().seq == 21);

    const Report report = verify(database, VerifyOptions{GameId{1}, recorder.receipt()});
    expect(report.ok() && report.games[0].rounds == 2 && report.games[0].events == 21 && verify(database).ok());
    expect(verify(database, {.receipt = Receipt{21, {}}}).faults.at(0).check == Check::receipt);
}

}  // namespace

/// Takes the name of a database to make, and removes it again.
int main(int count, char** arguments) try {
    expect(count == 2);
    std::filesystem::remove(arguments[1]);
    use_cards_and_money();
    initialise_rules_and_events();
    initialise_tables();
    initialise_records();
    record_and_verify(arguments[1], play_in_memory());
    std::filesystem::remove(arguments[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
