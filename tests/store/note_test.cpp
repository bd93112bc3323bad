// The note that keeps a house from using a secret twice: old copies, failed writes and kills.
#include "store/games/note.hpp"

#include <csignal>

#include <blackjack/verify.hpp>
#include <sys/resource.h>

#include "engine/dealing/secrets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/random_kill.hpp"

namespace blackjack::test {
namespace {

const std::string play = "blackjack play --house-key house.pem ";
const std::string resume = play + "--resume ";

struct Casino : Sandbox {
    Database open(const std::string& file = "blackjack.db") const { return Database::open_to_write(*this / file); }
    std::vector<Record> stored() const {
        return all_records(*Database::open_to_read(*this / "blackjack.db").read(GameId{1}));
    }

    /// Every file here and in the state folder, as it is on the disk.
    std::string all_bytes() const { return output("find . \"$XDG_STATE_HOME\" -type f -exec cat {} +"); }

    /// The moves whose secret can be found anywhere must all be fixed: recorded, or else noted. Then the game is
    /// resumed, and must go on with just those, and with all that was shown.
    void check_survives(const std::string& shown) const {
        const std::string bytes = all_bytes();
        const std::vector<Record> before = stored();
        const House house = *before.front().event.setup->house;
        const Note note = Notes().read(house).value();
        const bool is_owed = note.reached.seq > before.back().event.seq;
        const auto fixed =
            std::ranges::count_if(before, starts_move, &Record::event) + (is_owed ? std::ssize(note.moves) : 0);
        const SecretChain secrets(key.signer(), house.salt, Dealt::by_move);
        for (const std::int64_t move : {fixed + 1, fixed + 2, fixed + 256 - fixed % 256, last_secret}) {
            const HouseSecret secret = *secrets.secret(move);
            CHECK(bytes.find(hex_text(secret)) == std::string::npos);
            CHECK(bytes.find(std::string(secret.bytes.begin(), secret.bytes.end())) == std::string::npos);
        }

        output(resume + "--strategy dealer --rounds 2");
        CHECK(verify(Database::open_to_read(*this / "blackjack.db"), {.receipt = note.reached}).ok());
        const std::vector<Record> after = stored();
        std::size_t events = 0;
        for (const std::string& line : lines_of(shown.substr(0, shown.rfind('\n') + 1))) {
            if (!line.starts_with(R"({"seq":)")) continue;
            if (events >= after.size() || line != log_line(after[events++])) FAIL("shown but not stored: " << line);
        }
        CHECK(events > 0);
    }

    HouseKey key = example_key(*this);
};

/// Three moves of a new game, each shown once it is committed.
void play_three_moves(const Casino& casino, FailingDisk& disk, int writes, int failure) {
    Recorder game = Recorder::start(casino.open(), {{"", rules_of("duel stand_on=21")}}, casino.key);
    std::string shown;
    for (int move = 0; move <= 3; ++move) {
        if (move == 1) disk.fail_after(writes, failure);
        if (move > 0)
            throw_if_refused(
                game.submit(with_client_seed(game.state().table.open ? Command(Action::stand) : StartRound{}, "x")));
        casino.write("shown", shown += log_of(game.committed()));
    }
}

}  // namespace

TEST_CASE("an old copy is refused however it is asked for") {
    const Casino casino;
    casino.output(play + "--strategy dealer; cp blackjack.db old.db\n" + resume + "--strategy dealer; " + resume +
                  "--strategy dealer");
    const std::string before = casino.output("blackjack export --db old.db");
    for (const char* flag : {"", "--newest"}) {
        const Result result = casino.run(resume + "--db old.db --strategy dealer " + flag);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("this is an old copy of game 1"));
    }
    CHECK(casino.output("blackjack export --db old.db") == before);
    CHECK_NOTHROW(casino.output(resume + "--strategy dealer"));
}

TEST_CASE("a copy that ends at the noted receipt is given exactly the noted moves") {
    const Casino casino;
    casino.output(play + "--rules duel --actions ''; cp blackjack.db copy.db\n" + resume + "--actions h");
    CHECK_THAT(casino.output(resume + "--db copy.db --actions ''"),
               mentions("have now been made") && mentions("You hit"));
    CHECK(casino.output("blackjack export --db copy.db").starts_with(casino.output("blackjack export")));
}

TEST_CASE("without a note a game goes on only once the operator vouches for it and then has one") {
    const Casino casino;
    casino.output(play + "--strategy dealer; cp blackjack.db old.db; " + resume + "--strategy dealer");
    const std::string elsewhere = "export XDG_STATE_HOME=$PWD/new-machine; " + resume;
    const Result result = casino.run(elsewhere + "--strategy dealer");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("may be an old copy") && mentions("--newest"));
    casino.output(elsewhere + "--newest --strategy dealer");
    casino.output(elsewhere + "--strategy dealer");
    CHECK_THAT(casino.run(elsewhere + "--db old.db --newest").err, mentions("this is an old copy"));

    // The first machine's note is behind the record now, which is no harm.
    casino.output(resume + "--strategy dealer; blackjack verify");
    CHECK_THAT(casino.run("truncate -s 9 new-machine/blackjack/notes/*; " + elsewhere + "--newest").err,
               mentions("cannot be read"));
}

TEST_CASE("the note is in the home folder by default and a game that cannot keep one is not started") {
    const Casino casino;
    casino.output("XDG_STATE_HOME=relative HOME=$PWD/home " + play + "--strategy dealer");
    CHECK(casino.output("ls home/.local/state/blackjack/notes | wc -l; stat -c %a home/.local/state/blackjack/notes") ==
          "1\n700\n");
    const Result result = casino.run("XDG_STATE_HOME=$PWD/house.pem " + play + "--strategy dealer");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("cannot keep a fair game's note"));
    CHECK(Database::open_to_read(casino / "blackjack.db").games().size() == 1);
}

TEST_CASE("of two copies that are open at once only one makes the next move") {
    const Casino casino;
    casino.output(play + "--rules duel --actions ''; cp blackjack.db copy.db");
    Recorder one = Recorder::resume(casino.open(), GameId{1}, casino.key);
    Recorder other = Recorder::resume(casino.open("copy.db"), GameId{1}, casino.key);
    Recorder same_file = Recorder::resume(casino.open(), GameId{1}, casino.key);
    REQUIRE_FALSE(one.submit(Action::stand));
    CHECK_THROWS_WITH(other.submit(Action::hit), mentions("another move has been fixed"));
    CHECK_THROWS_WITH(other.submit(Choose{Action::stand, "other seed"}), mentions("another move has been fixed"));
    CHECK_THROWS_WITH(same_file.submit(Action::hit), mentions("another player has moved"));
    REQUIRE_FALSE(one.submit(one.state().table.open ? Command(Action::stand) : StartRound{}));
    CHECK_THROWS_WITH(other.submit(Action::stand), mentions("old copy"));
}

TEST_CASE("after a write that failed no other move is dealt from its secret") {
    const Casino casino;
    FailingDisk disk;
    Recorder game = Recorder::start(casino.open(), {{"", preset("duel")}}, casino.key);
    REQUIRE_FALSE(game.submit(StartRound{.client_seed = "x"}));
    disk.fail_after(2, SQLITE_IOERR);
    CHECK_THROWS_AS(game.submit(Action::hit), Error);
    disk.fail_after(0, SQLITE_OK);
    CHECK_THROWS_WITH(game.submit(Action::stand), mentions("resume the game"));
    REQUIRE_FALSE(game.submit(Action::hit));
    CHECK(verify(casino.open()).games.at(0).moves == 2);
}

TEST_CASE("no secret is anywhere before its move is fixed whichever write fails or is the last") {
    const int failure = GENERATE(int{FailingDisk::sudden_death}, SQLITE_FULL, SQLITE_IOERR);
    int writes = 0;
    for (int status = 1; status != 0; ++writes) {
        INFO("failure " << failure << " after " << writes << " writes");
        const Casino casino;
        status = in_child_process([&] {
            FailingDisk disk;
            play_three_moves(casino, disk, writes, failure);
        });
        casino.check_survives(casino.read("shown"));
    }
    CHECK(writes > 9);
}

TEST_CASE("a move whose note cannot be written whole reaches no file") {
    const bool is_killed = GENERATE(false, true);
    for (const rlim_t room : {0U, 100U, 190U}) {
        const Casino casino;
        const std::string shown = casino.output(play + "--json --rules duel --actions ''");
        const int status = in_child_process([&] {
            Recorder game = Recorder::resume(casino.open(), GameId{1}, casino.key);
            const rlimit limit{room, room};
            static_cast<void>(
                std::signal(SIGXFSZ, is_killed ? +[](int) { static_cast<void>(std::raise(SIGKILL)); } : SIG_IGN));
            setrlimit(RLIMIT_FSIZE, &limit);
            game.submit(Action::hit);
        });
        CHECK(status == (is_killed ? 128 + SIGKILL : 1));
        CHECK(Notes().read(*casino.stored().front().event.setup->house)->reached == casino.stored().back().receipt());
        casino.check_survives(shown);
    }
}

TEST_CASE("a house that is killed at any moment loses nothing that it showed and gives nothing away") {
    std::mt19937_64 random(test_seed());
    const std::string decider =
        GENERATE("--strategy dealer --rounds 20000", R"(< <(echo '{"client_seed":"x"}'; yes $'hit\nstand\ndecline'))");
    for (int attempt = 0; attempt < 5 * effort(); ++attempt) {
        INFO("seed " << test_seed() << ", attempt " << attempt);
        const Casino casino;
        Process house("exec " + play + "--json --rules casino --set penetration=2 > shown " + decider, casino.path());
        kill_at_random(house, casino / "shown", random);
        casino.check_survives(casino.read("shown"));
    }
}

}  // namespace blackjack::test
