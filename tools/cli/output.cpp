#include "cli/output.hpp"

#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace blackjack {
namespace {

bool& closed_output_is_ignored() {
    static bool ignored = false;
    return ignored;
}

void report_failed_write() {
    if (errno != EPIPE) throw Error("cannot write the output: " + system_reason());
    if (!closed_output_is_ignored()) throw OutputClosed();
}

std::string coloured_card(Card card) { return paint(is_red(card.suit()) ? Ink::bad : Ink::bold, with_symbol(card)); }

}  // namespace

void finish_even_if_output_closes() { closed_output_is_ignored() = true; }

void write_output(std::string_view text) {
    if (output_is_terminal()) clear_progress();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) report_failed_write();
}

void flush_output() {
    if (std::fflush(stdout) != 0) report_failed_write();
}

void say_aside(std::span<const std::string> lines) {
    clear_progress();
    static_cast<void>(std::fflush(stdout));  // keeps the two streams in order
    for (const std::string& line : lines) static_cast<void>(std::fputs((line + "\n").c_str(), stderr));
}

void warn(std::string_view message) { say_aside(std::array{fmt::format("blackjack: {}", message)}); }

bool output_is_terminal() {
    static const bool terminal = isatty(STDOUT_FILENO) == 1;
    return terminal;
}

bool has_colour() {
    static const bool colour = [] {
        const char* const refused = std::getenv("NO_COLOR");
        const char* const terminal = std::getenv("TERM");
        return output_is_terminal() && (refused == nullptr || *refused == '\0') &&
               (terminal == nullptr || std::string_view(terminal) != "dumb");
    }();
    return colour;
}

std::string paint(Ink ink, std::string_view text) {
    constexpr auto codes =
        std::to_array<std::string_view>({"", "1", "2", "1;32", "1;31", "33", "36", "1;38;5;160;107", "1;38;5;16;107",
                                         "94;44", "30;47", "30;103", "30;102", "30;106", "97;41"});
    if (ink == Ink::plain || !has_colour()) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(ink)], text);
}

std::string without_colour(std::string_view painted) {
    std::string text(painted);
    for (std::size_t start = text.find('\x1b'); start != std::string::npos; start = text.find('\x1b', start))
        text.erase(start, text.find('m', start) - start + 1);
    return text;
}

Ink ink_for(Outcome outcome) {
    if (outcome == Outcome::push) return Ink::note;
    return outcome == Outcome::win ? Ink::good : Ink::bad;
}

Voice narrator(bool to_player) { return {output_is_terminal() ? coloured_card : with_letters, to_player}; }

namespace {

using Clock = std::chrono::steady_clock;
constexpr int bar_width = 30;
constexpr int line_width = 79;

class ProgressBar {
public:
    void show(double share, std::string_view label) {
        const std::scoped_lock lock(mutex_);
        if (!next_draw_) next_draw_ = Clock::now() + std::chrono::milliseconds(300);
        if (Clock::now() < *next_draw_) return;
        next_draw_ = Clock::now() + std::chrono::milliseconds(100);
        is_drawn_ = true;
        std::string cells;
        for (int cell = 0; cell < bar_width; ++cell) cells += cell < share * bar_width ? "█" : "░";
        draw(fmt::format("{} {:3.0f}%  {}", cells, 100 * share, label));
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        next_draw_.reset();
        if (std::exchange(is_drawn_, false)) draw("");
    }

private:
    static void draw(std::string_view line) {
        static_cast<void>(std::fputs(fmt::format("\r{:<{}}\r", line, line_width).c_str(), stderr));
    }

    std::mutex mutex_;
    std::optional<Clock::time_point> next_draw_;
    bool is_drawn_ = false;
};

StopOnSignals& signals() {
    static StopOnSignals the_one;
    return the_one;
}

ProgressBar& bar() {
    static ProgressBar the_one;
    return the_one;
}

}  // namespace

Watch watch(std::int64_t rounds) {
    Watch made = signals().watch();
    made.on_wait = warn;
    if (isatty(STDERR_FILENO) != 1) return made;
    made.progress = [rounds](std::string_view doing, double share) {
        const std::int64_t done = std::llround(share * static_cast<double>(rounds));
        bar().show(share, rounds > 0 ? with_commas(done) + " of " + count_of(rounds, "round") : doing);
    };
    return made;
}

void clear_progress() { bar().clear(); }

bool interrupted() { return signals().any_came(); }

namespace {

volatile std::sig_atomic_t thrown_away = 0;  // NOLINT(*-non-const-global-variables): a handler can reach no other

/// The write that this signal has broken into starts again, and now succeeds.
void unblock_stalled_output(int /*signal*/) {
    const int earlier_error = errno;
    for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
        pollfd room{.fd = output, .events = POLLOUT, .revents = 0};
        if (poll(&room, 1, 0) != 0) continue;
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0) continue;
        dup2(nowhere, output);
        close(nowhere);
        thrown_away = 1;
    }
    alarm(1);
    errno = earlier_error;
}

}  // namespace

void end_in_order_on_interrupts() {
    static_cast<void>(std::signal(SIGALRM, unblock_stalled_output));
    signals().begin([] { alarm(1); });
}

bool output_was_thrown_away() { return thrown_away != 0; }

std::string with_advice_on_damage(std::string_view damage) {
    return fmt::format("{}; `blackjack verify` tells more", damage);
}

void note_if_unsealed(const Game& game) {
    if (!game.is_sealed()) warn("the log has no seals, so its rounds are held only to its own seed and rules");
}

void note_if_unproved(const CheckedRound& round) {
    if (round.awaits_disclosure())
        warn(fmt::format("shoe {} is not disclosed, so its cards are not yet proved",
                         round.as_found().after.shoe.number));
}

void DamageNotes::note(const std::string& damage) {
    constexpr std::int64_t most_named = 20;
    if (damage.empty() || damage == last_) return;
    last_ = damage;
    finish_even_if_output_closes();
    if (++count_ <= most_named) warn(with_advice_on_damage(damage));
    if (count_ == most_named + 1) warn(with_advice_on_damage("there is more damage than is named here"));
}

void DamageNotes::note(const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) note(fault_text(fault));
}

void LongList::add(const Json& item) {
    if (!std::exchange(is_empty_, false)) items_.write(",");
    items_.write(item.text());
}

void LongList::print_in(const Json& report, std::string_view key) {
    constexpr std::string_view ending = "]}";
    const std::string whole = Json(report).add({{key, Json::raw("[]")}}).text();
    write_output(std::string_view(whole).substr(0, whole.size() - ending.size()));
    items_.pour_into(write_output);
    say("{}", ending);
}

}  // namespace blackjack
