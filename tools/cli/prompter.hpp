// Asks a person or a bot on standard input, again and again until the answer makes sense.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <blackjack/grading.hpp>
#include "tools/cli/display.hpp"
#include "tools/play/single_keys.hpp"

namespace blackjack {

enum class Asked : std::uint8_t { keyboard, piped_person, bot };

/// Each question gives nothing, or false, on quitting, at the end of input and after an interrupt.
class Prompter {
public:
    Prompter(Display& display, Asked asked, bool game_is_fair, Yardstick yardstick);

    std::optional<Action> action(const PlayerView& view);
    /// A stake for each box.
    std::optional<std::vector<Money>> bet(const BetQuestion& question);
    /// Only a keyboard is waited for.
    bool ready_for_next_deal();
    bool ask_client_seed();

    /// The newest; empty if none has been given.
    const std::string& client_seed() const { return client_seed_; }
    bool is_leaving() const { return is_leaving_; }

private:
    std::optional<std::string> line();
    /// Takes in what may be said at any prompt, and says whether the reply was that. Throws Error for a bad seed.
    bool take_aside(const std::string& reply);
    /// Answers `?` with `help`, and says whether the reply was that.
    bool explain(const std::string& reply, const std::function<void()>& help);
    void show_odds(const PlayerView& view);

    Display& display_;
    Asked asked_;
    bool game_is_fair_;
    std::string client_seed_;
    bool is_leaving_ = false;
    std::optional<SingleKeys> keyboard_;
    RoundGrader grader_;
};

}  // namespace blackjack
