#include <algorithm>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/text/text.hpp"
#include "inspector/model/shown/shown.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/display.hpp"

namespace blackjack::test {
namespace {

/// A jump is the seek and all that the panes then ask of the model, while the audit and the grades run behind it.
void bench_jumps(const Sandbox& sandbox) {
    using namespace inspector;
    OpenGame open_game(GameFile::open(sandbox / "million.db"), GameId{1}, [] {});
    std::mt19937_64 random(1);
    std::vector<double> times;
    for (int jump = 0; jump < 300; ++jump) {
        const char* const unit = std::array{"shoe", "round", "event"}[static_cast<std::size_t>(jump % 3)];
        const auto target = static_cast<std::int64_t>(1 + random() % 40'000) * (jump % 3 == 0 ? 1 : 25);
        times.push_back(1000 * seconds_taken([&] {
                            open_game.go_to(fmt::format("{} {}", unit, target));
                            open_game.audit();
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

}  // namespace

void bench_inspector(const Sandbox& sandbox) {
    need_million_rounds(sandbox);
    Display display(sandbox);
    pid_t process = 0;
    const double first_frame =
        seconds_taken([&] { process = display.start_inspector("million.db --size 1440x860", "game 1").id(); });
    report("inspector: first frame of a million rounds", fmt::format("{:.2f} s", first_frame), "1 s");

    display.xdotool("key Home Next Next End Up Up");
    if (display.title_with("VERIFIED").find("VERIFIED") == std::string::npos)
        throw std::runtime_error("the audit did not finish");
    std::this_thread::sleep_for(std::chrono::seconds(2));
    const double before = cpu_seconds_so_far(process);
    std::this_thread::sleep_for(std::chrono::seconds(5));
    report("inspector: CPU in 5 idle seconds", fmt::format("{:.0f} ms", 1000 * (cpu_seconds_so_far(process) - before)),
           "none");
    report("inspector: peak memory, software OpenGL included",
           fmt::format("{:.0f} MB", display.quit_inspector().peak_megabytes), "200 MB");
    bench_jumps(sandbox);
}

}  // namespace blackjack::test
