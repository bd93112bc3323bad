// Standard output and error, with colour only where a person will see it.
#pragma once

#include <blackjack/games.hpp>
#include <blackjack/json.hpp>
#include <blackjack/narration.hpp>
#include <fmt/format.h>

namespace blackjack {

/// The exit status.
enum class Status : std::uint8_t { fine = 0, fault = 1, unusable = 2 };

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

/// It takes no string: plain words would turn into `Json`, and be printed in quotes.
void say(const std::same_as<Json> auto& line) { write_output(line.text() + "\n"); }

inline void say_lines(std::span<const std::string> lines) {
    for (const std::string& line : lines) say("{}", line);
}

/// A line on standard error, after the program's name.
void warn(std::string_view message);

/// Lines on standard error, as they are: for what a person is told while the output goes to a file.
void say_aside(std::span<const std::string> lines);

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
std::string without_colour(std::string_view painted);
bool has_colour();
Ink ink_for(Outcome outcome);

/// Cards with their suit's symbol on a terminal, and in the letters of a log when piped.
Voice narrator(bool to_player = false);

// One bar on standard error. It appears only on a terminal, and only once the work has taken a moment.

/// For all of a command's long work: it draws the bar, tells of waits, and stops once the command ends in order on
/// interrupts. With a number of rounds, the bar counts them.
Watch watch(std::int64_t rounds = 0);

/// Takes the bar off its line, so that something else can be written there. It stays away for a moment.
void clear_progress();

// Signals, for the commands that have a database or a terminal to put in order. The others simply end.

/// From now on Ctrl-C, SIGTERM and SIGHUP only stop the watch. If nobody is reading the output a second
/// after one, the rest of it is thrown away, so that a stalled pipe cannot keep the program from ending.
void end_in_order_on_interrupts();
bool interrupted();

bool output_was_thrown_away();

/// The damage, and where to learn more of it.
std::string with_advice_on_damage(std::string_view damage);

/// Says on standard error what a log without seals could be held to.
void note_if_unsealed(const Game& game);

/// And that the cards of this round's shoe, the last of a fair game, are only as the house showed them.
void note_if_unproved(const CheckedRound& round);

/// For commands that go on past damage. It names each on standard error, up to a point.
class DamageNotes {
public:
    /// Passes over no damage, and the same again.
    void note(const std::string& damage);
    void note(const SharedDamage& damage) { note(damage_text(damage)); }
    void note(const std::vector<Fault>& faults);
    bool any() const { return count_ > 0; }
    Status status() const { return any() ? Status::fault : Status::fine; }

private:
    std::string last_;
    std::int64_t count_ = 0;
};

/// The items of a list in a JSON report, however many there are. They wait here, so that a report is whole or not
/// there.
class LongList {
public:
    void add(const Json& item);

    /// Prints the report with them under its last key.
    void print_in(const Json& report, std::string_view key);

private:
    Spool items_;
    bool is_empty_ = true;
};

}  // namespace blackjack
