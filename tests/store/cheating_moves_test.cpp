// A house that deals by the move and cheats under its own key, so that every seal and signature of its own is good.
#include <blackjack/transfer.hpp>

#include "engine/dealing/move_dealing.hpp"
#include "engine/game/replay.hpp"
#include "store/record/seal.hpp"
#include "store/sqlite/queries.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

using Code = Fault::Code;
using Codes = std::set<Code>;

/// It deals honestly from a state that it may have bent, to a player who signs whatever is asked.
class Cheat {
public:
    explicit Cheat(std::string_view rules, Setup setup = {.seed = "", .player = example_player().public_key()}) {
        setup.rules = rules_of(rules);
        setup.house = House{key.public_key(), {}, secrets.commitment()};
        sealer_.sign_with(key.signer());
        record(deal(StartGame{setup}));
    }

    std::vector<Event> deal(const Command& command) {
        std::vector<Event> events;
        throw_if_refused(advance(state, command, events));
        return events;
    }
    Command as_signed(const Command& move) const {
        return state.setup->player ? signed_move(state, sealer_.last().receipt, move) : with_client_seed(move, "mine");
    }
    void record(const std::vector<Event>& move) {
        for (Event event : move) {
            event.seq = std::ssize(records) + 1;
            records.push_back(sealer_.record(event, event.seq == records_before_ + std::ssize(move)));
        }
        state.seq = records_before_ = std::ssize(records);
    }
    void play(const Command& move) { record(deal(as_signed(move))); }
    /// A bet, or a stand.
    Command next_move() const {
        if (!state.table.open) return StartRound{};
        return player_view(state).legal.contains(Action::decline) ? Action::decline : Action::stand;
    }
    void play_until(const std::function<bool(const State&)>& holds) {
        while (!holds(state)) play(next_move());
    }

    /// As a log. A database must give the same, and the reader of rounds must find the last one damaged by itself.
    Codes faults() const {
        sandbox.write("game.jsonl", log_of(records));
        const Report report = verify_log(sandbox / "game.jsonl");
        CHECK(pages_pass(sandbox / "game.jsonl") == report.ok());
        const Database database = Database::temporary();
        transact(database, [&](Appender& appender) { appender.append(GameId{1}, records); });
        CHECK(verify(database).games.at(0).fault_counts == report.games.at(0).fault_counts);
        CHECK(Game(database, GameId{1}, Sealing::required).round(state.round).is_sound() == report.ok());
        CHECK(std::holds_alternative<Imported>(import_log(sandbox / "game.jsonl", sandbox / "stored.db")) ==
              report.ok());
        Codes codes;
        for (const Fault& fault : report.faults) codes.insert(fault.code);
        return codes;
    }

    Sandbox sandbox;
    HouseKey key = example_key(sandbox);
    SecretChain secrets{key.signer(), Salt{}, Dealt::by_move};
    State state{.dealing = std::make_shared<const HouseDealing>(secrets)};
    std::vector<Record> records;

private:
    Sealer sealer_;
    Seq records_before_ = 0;
};

bool is_between_rounds(const State& state) { return state.round >= 3 && !state.table.open; }
bool may_stand(const State& state) { return state.round >= 3 && player_view(state).legal.contains(Action::stand); }

}  // namespace

TEST_CASE("the cheats of another implementation are each found for what they are") {
    const auto [file, code] = GENERATE(table<std::string, Code>({{"another-card", Code::other_card},
                                                                 {"choice-not-signed", Code::move_not_signed},
                                                                 {"natural-after-the-look", Code::other_hole_card},
                                                                 {"second-signature", Code::move_not_signed},
                                                                 {"short-payout", Code::other_event}}));
    INFO(file);
    const std::string log = project_root / "tests/cases/moves/false" / (file + ".jsonl");
    const Report report = verify_log(log);
    REQUIRE(report.faults.size() == 1);
    CHECK(report.faults[0].code == code);
    const Sandbox sandbox;
    for (const char* command : {"verify", "import", "replay", "review", "stats", "report"})
        CHECK(sandbox.run(std::string("blackjack ") + command + " " + log).status == 1);
    CHECK_THAT(sandbox.run("blackjack verify " + log).out, !mentions("Proved"));
}

TEST_CASE("the house of these tests is honest until it is bent") {
    Cheat house("casino decks=1");
    house.play_until([](const State& state) { return state.shoe.number == 3; });
    CHECK(house.faults().empty());
}

TEST_CASE("a hole card that is kept from the deal is found") {
    Cheat house("casino");
    house.play_until(may_stand);
    house.state.draws.hole = GENERATE(Draws::Hole::stays, Draws::Hole::drawn_once_more);
    house.play(Action::stand);
    CHECK(house.faults().contains(Code::other_hole_card));
}

TEST_CASE("a secret that is skipped or used again or not of the chain is found, at a new shoe too") {
    Cheat house(GENERATE("casino", "duel"));
    house.play_until(GENERATE(&is_between_rounds, &may_stand));
    SECTION("skipped") { ++house.state.draws.moves; }
    SECTION("used again") { --house.state.draws.moves; }
    SECTION("of another chain") {
        house.state.dealing =
            std::make_shared<const HouseDealing>(SecretChain(house.key.signer(), Salt{{1}}, Dealt::by_move));
    }
    house.play(house.next_move());
    CHECK(house.faults() == Codes{Code::secret_not_next});
    // From here on each secret leads to the one before, but the house had its pick of them.
    house.play_until([first = house.state.shoe.number](const State& state) { return state.shoe.number > first; });
    CHECK(house.faults() == Codes{Code::secret_not_next});
}

TEST_CASE("one fault does not let a false card pass later in its shoe") {
    Cheat house("casino");
    house.play_until(may_stand);
    std::vector<Event> move = house.deal(house.as_signed(Action::stand));
    *move.back().net += one_chip;
    house.record(move);
    house.play_until([](const State& state) { return state.round == 6 && !state.table.open; });
    move = house.deal(house.as_signed(StartRound{}));
    move[1].card = Card(move[1].card->rank(), move[1].card->suit() == Suit::spades ? Suit::clubs : Suit::spades);
    house.record(move);
    CHECK(house.faults().contains(Code::other_event));
}

TEST_CASE("a secret or a move that is lost from the file casts no doubt on the later shoes") {
    Cheat house("duel");
    house.play_until([](const State& state) { return state.round == 9; });
    const auto move = std::find_if(house.records.begin() + 20, house.records.end(),
                                   [](const Record& each) { return action_of(each.event); });
    const RoundNumber round = move->event.round;
    SECTION("another secret") { move->event.secret = HouseSecret{}; }
    SECTION("no row") { house.records.erase(move); }
    SECTION("no move") { move->event.seat = Seat::dealer; }
    house.sandbox.write("game.jsonl", log_of(house.records));
    const Report report = verify_log(house.sandbox / "game.jsonl");
    REQUIRE_FALSE(report.ok());
    CHECK(report.faults.back().round == round);
}

TEST_CASE("a shuffle that comes early or late is found") {
    Cheat house("casino decks=1 penetration=50");
    const bool is_early = GENERATE(false, true);
    house.play_until([&](const State& state) { return is_between_rounds(state) && needs_new_shoe(state) != is_early; });
    house.state.shoe.dealt = is_early ? 26 : 1;
    house.play(StartRound{});
    CHECK(house.faults().contains(Code::other_event));
    CHECK_THAT(house.sandbox.run(R"(python3 "$ROOT/docs/examples/check_log.py" game.jsonl)").err,
               mentions(is_early ? "early shuffle" : "missing shuffle"));
}

TEST_CASE("a natural that the look found cannot be kept quiet and none can be made up") {
    Cheat house("classic");
    std::vector<Event> deal;
    const auto is_natural = [&] {
        return deal.back().reason == Reason::natural && house.state.table.dealer.is_two_card_21();
    };
    while (deal = house.deal(house.as_signed(house.next_move())), !is_natural()) house.record(deal);
    deal.erase(std::ranges::find(deal, Kind::reveal, &Event::kind), deal.end());
    house.record(deal);
    CHECK(house.faults() == Codes{Code::seal_inside_round, Code::cut_short});

    Cheat other("classic");
    other.play_until(is_between_rounds);
    deal = other.deal(other.as_signed(StartRound{}));
    REQUIRE(other.state.table.open);
    deal.push_back({.round = other.state.round, .kind = Kind::reveal, .seat = Seat::dealer, .card = Card()});
    other.record(deal);
    CHECK(other.faults().contains(Code::choice_due));
}

TEST_CASE("a seed that is not the player's own signature of just that move is found") {
    Cheat house("casino");
    house.play_until(is_between_rounds);
    StartRound bet = std::get<StartRound>(house.as_signed(StartRound{{one_chip * 5}}));
    SECTION("in upper case") { bet.client_seed = upper_case(bet.client_seed); }
    SECTION("of another stake") { bet.stakes = {one_chip * 6}; }
    SECTION("of an earlier turn") { bet = std::get<StartRound>(command_of(house.records.at(2).event)); }
    SECTION("by the house") {
        bet.client_seed =
            hex_text(house.key.signer().sign(text_for_player(*house.records.back().receipt(), "bet 500")));
    }
    house.record(house.deal(bet));
    CHECK(house.faults() == Codes{Code::move_not_signed});
}

TEST_CASE("a player's key under which anybody can sign is found") {
    Cheat house("casino", {.seed = "", .player = PublicKey{{1}}});
    house.record(house.deal(StartRound{.client_seed = hex_text(Signature{{1}})}));
    CHECK(house.faults() == Codes{Code::weak_player_key});
}

TEST_CASE("a move without its secret or seed or seal is found, and so is one with more than it should have") {
    Cheat house("casino peek=none", {.seed = ""});
    house.play_until([](const State& state) { return state.round == 4 && !state.table.open; });
    std::vector<Event> move = house.deal(house.as_signed(StartRound{}));
    REQUIRE(house.state.table.open);
    SECTION("no secret") { move.front().secret.reset(); }
    SECTION("no seed") { move.front().client_seed.clear(); }
    SECTION("a seed with a control character") { move.front().client_seed = "a\nb"; }
    SECTION("a named hole card") { move.back().card = house.state.draws.face_down; }
    SECTION("no seal between two moves") { std::ranges::copy(house.deal(house.next_move()), std::back_inserter(move)); }
    SECTION("a disclosure") {
        move.push_back({.round = house.state.round, .kind = Kind::disclose, .shoe = 1, .secret = HouseSecret{}});
    }
    house.record(move);
    CHECK_FALSE(house.faults().empty());
}

TEST_CASE("a stake beyond the limits or the balance is found") {
    Cheat house("casino", {.seed = "", .limits = {one_chip * 20, one_chip * 5, one_chip * 50}});
    Setup unlimited = *house.state.setup;
    unlimited.limits = {};
    house.state.setup = std::make_shared<const Setup>(unlimited);
    house.state.balance.reset();
    house.play(StartRound{{one_chip * GENERATE(4, 21, 51)}});
    CHECK(house.faults() == Codes{Code::refused});
}

TEST_CASE("hex in upper case is damage wherever it stands") {
    const Sandbox sandbox;
    for (const char* key : {"house", "salt", "commitment", "player", "secret", "client_seed", "seal", "signature"}) {
        INFO(key);
        CHECK(sandbox
                  .run(std::string(R"(sed -E 's/(")") + key +
                       R"(":")([0-9a-f]+)/\1\U\2/' "$ROOT/tests/cases/moves/duel.jsonl" | blackjack verify -)")
                  .status == 1);
    }
}

TEST_CASE("a false signature is found wherever it lies in a long game") {
    Cheat house("duel");
    house.play_until([](const State& state) { return state.seq > 900; });
    const std::vector<Record> honest = house.records;
    for (std::size_t index = 0; index < honest.size(); index += 61) {
        std::vector<Record> records = honest;
        Record& sealed = *std::find_if(records.begin() + static_cast<std::ptrdiff_t>(index), records.end(),
                                       [](const Record& each) { return each.seal; });
        sealed.signature->bytes[0] ^= 1U;
        house.sandbox.write("game.jsonl", log_of(records));
        const Report report = verify_log(house.sandbox / "game.jsonl");
        REQUIRE(report.faults.size() == 1);
        CHECK(report.faults[0].seq == sealed.event.seq);
    }
}

}  // namespace blackjack::test
