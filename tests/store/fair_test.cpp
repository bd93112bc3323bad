// Fair games through the library: the honest house.
#include <blackjack/review.hpp>
#include <blackjack/transfer.hpp>

#include "engine/dealing/move_dealing.hpp"
#include "store/record/seal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

Setup signed_setup(std::string_view rules) {
    return {
        .seed = "", .rules = rules_of(rules), .started_by = StartedBy::remote, .player = example_player().public_key()};
}

}  // namespace

TEST_CASE("with the keys and the choices of another implementation's games we write the same records") {
    const std::string file =
        GENERATE("moves/casino", "moves/classic", "moves/duel", "moves/european", "moves/no-peek", "moves/one-seed",
                 "moves/peek-ace", "moves/refill", "moves/refill-in-the-deal", "limits/goes-broke");
    INFO(file);
    const std::vector<Record> theirs = records_of_case(file + ".jsonl");
    const Setup& setup = *theirs.front().event.setup;
    const Sandbox sandbox;
    const std::optional<HouseKey> key = setup.house ? std::optional(example_key(sandbox)) : std::nullopt;

    // Only the start is taken from them, for its salt.
    std::filesystem::remove_all(state_folder() / "blackjack");
    sandbox.write("start.jsonl", log_of(std::span(theirs).first(1)));
    import_log(sandbox / "start.jsonl", sandbox / "games.db");
    const Database database = Database::open_to_write(sandbox / "games.db");
    Recorder game = Recorder::resume(database, GameId{1}, key, Copy::newest);
    for (const Record& record : theirs) {
        const Event& event = record.event;
        if (!starts_move(event)) continue;
        const Command bare = action_of(event) ? Command(*action_of(event)) : with_client_seed(command_of(event), "");
        REQUIRE_FALSE(game.submit(setup.player ? signed_move(game.state(), game.receipt(), bare) : command_of(event)));
    }
    CHECK(log_of(all_records(*database.read(GameId{1}))) == log_of(theirs));
    CHECK((game.awaits() == Awaited::nothing) == file.ends_with("broke"));
}

TEST_CASE("after every move a fair game is signed and proved and resumes and holds no secret that is to come") {
    const char* rules = GENERATE("duel", "casino decks=1 penetration=95 boxes=2 surrender=true peek=ace",
                                 "european decks=2 boxes=5 charlie=5 early_surrender=all original_bets_only=true");
    INFO(rules);
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const Database database = Database::open_to_write(sandbox / "games.db");
    std::mt19937_64 random(test_seed());
    Recorder game = Recorder::start(database, {signed_setup(rules)}, key);
    const SecretChain secrets(key.signer(), game.state().setup->house->salt, Dealt::by_move);

    for (MoveNumber move = 1; move <= MoveNumber{50} * effort(); ++move) {
        REQUIRE_FALSE(game.submit(signed_move(game.state(), game.receipt(), random_move(game.state(), random))));
        CHECK(game.receipt().seq == game.state().seq);
        const Report report = verify(database, {.receipt = game.receipt(), .house = key.public_key()});
        REQUIRE(report.ok());
        CHECK(report.games[0].moves == move);
        CHECK(report.games[0].open == game.state().table.open);
        CHECK(Game(database, GameId{1}, Sealing::required).is_open() == game.state().table.open);
        for (const Record& record : game.committed()) {
            CHECK_FALSE((record.event.face_down && record.event.card));
            CHECK(record.event.secret == (starts_move(record.event) ? secrets.secret(move) : std::nullopt));
        }
        CHECK(game.state().table.dealer == game.state().table.dealer_showing());
        if (move % 7 == 0) game = Recorder::resume(database, GameId{1}, key);
    }
}

TEST_CASE("a move that the player did not sign is refused and uses no secret") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const Database database = Database::open_to_write(sandbox / "games.db");
    Recorder game = Recorder::start(database, {signed_setup("duel betting=true")}, key);
    CHECK(game.awaits() == Awaited::bet);
    CHECK(game.give_client_seed("mine"));
    const Receipt start = game.receipt();
    const StartRound bet = std::get<StartRound>(signed_move(game.state(), start, StartRound{{one_chip * 5}}));
    for (const StartRound& forged : {StartRound{bet.stakes}, StartRound{{one_chip * 6}, {}, bet.client_seed},
                                     StartRound{bet.stakes, {}, upper_case(bet.client_seed)}})
        CHECK(game.submit(forged)->code == Refusal::Code::move_not_signed);
    REQUIRE_FALSE(game.submit(bet));
    CHECK(game.submit(Action::hit)->code == Refusal::Code::move_not_signed);
    CHECK(game.submit(signed_move(game.state(), start, Action::hit))->code == Refusal::Code::move_not_signed);
    CHECK(game.submit(Action::split)->code == Refusal::Code::no_splitting);
    REQUIRE_FALSE(game.submit(signed_move(game.state(), game.receipt(), Action::stand)));
    CHECK(verify(database).games.at(0).moves == 2);
}

TEST_CASE("without a player each move records the latest seed that was given") {
    const Sandbox sandbox;
    const Database database = Database::open_to_write(sandbox / "games.db");
    Recorder game = Recorder::start(database, {{"", rules_of("duel stand_on=21")}}, example_key(sandbox));
    std::vector<std::string> seeds;
    const auto move = [&](const std::string& seed) {
        REQUIRE_FALSE(
            game.submit(with_client_seed(game.state().table.open ? Command(Action::stand) : StartRound{}, seed)));
        seeds.push_back(game.state().shoe.client_seed);
    };
    REQUIRE_FALSE(game.give_client_seed("a"));
    for (const char* seed : {"", "b", ""}) move(seed);
    REQUIRE_FALSE(game.give_client_seed("c"));
    move("");
    CHECK(seeds == std::vector<std::string>{"a", "b", "b", "c"});
    const GameReport report = verify(database).games.at(0);
    CHECK(report.client_seeds == std::vector<std::string>{"a", "b", "c"});
    CHECK(report.moves_with_old_seed == 1);
}

TEST_CASE("what a fair game cannot do is refused and records nothing") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const Database database = Database::open_to_write(sandbox / "games.db");
    const PublicKey player = example_player().public_key();
    CHECK_THROWS_WITH(Recorder::start(database, {{"seed"}}, key), mentions("no seed"));
    CHECK_THROWS_WITH(Recorder::start(database, {{"", {}, {Card()}}}, key), mentions("stacked"));
    CHECK_THROWS_WITH(Recorder::start(database, {{.seed = "", .house = House{}}}), mentions("key"));
    CHECK_THROWS_WITH(Recorder::start(database, {{.seed = "x", .player = player}}), mentions("only a fair game"));
    CHECK_THROWS_WITH(Recorder::start(database, {{.seed = "", .player = player, .own_box = 1}}, key),
                      mentions("every box"));
    CHECK_THROWS_WITH(Recorder::start(database, {{.seed = "", .player = PublicKey{{1}}}}, key),
                      mentions("small order"));

    Recorder fair = Recorder::start(database, {{"", preset("duel")}}, key);
    for (const std::string& seed : {std::string(), std::string(129, 'x'), std::string("\xFF"), std::string("a\tb")})
        CHECK_THAT(message(*fair.submit(StartRound{.client_seed = seed})), mentions("client seed"));
    REQUIRE_FALSE(fair.submit(StartRound{.client_seed = std::string(128, '"')}));

    Recorder seeded = record_game(database, "duel", 1);
    CHECK(seeded.submit(StartRound{.client_seed = "x"}));
    REQUIRE_FALSE(seeded.submit(StartRound{}));
    CHECK(seeded.submit(Choose{Action::stand, "x"}));
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{1}), mentions("fair game"));
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{2}, key), mentions("seeded"));
    CHECK_THROWS_WITH(Recorder::resume(database, GameId{1}, HouseKey::create(sandbox / "other.pem")),
                      mentions("another key"));
    const Report report = verify(database);
    CHECK(report.ok());
    CHECK(report.games[0].client_seeds == std::vector{std::string(128, '"')});
}

TEST_CASE("a fair game is synced at every commit however its database was opened") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    const FailingDisk disk;
    const auto open = [&] { return Database::open_to_write(sandbox / "games.db", Durability::normal); };
    const auto syncs_of_a_move = [&](Recorder game) {
        std::mt19937_64 random(test_seed());
        game.give_client_seed("mine");
        game.submit(random_move(game.state(), random));
        const int before = disk.syncs();
        game.submit(random_move(game.state(), random));
        return disk.syncs() - before;
    };
    CHECK(syncs_of_a_move(Recorder::start(open(), {}, key)) > 0);
    CHECK(syncs_of_a_move(Recorder::resume(open(), GameId{1}, key)) > 0);
    CHECK(syncs_of_a_move(Recorder::start(open(), {{"seeded"}})) == 0);
}

TEST_CASE("the statistics take a game that is dealt by the move for an honest one") {
    const Sandbox sandbox;
    const std::string rules = GENERATE("casino decks=1 penetration=95 boxes=2", "casino decks=1 peek=none");
    record_fair_game(Database::open_to_write(sandbox / "games.db"), example_key(sandbox), rules, 600);
    const GameFile file = GameFile::open(sandbox / "games.db");
    const Conclusion conclusion = gather_stats(file, file.games(), Yardstick::perfect()).conclusion;
    CHECK(conclusion.figures.rounds == 600);
    CHECK(std::abs(*conclusion.figures.luck.in_deviations()) < 5.5);
    // Its salt is new each time, and one honest game in a thousand has a finding.
    for (const TestResult& result : conclusion.tests) {
        CHECK(result.p > 1e-7);
        CHECK(result.answer != Answer::too_little);
    }
}

}  // namespace blackjack::test
