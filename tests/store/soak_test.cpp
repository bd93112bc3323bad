// Writers, readers of both kinds, kills and signals, all at once and by a seed.
#include <csignal>
#include <list>

#include <blackjack/verify.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/users.hpp"

namespace blackjack::test {
namespace {

constexpr int kills_to_a_file = 100;
constexpr int writers_at_once = 3;

struct Counts {
    int kills = 0;
    int kills_after_showing = 0;
    int other_signals = 0;
    std::int64_t events_shown = 0;
    std::int64_t reads = 0;
};

class Soak {
public:
    Soak(std::mt19937_64& random, Counts& counts)
        : random_(random), counts_(counts), folder_(std::array{"755", "777", "1777"}[random() % 3]) {}

    void run() {
        std::list<Process> readers;
        for (const auto as_user : {SharedFolder::as_auditor, SharedFolder::as_operator}) {
            readers.emplace_back(
                fmt::format(
                    "reads=0; until [ -e stop ]; do for call in verify games 'export --game 1' 'replay --json'; do "
                    "{} >/dev/null 2>errors.$$ || cat errors.$$; reads=$((reads + 1)); done; done; echo $reads",
                    as_user("$call")),
                folder_.sandbox.path());
        }
        for (const int enough = counts_.kills + kills_to_a_file; counts_.kills < enough;) start_and_end_writers();

        folder_.sandbox.write("stop", "");
        for (Process& reader : readers) {
            const std::vector<std::string> said = lines_of(reader.read_to_end());
            INFO(said.front());
            REQUIRE(said.size() == 1);
            counts_.reads += std::stoi(said.front());
        }
        check_all_that_was_shown();
        folder_.sandbox.output(SharedFolder::as_operator("play --resume --strategy dealer"));
        REQUIRE(folder_.listing() == "games.db\n");
    }

private:
    void start_and_end_writers() {
        std::list<Process> writers;
        for (int writer = 0; writer < writers_at_once; ++writer) {
            const std::string play = fmt::format("play --json --rules casino --seed {}", ++writers_started_);
            const std::string command = random_() % 3 == 0
                                            ? SharedFolder::as_operator(fmt::format("{} --strategy dealer --rounds {}",
                                                                                    play, 1 + random_() % 300))
                                            : SharedFolder::as_operator(play) + R"( < <(yes $'hit\nstand\ndecline'))";
            writers.emplace_back(
                fmt::format("exec > shown.{0} 2> errors.shown.{0}; exec {1}", writers_started_, command),
                folder_.sandbox.path());
        }
        int number = writers_started_ - writers_at_once;
        std::this_thread::sleep_for(std::chrono::microseconds(random_() % 30'000));
        for (Process& writer : writers) {
            std::this_thread::sleep_for(std::chrono::microseconds(random_() % 15'000));
            const int signal = random_() % 5 > 0 ? SIGKILL : std::array{SIGINT, SIGTERM, SIGHUP}[random_() % 3];
            writer.signal(signal);
            const int status = writer.wait().status;
            note_ending(++number, signal, status);
        }
    }

    void note_ending(int writer, int signal, int status) {
        const std::string errors = read_if_there(fmt::format("errors.shown.{}", writer));
        INFO("signal " << signal << ", status " << status << ": " << errors);
        REQUIRE(
            (status == 0 || status == 128 + signal || (status == 2 && errors.find(": stopped ") != std::string::npos)));
        const bool was_killed = status == 128 + SIGKILL;
        counts_.kills += was_killed ? 1 : 0;
        counts_.kills_after_showing += was_killed && !read_if_there(fmt::format("shown.{}", writer)).empty() ? 1 : 0;
        counts_.other_signals += signal == SIGKILL ? 0 : 1;
    }

    std::string read_if_there(const std::string& file) const {
        return std::filesystem::exists(folder_.sandbox / file) ? folder_.sandbox.read(file) : "";
    }

    void check_all_that_was_shown() {
        const Database database = Database::open_to_read(folder_.sandbox / "shared/games.db");
        REQUIRE(verify(database).ok());
        std::map<std::string, GameId> by_seed;
        for (const GameId game : database.games()) by_seed[Game(database, game, Sealing::required).setup().seed] = game;

        for (int writer = 1; writer <= writers_started_; ++writer) {
            const std::string shown = read_if_there(fmt::format("shown.{}", writer));
            std::unique_ptr<RecordSource> stored;
            for (const std::string& line : lines_of(shown.substr(0, shown.rfind('\n') + 1))) {
                if (!line.starts_with(R"({"seq":)")) continue;
                if (!stored) stored = database.read(by_seed.at(std::to_string(writer)));
                const Record* const record = stored->next();
                if (record == nullptr || player_line(*record) != line) FAIL("shown but not stored: " << line);
                ++counts_.events_shown;
            }
        }
    }

    std::mt19937_64& random_;
    Counts& counts_;
    SharedFolder folder_;
    int writers_started_ = 0;
};

Counts soak(int kills) {
    INFO("BLACKJACK_TEST_SEED=" << test_seed());
    std::mt19937_64 random(test_seed());
    Counts counts;
    while (counts.kills < kills || counts.events_shown == 0) Soak(random, counts).run();
    return counts;
}

}  // namespace

TEST_CASE("a short soak loses nothing that was shown") { CHECK(soak(kills_to_a_file).reads > 0); }

TEST_CASE("a soak of ten thousand kills loses nothing that was shown", "[.deep]") {
    const Counts counts = soak(10'000);
    fmt::print(
        "soak with seed {}: {} kills, {} of them after something was shown; {} other signals; {} events shown; {} "
        "reads\n",
        test_seed(), counts.kills, counts.kills_after_showing, counts.other_signals, counts.events_shown, counts.reads);
    CHECK(counts.kills_after_showing > counts.kills / 4);
}

}  // namespace blackjack::test
