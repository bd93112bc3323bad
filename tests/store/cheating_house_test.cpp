// A house of format 2 that cheats while it holds its own key, so that every seal and signature is as good as it likes.
#include <blackjack/transfer.hpp>

#include "engine/dealing/fair_shoes.hpp"
#include "engine/game/replay.hpp"
#include "store/record/seal.hpp"
#include "store/sqlite/queries.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

/// It starts from tests/cases/fair/game.jsonl, whose shoes are disclosed at events 31, 41 and 66.
class CheatingHouse {
public:
    CheatingHouse() : key(example_key(sandbox)), honest(records_of_case("fair/game.jsonl")) {
        for (const Record& record : honest) events.push_back(record.event);
    }

    Event& event(Seq seq) { return events.at(static_cast<std::size_t>(seq - 1)); }

    std::vector<Record> signed_records() const {
        Sealer sealer;
        sealer.sign_with(key.signer());
        std::vector<Record> records;
        for (Event each : events) {
            each.seq = std::ssize(records) + 1;
            records.push_back(sealer.record(each));
        }
        return records;
    }

    std::filesystem::path log_of(const std::vector<Record>& records, const std::string& file = "game.jsonl") const {
        sandbox.write(file, test::log_of(records));
        return sandbox / file;
    }

    /// As a log. A database must give the same faults, and the reader of rounds must agree wherever it starts.
    Report verdict(const std::vector<Record>& records, const VerifyOptions& options = {}) const {
        Report report = verify_log(log_of(records), options);
        if (!options.receipt && !options.house) CHECK(pages_pass(sandbox / "game.jsonl") == report.ok());
        std::filesystem::remove(sandbox / "games.db");
        const Database database = Database::open_to_write(sandbox / "games.db", Durability::normal);
        transact(database, [&](Appender& appender) { appender.append(GameId{1}, records); });
        CHECK(verify(database, options).games.at(0).fault_counts == report.games.at(0).fault_counts);
        for (const Fault& fault : report.faults) {
            if (fault.round > 0 && fault.check() != Check::rules)
                CHECK_FALSE(Game(database, GameId{1}, Sealing::required).round(fault.round).is_sound());
        }
        return report;
    }
    Report verdict(const VerifyOptions& options = {}) const { return verdict(signed_records(), options); }

    Sandbox sandbox;
    HouseKey key;
    std::vector<Record> honest;
    std::vector<Event> events;
};

using Places = std::set<std::pair<Check, Seq>>;

Places faults_in(const Report& report) {
    Places places;
    for (const Fault& fault : report.faults) places.emplace(fault.check(), fault.seq);
    return places;
}

Card card(std::string_view text) { return card_from_name(text).value(); }

}  // namespace

TEST_CASE("an honest fair game has no fault and its last shoe is not yet proved") {
    const Report report = CheatingHouse().verdict();
    CHECK(report.ok());
    CHECK(report.games[0].undisclosed_shoe == 4);
    CHECK(report.games[0].shoes_ended_early == 1);
    CHECK(report.games[0].client_seeds == std::vector<std::string>{"lucky 7", "運"});
}

TEST_CASE("any other card in a disclosed shoe is a fault of the cards and any other payout one of the rules") {
    CheatingHouse house;
    for (Seq seq = 2; seq <= 66; ++seq) {
        const Event honest = house.event(seq);
        if (!honest.card && !honest.net) continue;
        if (honest.card)
            house.event(seq).card =
                Card(honest.card->rank(), honest.card->suit() == Suit::spades ? Suit::clubs : Suit::spades);
        if (honest.net) *house.event(seq).net += one_chip;
        CHECK(faults_in(house.verdict()) == Places{{honest.card ? Check::cards : Check::rules, seq}});
        house.event(seq) = honest;
    }
}

TEST_CASE("moved cards are found once their shoe is disclosed") {
    CheatingHouse house;
    std::swap(house.event(26).card, house.event(27).card);
    CHECK(faults_in(house.verdict()) == Places{{Check::cards, 26}, {Check::cards, 27}});

    house.events.resize(27);  // the player has yet to bust, so no disclosure is due
    const Report report = house.verdict();
    CHECK(report.ok());
    CHECK(report.games[0].undisclosed_shoe == 1);

    const Database database = Database::open_to_write(house.sandbox / "games.db");
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{1}, house.key, Copy::newest),
                      mentions("round 3 is not what the key deals"));
}

TEST_CASE("a hole card that is changed to make a natural is a fault of the cards alone") {
    CheatingHouse house;
    house.event(9).card = card("AH");
    house.event(12).outcome = Outcome::lose;
    house.event(12).reason = Reason::natural;
    house.event(12).net = Money{-500};
    house.events.resize(12);
    house.events.erase(house.events.begin() + 9, house.events.begin() + 11);
    house.events.erase(house.events.begin() + 7);
    CHECK(house.verdict().ok());

    house.events.push_back(house.honest[30].event);
    house.events.back().round = 1;
    const Report report = house.verdict();
    CHECK(faults_in(report) == Places{{Check::cards, 8}});
    CHECK_THAT(exhibit_text(report.faults.at(0).expected), mentions("2D"));
}

TEST_CASE("a shoe that is dealt truly from another secret is found at its disclosure") {
    CheatingHouse house;
    house.events.resize(1);
    State state = evolve({.dealing = std::make_shared<const LastShoe>(ProvedSecret{1, {}})}, house.events[0]);
    throw_if_refused(advance(state, StartRound{.client_seed = "x"}, house.events));
    while (state.table.open)
        throw_if_refused(advance(
            state, player_view(state).legal.contains(Action::decline) ? Action::decline : Action::stand, house.events));
    disclose_shoe(state, house.events);
    CHECK(faults_in(house.verdict()) == Places{{Check::cards, state.seq}});
}

TEST_CASE("one wrong secret casts no doubt on the later shoes") {
    CheatingHouse house;
    house.event(31).secret = house.event(41).secret;
    CHECK(faults_in(house.verdict()) == Places{{Check::cards, 31}});
}

TEST_CASE("every round of a shoe that can no longer be proved is damaged for whoever reads it alone") {
    CheatingHouse house;
    SECTION("a false secret") { house.event(31).secret = HouseSecret{}; }
    SECTION("no secret") { house.events.erase(house.events.begin() + 30); }
    house.log_of(house.signed_records());
    for (const char* command : {"replay --round 1", "review --round 3", "report --round 1", "report --round 4"}) {
        const Result result = house.sandbox.run(std::string("blackjack ") + command + " game.jsonl");
        CHECK(result.status == 1);
        CHECK_THAT(result.err, mentions("secret") || mentions("never disclosed"));
    }
    CHECK_NOTHROW(house.sandbox.output("blackjack replay --round 5 game.jsonl"));
}

TEST_CASE("another client seed than was shuffled with is a fault of the cards") {
    CheatingHouse house;
    house.event(32).client_seed = "lucky 8";
    const Report report = house.verdict();
    CHECK(report.games[0].fault_counts.size() == 1);
    CHECK(faults_in(report).contains({Check::cards, 34}));
}

TEST_CASE("an undisclosed shoe cannot show more copies of a card than it holds") {
    CheatingHouse house;
    house.event(74).card = house.event(73).card;
    CHECK(faults_in(house.verdict()) == Places{{Check::cards, 74}});
}

TEST_CASE("a disclosure that is missing or out of place breaks the rules") {
    CheatingHouse house;
    const Event disclose = house.event(31);
    Seq expected = 31;
    SECTION("left out") { house.events.erase(house.events.begin() + 30); }
    SECTION("cut off") {
        house.events.resize(30);
        expected = 30;
    }
    SECTION("twice") {
        house.events.insert(house.events.begin() + 30, disclose);
        expected = 32;
    }
    SECTION("inside a round") {
        house.events.resize(25);
        house.events.push_back(disclose);
        expected = 26;
    }
    CHECK(faults_in(house.verdict()) == Places{{Check::rules, expected}});
}

TEST_CASE("a fair game has no card in its face-down deal and needs a client seed for each shoe") {
    CheatingHouse house;
    const Seq seq = GENERATE(2, 7, 32);
    if (seq == 7) house.event(seq).card = card("2D");
    house.event(seq).client_seed.clear();
    CHECK(faults_in(house.verdict()).contains({Check::rules, seq}));
}

TEST_CASE("a signed receipt shows that the house cut off the end or forked the game") {
    CheatingHouse house;
    const Receipt receipt = *house.honest.back().receipt();
    CHECK(house.verdict({.receipt = receipt}).ok());
    SECTION("cut off") { house.events.resize(66); }
    SECTION("forked") { *house.event(68).at += std::chrono::seconds(1); }
    CHECK(house.verdict().ok());
    const Report report = house.verdict({.receipt = receipt});
    CHECK(faults_in(report) == Places{{Check::receipt, 0}});
    CHECK_THAT(message(report.faults.at(0)), mentions("the house signed a history which this file does not hold"));
    CHECK_THAT(message(house.verdict({.receipt = Receipt{receipt.seq, receipt.seal}}).faults.at(0)),
               !mentions("signed"));
}

TEST_CASE("a receipt that the house did not sign accuses nobody") {
    const CheatingHouse house;
    Receipt receipt = *house.honest.back().receipt();
    receipt.signature = house.honest.front().signature;
    const Report report = house.verdict({.receipt = receipt});
    CHECK(faults_in(report) == Places{{Check::signature, 0}});
    CHECK_FALSE(report.games[0].holds_receipt);
    ++receipt.seq;
    const Report stray = house.verdict({.receipt = receipt});
    CHECK(faults_in(stray) == Places{{Check::receipt, 0}, {Check::signature, 0}});
    CHECK_THAT(message(stray.faults.at(0)), !mentions("the house signed"));
}

TEST_CASE("import refuses a fork of a stored game even under another start") {
    CheatingHouse house;
    const auto database = house.sandbox / "stored.db";
    REQUIRE(std::holds_alternative<Imported>(import_log(house.log_of(house.honest), database)));
    const Seq fork = GENERATE(1, 68);
    *house.event(fork).at += std::chrono::seconds(1);
    const auto result = import_log(house.log_of(house.signed_records()), database);
    CHECK_THAT(message(std::get<Report>(result).faults.at(0)),
               mentions("parts from the log at event " + std::to_string(fork)));
    CHECK(Database::open_to_read(database).games().size() == 1);
}

TEST_CASE("stripped or borrowed signatures are found and a fair log is never unsealed") {
    const CheatingHouse house;
    std::vector<Record> records = house.signed_records();
    records[11].signature = records[19].signature;
    CHECK(faults_in(house.verdict(records)) == Places{{Check::signature, 12}});
    for (Record& record : records) record.signature.reset();
    CHECK(verify_log(house.log_of(records)).games[0].fault_counts ==
          std::map<Check, std::int64_t>{{Check::signature, 12}});
    for (Record& record : records) record.seal.reset();
    const Report report = verify_log(house.log_of(records));
    CHECK(report.games[0].sealed);
    CHECK(report.games[0].fault_counts == std::map<Check, std::int64_t>{{Check::chain, 12}, {Check::signature, 12}});
    CHECK_FALSE(GameFile::open(house.log_of(records)).game(std::nullopt).start().is_sound());
    CHECK(std::holds_alternative<Report>(import_log(house.log_of(records), house.sandbox / "stored.db")));
}

TEST_CASE("a game under another key verifies but not as the known house's") {
    CheatingHouse house;
    const PublicKey known = house.key.public_key();
    house.key = HouseKey::create(house.sandbox / "other.pem");
    CHECK(house.verdict().games[0].fault_counts.at(Check::signature) == 12);

    auto setup = std::make_shared<Setup>(*house.event(1).setup);
    setup->house->key = house.key.public_key();
    house.event(1).setup = setup;
    CHECK(house.verdict().ok());
    CHECK(faults_in(house.verdict({.house = known})) == Places{{Check::signature, 0}});
}

TEST_CASE("a key of small order is a fault though OpenSSL takes its signatures") {
    CheatingHouse house;
    // Under the neutral point, that point and a zero sign everything.
    const PublicKey neutral{{1}};
    const Signature any{{1}};
    REQUIRE(is_signature_of(neutral, "anything", any));

    auto setup = std::make_shared<Setup>(*house.event(1).setup);
    setup->house->key = neutral;
    house.event(1).setup = setup;
    std::vector<Record> records = house.signed_records();
    for (Record& record : records) record.signature = record.seal ? std::optional(any) : std::nullopt;
    CHECK(faults_in(house.verdict(records)) == Places{{Check::signature, 1}});
    CHECK_FALSE(is_signed_by(neutral, *records.back().receipt()));
    CHECK(has_small_order(*from_hex<PublicKey>("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa")));
}

}  // namespace blackjack::test
