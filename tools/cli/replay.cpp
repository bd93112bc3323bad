#include <set>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

constexpr std::size_t room_for_table_and_events = 19;  // with the heading and the keys, this fills 24 rows
constexpr std::size_t fewest_events_shown = 3;

class Stepper {
public:
    Stepper(const Game& game, CheckedRound first, Secrets secrets)
        : game_(game), secrets_(secrets), checked_(std::move(first)) {}

    /// Stays put past either end of the game.
    bool open_round(RoundNumber number) {
        if (number < 1 || number > game_.last_round()) return false;
        checked_ = game_.round(number);
        index_ = 0;
        return true;
    }

    void press(Key key) {
        if (key.type == Key::Type::right || key.type == Key::Type::enter || key.character == ' ' ||
            key.character == 'n') {
            if (++index_ == round().records.size() && !open_round(round().number + 1)) --index_;
        } else if (key.type == Key::Type::left || key.type == Key::Type::backspace || key.character == 'b' ||
                   key.character == 'p') {
            if (index_ > 0) {
                --index_;
            } else {
                open_at_end(round().number - 1);
            }
        } else if (key.type == Key::Type::down || key.type == Key::Type::up) {
            open_round(round().number + (key.type == Key::Type::down ? 1 : -1));
        } else if (key.type == Key::Type::home) {
            open_round(1);
        } else if (key.type == Key::Type::end) {
            open_at_end(game_.last_round());
        }
    }

    void draw() {
        say("\x1b[H\x1b[2J{}, round {} of {}\n", game_heading(game_.id(), game_.setup()), round().number,
            with_commas(game_.last_round()));
        const std::size_t table_lines =
            print_table(round().state_after(index_), false, !secrets_.hides_hole_card(round()));
        const std::string proof = checked_.awaits_disclosure() ? paint(Ink::note, unproved_cards) : "";
        say("{}", checked_.is_sound() ? proof : damage_banner(checked_));
        if (!checked_.is_sound()) damage_seen_.insert(damage_text(checked_.damage()));

        std::vector<std::string> lines = event_lines(round(), secrets_);
        lines.resize(index_ + 1);
        const std::size_t most_lines_shown =
            std::max(room_for_table_and_events, table_lines + fewest_events_shown) - table_lines;
        for (const std::string& line : std::span(lines).last(std::min(lines.size(), most_lines_shown))) say("{}", line);
        write_output("\n" + paint(Ink::faint, "← → event   ↑ ↓ round   Home, End   q quit"));
    }

    const std::set<std::string>& damage_seen() const { return damage_seen_; }

private:
    const Round& round() const { return checked_.as_found(); }

    void open_at_end(RoundNumber number) {
        if (open_round(number)) index_ = round().records.size() - 1;
    }

    const Game& game_;
    Secrets secrets_;
    CheckedRound checked_;
    std::set<std::string> damage_seen_;
    std::size_t index_ = 0;
};

/// `replay --step`: a full-screen walk through a game, both ways. Gives the damage that it came across.
/// Throws Error without a terminal.
std::set<std::string> step_through(const Game& game, RoundNumber first_round, Secrets secrets) {
    if (!input_is_terminal() || !output_is_terminal())
        throw Error("--step needs a terminal: leave it out to print the game");
    CheckedRound first = game.round(first_round);  // one that is not there is reported before the screen is taken over
    end_in_order_on_interrupts();
    Keyboard keyboard(Screen::full);
    Stepper stepper(game, std::move(first), secrets);
    stepper.draw();
    while (const auto key = keyboard.read_key([&] { stepper.draw(); })) {
        if (key->character == 'q') break;
        stepper.press(*key);
        stepper.draw();
    }
    return stepper.damage_seen();
}

void tell_round(const CheckedRound& checked, Secrets secrets, const Flags& flags) {
    const Round& round = checked.as_found();
    if (round.number > 0)
        say("{}  {}", round_heading(round.number), paint(Ink::faint, second_text(round.started(), flags.zone())));
    if (!checked.is_sound()) say("        {}", damage_banner(checked));
    if (checked.awaits_disclosure()) say("        {}", paint(Ink::note, unproved_cards));
    for (const std::string& line : event_lines(round, secrets)) say("{}", line);
    if (checked.is_sound() && round.after.table.open)
        say("{}", paint(Ink::note, "        The round is open: it is the player's turn."));
    if (!flags.round || !checked.is_sound() || !round.finished()) return;
    const State& before = checked.shoe_is_sound() ? round.before : State{};  // no balance rests on damage
    for (const std::string& line : statement_lines(before, round.after)) say("{}", line);
}

void print_json(const Round& round, Secrets secrets) {
    for (const Record& record : round.records) {
        if (record.unreadable.empty()) say("{}", secrets.shown_line(record, round));
    }
}

}  // namespace

Status run_replay(const ReplayFlags& flags) {
    if (flags.step && flags.json) throw Error("--step is for a person and --json for a program: give one");
    const Game game = flags.chosen_file().game(flags.game);
    const Setup& setup = game.setup();  // every event is told by the rules, so without them none can be
    const Secrets secrets(flags.sight(), game.is_open());
    const auto only = flags.round ? std::optional(game.round(*flags.round)) : std::nullopt;
    note_if_unsealed(game);

    DamageNotes damage;
    if (flags.step) {
        for (const std::string& seen : step_through(game, flags.round.value_or(1), secrets)) damage.note(seen);
        return damage.status();
    }

    // A damaged round is still told, since that is what an auditor wants to see.
    Tally tally;
    const auto print = [&](const CheckedRound& round) {
        damage.note(round.damage());
        if (flags.json) {
            print_json(round.as_found(), secrets);
        } else {
            tell_round(round, secrets, flags);
        }
        if (round.is_sound() && round.sound().finished()) tally.add(round.sound().after.table, setup.own_box);
    };
    if (!flags.json) say("{}", game_heading(game.id(), setup));
    if (only) {
        print(*only);
    } else {
        for (RoundReader rounds = game.rounds(watch()); const CheckedRound* round = rounds.next();) print(*round);
        if (!flags.json)
            say("\nIn all: {}",
                damage.any() ? paint(Ink::bad, "not known, because of the damage") : tally_text(tally, setup));
    }
    return damage.status();
}

}  // namespace blackjack
