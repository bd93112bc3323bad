// The one place that decides what of a record may be shown. An open round's hole card is secret, and so is the seed,
// which gives it away.
#pragma once

#include <cstdint>
#include <string>

#include "store/rounds/round.hpp"

namespace blackjack {

/// `automatic` shows finished rounds with all their cards, and an open round as the player sees it.
enum class Sight : std::uint8_t { automatic, player, all_cards };

class Secrets {
public:
    Secrets(Sight sight, bool game_is_open) : sight_(sight), game_is_open_(game_is_open) {}

    bool hides_seed() const { return sight_ == Sight::player || (sight_ == Sight::automatic && game_is_open_); }
    bool hides_hole_card(const Round& round) const {
        return hides_seed() && (sight_ == Sight::player || !round.finished());
    }
    /// Whether anything is taken out of this event of the round.
    bool hides(const Event& event, const Round& round) const;

    /// The event, or its line in a log, without its secrets.
    Event shown(const Event& event, const Round& round) const;
    std::string shown_line(const Record& record, const Round& round) const;

private:
    Sight sight_;
    bool game_is_open_;
};

}  // namespace blackjack
