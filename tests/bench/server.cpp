#include "tests/support/server.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sys/epoll.h>
#include <sys/resource.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::seconds;

constexpr const char* flags = "--tables tables.toml --new-games-per-minute 1000000";

double cpu_seconds(Server& server) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(server.process().id(), &clock) != 0 || clock_gettime(clock, &time) != 0)
        throw std::runtime_error("the server has no clock");
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double peak_megabytes(Server& server) {
    const std::string status = read_file(fmt::format("/proc/{}/status", server.process().id()));
    return std::stod(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

double seconds_to_check_and_sign(const Sandbox& sandbox) {
    const std::string output = sandbox.output("openssl speed -seconds 2 ed25519 | tail -n 1");
    const auto words = split(output, " \n");
    return 1 / std::stod(std::string(words.at(words.size() - 2))) + 1 / std::stod(std::string(words.back()));
}

/// Players on a connection each, all driven by one thread.
class Crowd {
public:
    Crowd(const Server& server, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) guests.emplace_back(server);
        for (std::size_t index = 0; index < count; ++index) {
            epoll_event wanted{EPOLLIN, {.u64 = index}};
            epoll_ctl(answers_.descriptor(), EPOLL_CTL_ADD, lines_.emplace_back(Socket::to(server.port())).descriptor(),
                      &wanted);
        }
    }

    /// Each player moves once in each `period`, or with none as soon as it is answered. Gives each move's wait in
    /// milliseconds, shortest first, counted from when it was due, so that a stall hides nothing.
    std::vector<double> play(seconds length, Clock::duration period) {
        const Clock::time_point start = Clock::now();
        std::multimap<Clock::time_point, std::size_t> agenda;
        for (std::size_t index = 0; index < guests.size(); ++index)
            agenda.emplace(start + period * static_cast<int>(random_() % 1000) / 1000, index);
        std::map<std::size_t, Clock::time_point> waiting;
        std::vector<double> waits;
        while (!agenda.empty() || !waiting.empty()) {
            for (; !agenda.empty() && agenda.begin()->first <= Clock::now(); agenda.erase(agenda.begin())) {
                const auto [due, index] = *agenda.begin();
                lines_[index].send(
                    request_text("POST", guests[index].path("moves"), guests[index].random_move(random_)));
                waiting[index] = due;
            }
            for (const std::size_t index : answered()) {
                guests[index].take(lines_[index].read_message());
                const Clock::time_point due = waiting.extract(index).mapped();
                waits.push_back(std::chrono::duration<double, std::milli>(Clock::now() - due).count());
                const Clock::time_point next = period == Clock::duration() ? Clock::now() : due + period;
                if (next < start + length) agenda.emplace(next, index);
            }
        }
        std::ranges::sort(waits);
        return waits;
    }

    std::deque<Guest> guests;

private:
    std::vector<std::size_t> answered() const {
        std::array<epoll_event, 64> events{};
        const int count = epoll_wait(answers_.descriptor(), events.data(), events.size(), 1);
        std::vector<std::size_t> indices;
        for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(std::max(count, 0))))
            indices.push_back(std::size_t{event.data.u64});
        return indices;
    }

    std::vector<Socket> lines_;
    Socket answers_{epoll_create1(EPOLL_CLOEXEC)};
    std::mt19937_64 random_{1};
};

void bench_full_speed(const Sandbox& sandbox) {
    Server server(sandbox, flags);
    Crowd crowd(server, 200);
    double yardstick = 1;
    double each = 1;
    double rate = 0;
    for (int turn = 0; turn < 3; ++turn) {
        yardstick = std::min(yardstick, seconds_to_check_and_sign(sandbox));
        const double before = cpu_seconds(server);
        double moves = 0;
        const double taken = seconds_taken([&] { moves = static_cast<double>(crowd.play(seconds(5), {}).size()); });
        each = std::min(each, (cpu_seconds(server) - before) / moves);
        rate = std::max(rate, moves / taken);
    }
    report("200 players at a server, moving as fast as they can",
           fmt::format("{:.0f} moves a second, {:.0f} to a commit; a move takes {:.0f} µs of CPU, and one check and "
                       "one signature in `openssl speed` {:.0f} µs: {:.0f}%",
                       rate, server.metric("moves_total") / server.metric("commits_total"), 1e6 * each, 1e6 * yardstick,
                       100 * yardstick / each),
           "40%");
}

void bench_full_house(const Sandbox& sandbox) {
    Server server(sandbox, flags);
    Crowd crowd(server, 1000);
    const std::vector<double> waits = crowd.play(seconds(20), seconds(1));
    report("1,000 players, each moving once a second",
           fmt::format("half answered in {:.1f} ms, 99% in {:.1f} ms, all in {:.0f} ms", waits[waits.size() / 2],
                       waits[waits.size() * 99 / 100], waits.back()),
           "99% in 50 ms");

    std::vector<Socket> watchers;
    for (std::size_t index = 0; index < 10'000; ++index) {
        Socket& watcher = watchers.emplace_back(Socket::to(server.port()));
        const Guest& watched = crowd.guests[index % crowd.guests.size()];
        watcher.send(request_text("GET", watched.path("log"), "", "Accept: text/event-stream\r\n"));
        watcher.read_until(fmt::format("id: {}\n", watched.receipt.seq));
    }
    std::this_thread::sleep_for(seconds(1));
    const double before = cpu_seconds(server);
    std::this_thread::sleep_for(seconds(10));
    report("10,000 idle watchers of those games",
           fmt::format("{:.0f} MB at most, and {:.1f} ms of CPU in 10 s", peak_megabytes(server),
                       1000 * (cpu_seconds(server) - before)),
           "200 MB, no CPU");
}

/// To deal so many would take minutes, so all but the newest are copies of one game under other ids.
void bench_start(const Sandbox& sandbox) {
    const std::string own_file = std::string(flags) + " --db many.db";
    std::optional<Server> server(std::in_place, sandbox, own_file);
    Guest(*server).play(*server, 4);
    server->stop();
    SQLite::Database(sandbox / "many.db", SQLite::OPEN_READWRITE).exec(R"(
        CREATE TEMP TABLE copies AS WITH RECURSIVE ids(id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM ids WHERE id < 99999)
            SELECT events.*, id FROM ids, events;
        UPDATE copies SET game = id, setup = json_replace(setup, '$.salt', lower(hex(randomblob(16))));
        ALTER TABLE copies DROP COLUMN id;
        INSERT INTO events SELECT * FROM copies ORDER BY game, seq)");
    Guest newest(server.emplace(sandbox, own_file));
    server->stop();
    const double to_listen = seconds_taken([&] { server.emplace(sandbox, own_file); });
    const double to_move = to_listen + seconds_taken([&] { newest.play(*server, 1); });
    report(
        "start a server on a file of 100,000 games",
        fmt::format("it listens in {:.0f} ms, and has answered a move in {:.0f} ms", 1000 * to_listen, 1000 * to_move),
        "1 s");
}

}  // namespace

void bench_server(const Sandbox& sandbox) {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    sandbox.write("tables.toml", "[tables.casino]\nbase = 'casino'\n");
    bench_full_speed(sandbox);
    bench_full_house(sandbox);
    bench_start(sandbox);
}

}  // namespace blackjack::test
