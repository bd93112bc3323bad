// Fair games through the library: the honest house.
#include <tuple>

#include <blackjack/review.hpp>
#include <blackjack/transfer.hpp>

#include "engine/dealing/fair_shoes.hpp"
#include "engine/dealing/shuffle.hpp"
#include "store/record/seal.hpp"
#include "store/record/sources.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_kill.hpp"

namespace blackjack::test {
namespace {

HouseKey example_key(const Sandbox& sandbox) {
    sandbox.output(write_example_key);
    return HouseKey::read(sandbox / "house.pem");
}

Command random_command(const State& state, std::mt19937_64& random) {
    if (state.table.open) return random_action(state, random);
    StartRound bets = random_bets(state.rules(), random);
    bets.client_seed = "mine";
    return bets;
}

/// Every event that was shown is stored, the file verifies, and the game goes on with no shoe dealt twice.
void check_survives(const Sandbox& sandbox, const std::string& shown) {
    sandbox.output("blackjack play --resume --house-key house.pem --strategy dealer --rounds 2");
    const Database database = Database::open_to_read(sandbox / "blackjack.db");
    const Report report = verify(database);
    CHECK(report.ok());
    CHECK_FALSE(report.games.at(0).undisclosed_shoe);
    const std::vector<Record> stored = all_records(*database.read(GameId{1}));
    std::size_t events = 0;
    for (const std::string& line : lines_of(shown.substr(0, shown.rfind('\n') + 1))) {
        if (!line.starts_with(R"({"seq":)")) continue;
        if (events >= stored.size() || line != log_line(stored[events++])) FAIL("shown but not stored: " << line);
    }
    CHECK(events > 0);
}

}  // namespace

TEST_CASE("with the key and the choices of another implementation's fair game we write the same records") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    LogReader log(project_root / "tests/cases/fair/game.jsonl");
    const std::vector<Record> theirs = all_records(log);
    const House& house = *theirs.front().event.setup->house;
    const auto secrets = std::make_shared<const SecretChain>(key.signer(), house.salt);
    CHECK(house.key == key.public_key());
    CHECK(house.commitment == secrets->commitment());

    State state{.dealing = secrets};
    std::vector<Event> ours;
    std::string client_seed;
    for (const Record& record : theirs) {
        const Event& event = record.event;
        if (starts_shoe(event)) client_seed = event.client_seed;
        if (event.setup) throw_if_refused(advance(state, StartGame{*event.setup, *event.at}, ours));
        if (event.kind == Kind::round_start)
            throw_if_refused(advance(state, StartRound{{*event.stake}, *event.at, client_seed}, ours));
        if (const auto action = action_of(event)) throw_if_refused(advance(state, *action, ours));
        if (event.kind == Kind::disclose && state.seq < event.seq) REQUIRE_FALSE(advance(state, Disclose{}, ours));
    }
    REQUIRE(ours.size() == theirs.size());
    Sealer sealer;
    sealer.sign_with(key.signer());
    for (std::size_t index = 0; index < ours.size(); ++index)
        CHECK(log_line(sealer.record(ours[index])) == log_line(theirs[index]));
}

TEST_CASE("after every commit a fair game verifies and resumes and holds nothing that is secret") {
    const char* rules =
        GENERATE("duel", "classic decks=1 penetration=95", "casino decks=1 penetration=95 boxes=2 surrender=true",
                 "european decks=2 boxes=5 charlie=5 early_surrender=all original_bets_only=true");
    INFO(rules);
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const Database database = Database::open_to_write(sandbox / "games.db");
    std::mt19937_64 random(test_seed());
    Recorder recorder = Recorder::start(database, {{"", rules_of(rules)}}, key);
    const SecretChain secrets(key.signer(), recorder.state().setup->house->salt);

    for (int step = 0; step < 70 * effort(); ++step) {
        if (random() % 20 != 0 || recorder.submit(Disclose{}))
            REQUIRE_FALSE(recorder.submit(random_command(recorder.state(), random)));
        const State& state = recorder.state();
        const Report report = verify(database, {.receipt = recorder.receipt(), .house = key.public_key()});
        REQUIRE(report.ok());
        CHECK(report.games[0].undisclosed_shoe ==
              (state.shoe.disclosed ? std::nullopt : std::optional(state.shoe.number)));
        if (step % 7 == 0) CHECK(Recorder::resume(database, GameId{1}, key).state() == state);

        const ShoeNumber first_secret = state.shoe.number + (state.shoe.disclosed ? 1 : 0);
        for (const Record& record : recorder.committed()) {
            CHECK_FALSE((record.event.face_down && record.event.card));
            CHECK(record.event.secret != secrets.secret(first_secret));
        }
        const Round last = Game(database, GameId{1}, Sealing::required).round(state.round).sound();
        CHECK(last.after.table.dealer == state.table.dealer_showing());
    }
}

TEST_CASE("a fair shoe is the frozen shuffle of its secret and client seed") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const Recorder recorder = record_fair_game(Database::open_to_write(sandbox / "games.db"), key, "duel", 130);
    const State& state = recorder.state();
    const std::string secret = hex_text(*recorder.committed().back().event.secret);
    CHECK(*state.shoe.order == shoe_order({secret + ":Seed 12", state.rules()}, 130));
}

TEST_CASE("a fair game's rounds are the same to analysis and as excerpts before and after their shoe is disclosed") {
    const Sandbox sandbox;
    const Database database = Database::open_to_write(sandbox / "games.db");
    Recorder recorder = record_fair_game(database, example_key(sandbox), "casino boxes=2", 12);
    const auto findings = [&] {
        const GameFile file = GameFile::open(sandbox / "games.db");
        const Game game = file.game(std::nullopt);
        const Figures figures = gather_stats(file, file.games(), {}).conclusion.figures;
        return std::tuple(figures.rounds, figures.mistake_count, figures.expected(), excerpt_log(game, game.round(12)));
    };
    const auto undisclosed = findings();
    REQUIRE_FALSE(recorder.submit(Disclose{}));
    CHECK(findings() == undisclosed);
    sandbox.write("excerpt.jsonl", std::get<std::string>(undisclosed));
    CHECK(verify_log(sandbox / "excerpt.jsonl").ok());
}

TEST_CASE("what a fair game cannot do is refused and records nothing") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const Database database = Database::open_to_write(sandbox / "games.db");
    CHECK_THROWS_WITH(Recorder::start(database, {{"seed"}}, key), mentions("no seed"));
    CHECK_THROWS_WITH(Recorder::start(database, {{"", {}, {Card()}}}, key), mentions("stacked"));
    CHECK_THROWS_WITH(Recorder::start(database, {{.seed = "", .house = House{}}}), mentions("key"));

    Recorder fair = Recorder::start(database, {{"", preset("duel")}}, key);
    CHECK(fair.submit(Disclose{}));
    for (const std::string& seed : {std::string(), std::string(129, 'x'), std::string("\xFF")})
        CHECK_THAT(message(*fair.submit(StartRound{.client_seed = seed})), mentions("client seed"));
    REQUIRE_FALSE(fair.submit(StartRound{.client_seed = std::string(128, '"')}));
    CHECK(fair.submit(Disclose{}));

    Recorder seeded = record_game(database, "classic", 1);
    CHECK(seeded.submit(Disclose{}));
    CHECK(seeded.submit(StartRound{.client_seed = "x"}));
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{1}), mentions("fair game"));
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{2}, key), mentions("seeded"));
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{1}, HouseKey::create(sandbox / "other.pem")),
                      mentions("another key"));
    const Report report = verify(database);
    CHECK(report.ok());
    CHECK(report.games[0].client_seeds == std::vector{std::string(128, '"')});

    State without_secrets = fair.state();
    without_secrets.dealing.reset();
    without_secrets.table.open = false;
    CHECK_THAT(message(std::get<Refusal>(decide(without_secrets, StartRound{}))), mentions("secret of shoe 2"));
}

TEST_CASE("a fair game ends with shoe 65536") {
    const Sandbox sandbox;
    const Recorder recorder =
        record_fair_game(Database::open_to_write(sandbox / "games.db"), example_key(sandbox), "duel", 1);
    State state = recorder.state();
    state.shoe.number = last_fair_shoe - 1;
    std::vector<Event> events;
    throw_if_refused(advance(state, StartRound{}, events));
    while (state.table.open) throw_if_refused(advance(state, Action::stand, events));
    CHECK(earlier_secret(*events.back().secret, 65'536) == state.setup->house->commitment);
    CHECK_THAT(message(*advance(state, StartRound{}, events)), mentions("ends with shoe 65,536"));
}

TEST_CASE("a fair game is synced at every commit however its database was opened") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const FailingDisk disk;
    const auto open = [&] { return Database::open_to_write(sandbox / "games.db", Durability::normal); };
    const auto syncs_of_a_deal = [&](Recorder recorder) {
        std::mt19937_64 random(test_seed());
        const auto play = [&] {
            recorder.submit(recorder.state().is_fair() ? random_command(recorder.state(), random) : StartRound{});
        };
        if (recorder.state().is_fair()) play();
        const int before = disk.syncs();
        play();
        return disk.syncs() - before;
    };
    CHECK(syncs_of_a_deal(Recorder::start(open(), {}, key)) > 0);
    CHECK(syncs_of_a_deal(Recorder::resume(open(), GameId{1}, key)) > 0);
    CHECK(syncs_of_a_deal(Recorder::start(open(), {{"seeded"}})) == 0);
}

TEST_CASE("a house that is killed at any moment loses nothing that it showed") {
    std::mt19937_64 random(test_seed());
    const std::string decider =
        GENERATE("--strategy dealer --rounds 60000", R"(< <(echo '{"client_seed":"x"}'; yes $'hit\nstand\ndecline'))");
    for (int attempt = 0; attempt < 5 * effort(); ++attempt) {
        INFO("seed " << test_seed() << ", attempt " << attempt);
        const Sandbox sandbox;
        sandbox.output(write_example_key);
        Process house(
            "exec blackjack play --json --house-key house.pem --rules casino --set penetration=2 > shown " + decider,
            sandbox.path());
        kill_at_random(house, sandbox / "shown", random);
        check_survives(sandbox, sandbox.read("shown"));
    }
}

TEST_CASE("a house that is killed at each write around a disclosure keeps all of it or none") {
    const char* rules = GENERATE("duel", "classic");  // one discloses when it is due, and the other early
    bool was_killed = true;
    for (int writes = 0; was_killed; ++writes) {
        INFO(rules << ", killed after " << writes);
        const Sandbox sandbox;
        const HouseKey key = example_key(sandbox);
        const int status = in_child_process([&] {
            FailingDisk disk;
            Recorder recorder =
                Recorder::start(Database::open_to_write(sandbox / "blackjack.db"), {{"", preset(rules)}}, key);
            std::string shown;
            const auto show = [&] {
                for (const Record& record : recorder.committed()) shown += log_line(record) + "\n";
                sandbox.write("shown", shown);
            };
            show();
            disk.fail_after(writes, FailingDisk::sudden_death);
            recorder.stage(StartRound{.client_seed = "x"});
            while (recorder.state().table.open) recorder.stage(Action::stand);
            recorder.commit();
            show();
            if (!recorder.submit(Disclose{})) show();
        });
        was_killed = status == 128 + SIGKILL;
        REQUIRE((was_killed || (status == 0 && writes > 2)));
        check_survives(sandbox, sandbox.read("shown"));
    }
}

}  // namespace blackjack::test
