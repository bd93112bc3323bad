#include <random>

#include <fmt/format.h>
#include <unistd.h>

#include "model/shown.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/display.hpp"

namespace blackjack::test {
namespace {

/// A jump is the seek and all that the panes then ask of the model, while the results and the grades are worked out
/// behind it.
void bench_jumps(const Sandbox& sandbox) {
    using namespace inspector;
    OpenGame open_game(GameFile::open(sandbox / "million.db"), GameId{1}, {}, [] {});
    std::mt19937_64 random(1);
    std::vector<double> times;
    for (int jump = 0; jump < 300; ++jump) {
        const char* const unit = std::array{"shoe", "round", "event"}[static_cast<std::size_t>(jump % 3)];
        const auto target = static_cast<std::int64_t>(1 + random() % 40'000) * (jump % 3 == 0 ? 1 : 25);
        times.push_back(1000 * seconds_taken([&] {
                            open_game.go_to(fmt::format("{} {}", unit, target));
                            show_rounds(open_game, open_game.cursor().place().round().number - 8, 25);
                            show_events(open_game);
                            show_record(open_game);
                            show_decision(open_game);
                            show_table(open_game);
                            show_shoe(open_game);
                            show_timeline(open_game);
                        }));
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    std::ranges::sort(times);
    report("inspector: a jump, before drawing",
           fmt::format("median {:.1f} ms, slowest of 300 {:.1f} ms", times[times.size() / 2], times.back()), "16 ms");
}

double cpu_seconds_so_far(pid_t process) {
    const std::string status = read_file(fmt::format("/proc/{}/stat", process));
    const auto fields = split(std::string_view(status).substr(status.rfind(')') + 1), " ");
    return static_cast<double>(*parse_integer(fields[11]) + *parse_integer(fields[12])) /
           static_cast<double>(sysconf(_SC_CLK_TCK));
}

/// From the first frame, through the keys, until the title says that the work is done.
void bench_window(const Sandbox& sandbox, const std::string& file, const std::string& what, const std::string& keys,
                  const std::string& when_done) {
    Display display(sandbox);
    pid_t process = 0;
    const double first_frame =
        seconds_taken([&] { process = display.start_inspector(file + " --size 1440x860", ": game").id(); });
    display.xdotool("key " + keys);
    const auto seconds_until = [&](const std::string& title) {
        return seconds_taken([&] {
            for (int tries = 0; display.title_with(title).find(title) == std::string::npos; ++tries) {
                if (tries == 10) throw std::runtime_error("the window never said " + title);
            }
        });
    };
    const double audit = seconds_until("VERIFIED");
    const double rest = seconds_until(when_done);
    report("inspector, " + what + ": first frame",
           fmt::format("{:.2f} s; audited {:.0f} s later, and all done {:.0f} s after that", first_frame, audit, rest),
           "1 s");

    std::this_thread::sleep_for(std::chrono::seconds(20));  // the chart of results takes longer than the audit
    const double before = cpu_seconds_so_far(process);
    std::this_thread::sleep_for(std::chrono::seconds(5));
    const double idle = cpu_seconds_so_far(process) - before;
    report("inspector, " + what + ": CPU in 5 idle seconds; peak memory",
           fmt::format("{:.0f} ms; {:.0f} MB", 1000 * idle, display.quit_inspector().peak_megabytes), "none; 200 MB");
}

}  // namespace

void bench_inspector(const Sandbox& sandbox) {
    record_games(sandbox / "visits.db", 10'000, 10, false);
    bench_window(sandbox, "visits.db", "10,000 games", "Next End Right Home", "0 findings");
    need_million_rounds(sandbox);
    bench_window(sandbox, "million.db", "a million rounds", "Home Next Next End Up Up", "VERIFIED");
    bench_jumps(sandbox);
}

}  // namespace blackjack::test
