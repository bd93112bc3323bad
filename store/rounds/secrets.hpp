// The one place that decides what of a record may be shown. An open round's hole card is secret, and so is the seed,
// which gives it away. A fair game's record holds neither.
#pragma once

#include <cstdint>
#include <string>

#include <blackjack/games.hpp>

namespace blackjack {

/// `automatic` shows finished rounds with all their cards, and an open round as the player sees it.
enum class Sight : std::uint8_t { automatic, player, all_cards };

class Secrets {
public:
    Secrets(Sight sight, bool game_is_open) : sight_(sight), game_is_open_(game_is_open) {}

    bool hides_seed() const { return sight_ == Sight::player || (sight_ == Sight::automatic && game_is_open_); }
    bool hides_hole_card(const Round& round) const { return hides_cards(round.is_closed); }

    /// The event, or its line in a log, without its secrets.
    Event shown(const Event& event, const Round& round) const;
    std::string shown_line(const Record& record, const Round& round) const;

    /// A fault sets cards and seeds side by side, and what it expected may be a card still to come.
    Fault shown(Fault fault, bool its_round_is_closed) const;

private:
    bool hides(const Event& event, const Round& round) const;
    bool hides_cards(bool round_is_closed) const {
        return hides_seed() && (sight_ == Sight::player || !round_is_closed);
    }

    Sight sight_;
    bool game_is_open_;
};

}  // namespace blackjack
