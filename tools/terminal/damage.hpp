#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "store/rounds/game.hpp"

namespace blackjack {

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
    bool any() const { return count_ > 0; }

private:
    std::string last_;
    std::int64_t count_ = 0;
};

}  // namespace blackjack
