#pragma once

#include "cli/display.hpp"
#include "cli/input.hpp"

namespace blackjack {

// What a person or a bot may answer at a prompt. Each throws Error, in words for the one who answered.

/// `h`, `hit` or `{"action":"hit"}`
Action parse_action_reply(std::string_view line, ActionSet legal);

/// `25` or `{"bet":25}` for every box; `10,0,25` or `{"bet":[10,0,25]}` for each in turn. With `own_box`, one bet is
/// for that box, and the others have one chip. It gives a stake for each box, which the rules allow.
std::vector<Money> parse_bet_reply(std::string_view line, const Rules& rules, std::optional<BoxNumber> own_box);

/// The seed, if the line is `{"client_seed":"..."}`.
std::optional<std::string> parse_client_seed_reply(std::string_view line);

/// The member under this key, if the line is a JSON object that has one; or else the line.
std::string unwrapped(std::string_view line, std::string_view key);

bool is_quit(std::string_view line);
/// The player will finish the round, and play no other.
bool is_leave(std::string_view line);

// Asks a person or a bot on standard input, again and again until the answer makes sense.

enum class Asked : std::uint8_t { keyboard, piped_person, bot };

/// Each question gives nothing, or false, on quitting, at the end of input and after an interrupt.
class Prompter {
public:
    /// A client seed may come at any prompt, and goes straight to the game.
    Prompter(GameInPlay& game, Display& display, Asked asked, Yardstick yardstick);

    std::optional<Action> action(const PlayerView& view);
    /// A stake for each box.
    std::optional<std::vector<Money>> bet(const BetQuestion& question);
    /// Only a keyboard is waited for.
    bool ready_for_next_deal();
    bool ask_client_seed();

    bool is_leaving() const { return is_leaving_; }

private:
    std::optional<std::string> line();
    /// Takes in what may be said at any prompt, and says whether the reply was that. Throws Error for a bad seed.
    bool take_aside(const std::string& reply);
    /// Answers `?` with `help` and `c` with the count, and says whether the reply was one of those.
    bool explain(const std::string& reply, const std::function<void()>& help);
    void show_count();
    void show_odds(const PlayerView& view);

    GameInPlay& game_;
    Display& display_;
    Asked asked_;
    bool is_leaving_ = false;
    std::optional<SingleKeys> keyboard_;
    RoundGrader grader_;
};

}  // namespace blackjack
