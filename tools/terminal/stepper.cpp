#include "tools/terminal/stepper.hpp"

#include <cstdio>

#include "blackjack/error.hpp"
#include "blackjack/player_view.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/text/text.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

constexpr std::size_t most_lines_shown = 14;  // with the table and the keys, this fills 24 rows

class Stepper {
public:
    Stepper(const Database& database, const GameSummary& game, bool all_cards)
        : database_(database), game_(game), all_cards_(all_cards) {
        write_output("\x1b[?1049h");  // the alternate screen leaves the scrollback as it was
    }
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    ~Stepper() { static_cast<void>(std::fputs("\x1b[?1049l", stdout)); }

    /// Stays put past either end of the game.
    bool open_round(RoundNumber number) {
        if (number < 1 || number > game_.last_round()) return false;
        round_ = read_round(database_, game_, number);
        round_.require_readable();
        index_ = 0;
        return true;
    }

    void press(Key key) {
        if (key.type == Key::Type::right || key.type == Key::Type::enter || key.character == ' ' ||
            key.character == 'n') {
            if (++index_ == round_.records.size() && !open_round(round_.number + 1)) --index_;
        } else if (key.type == Key::Type::left || key.type == Key::Type::backspace || key.character == 'b' ||
                   key.character == 'p') {
            if (index_ > 0) {
                --index_;
            } else {
                open_at_end(round_.number - 1);
            }
        } else if (key.type == Key::Type::down || key.type == Key::Type::up) {
            open_round(round_.number + (key.type == Key::Type::down ? 1 : -1));
        } else if (key.type == Key::Type::home) {
            open_round(1);
        } else if (key.type == Key::Type::end) {
            open_at_end(game_.last_round());
        }
    }

    void draw() const {
        const bool hide = !round_.finished() && !all_cards_;
        say("\x1b[H\x1b[2J{}, round {} of {}\n", game_heading(game_.game, *game_.setup), round_.number,
            with_commas(game_.last_round()));
        State state = round_.before;
        std::vector<std::string> lines;
        for (const Record& record : std::span(round_.records).first(index_ + 1)) {
            lines.push_back(event_line(state, hide ? as_player_sees(record.event) : record.event));
            apply(state, record.event);
        }
        print_table(state, false, !hide);
        say("{}", round_.matches_seal()
                      ? ""
                      : paint(Ink::bad, "This round does not match its seal; `blackjack verify` tells more."));
        for (const std::string& line : std::span(lines).last(std::min(lines.size(), most_lines_shown))) say("{}", line);
        write_output("\n" + paint(Ink::faint, "← → event   ↑ ↓ round   Home, End   q quit"));
    }

private:
    void open_at_end(RoundNumber number) {
        if (open_round(number)) index_ = round_.records.size() - 1;
    }

    const Database& database_;
    const GameSummary& game_;
    bool all_cards_;
    Round round_;
    std::size_t index_ = 0;
};

}  // namespace

void step_through(const Database& database, const GameSummary& game, RoundNumber first_round, bool all_cards) {
    if (!input_is_terminal() || !output_is_terminal())
        throw Error("--step needs a terminal: leave it out to print the game");
    read_round(database, game, first_round);  // a round that is not there is reported before the screen is taken over
    catch_interrupts();
    Keyboard keyboard;
    Stepper stepper(database, game, all_cards);
    stepper.open_round(first_round);
    stepper.draw();
    while (const auto key = keyboard.read_key()) {
        stepper.press(*key);
        stepper.draw();
    }
}

}  // namespace blackjack
