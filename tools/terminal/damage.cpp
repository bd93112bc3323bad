#include "tools/terminal/damage.hpp"

#include "tools/cli/output.hpp"

namespace blackjack {

std::string with_advice_on_damage(std::string_view damage) {
    return fmt::format("{}; `blackjack verify` tells more", damage);
}

void note_if_unsealed(const Game& game) {
    if (!game.is_sealed()) warn("the log has no seals, so its rounds are held only to its own seed and rules");
}

void note_if_unproved(const CheckedRound& round) {
    if (round.awaits_disclosure())
        warn(fmt::format("shoe {} is not disclosed, so its cards are not yet proved",
                         round.as_found().after.shoe.number));
}

void DamageNotes::note(const std::string& damage) {
    constexpr std::int64_t most_named = 20;
    if (damage.empty() || damage == last_) return;
    last_ = damage;
    finish_even_if_output_closes();
    if (++count_ <= most_named) warn(with_advice_on_damage(damage));
    if (count_ == most_named + 1) warn(with_advice_on_damage("there is more damage than is named here"));
}

}  // namespace blackjack
