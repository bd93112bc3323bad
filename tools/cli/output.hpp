// Standard output and error, with colour only where a person will see it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <blackjack/narration.hpp>

namespace blackjack {

/// Thrown when whoever was reading our output has gone. It is not an error.
struct OutputClosed : std::exception {};

/// For commands whose exit status is a verdict, which a closed pipe must not turn into a pass.
void finish_even_if_output_closes();

/// Both throw OutputClosed, or Error if the output cannot be written.
void write_output(std::string_view text);
void flush_output();

template <typename... Arguments>
void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write_output(fmt::format(format, std::forward<Arguments>(arguments)...) + "\n");
}

/// A line on standard error, after the program's name.
void warn(std::string_view message);

bool output_is_terminal();

enum class Ink : std::uint8_t {
    plain,
    bold,
    faint,
    good,
    bad,
    note,
    aside,
    red_card,
    black_card,
    card_back,
    hit,
    stand,
    double_down,
    split,
    surrender
};

/// Unchanged when piped or under NO_COLOR.
std::string paint(Ink ink, std::string_view text);
bool has_colour();
Ink ink_for(Outcome outcome);

/// Cards with their suit's symbol on a terminal, and in the letters of a log when piped.
Voice narrator(bool to_player = false);

}  // namespace blackjack
