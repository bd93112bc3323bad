#include "tools/cli/output.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include <unistd.h>

#include "blackjack/error.hpp"
#include "store/system/files.hpp"
#include "tools/terminal/progress.hpp"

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

void warn(std::string_view message) {
    clear_progress();
    static_cast<void>(std::fflush(stdout));  // keeps the two streams in order
    static_cast<void>(std::fputs(fmt::format("blackjack: {}\n", message).c_str(), stderr));
}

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

Ink ink_for(Outcome outcome) {
    if (outcome == Outcome::push) return Ink::note;
    return outcome == Outcome::win ? Ink::good : Ink::bad;
}

Voice narrator(bool to_player) { return {output_is_terminal() ? coloured_card : with_letters, to_player}; }

}  // namespace blackjack
