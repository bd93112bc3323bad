#pragma once

#include <string>

#include <fmt/format.h>

#include "blackjack/record.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>

namespace blackjack {

/// "3 won, 2 lost, 1 pushed", and the money only where there is betting.
inline std::string tally_text(const Tally& tally, const Rules& rules) {
    const std::string counts = fmt::format("{} won, {} lost, {} pushed", with_commas(tally.wins),
                                           with_commas(tally.losses), with_commas(tally.pushes));
    return rules.betting ? fmt::format("{}; chips {}", counts, signed_money_text(tally.net)) : counts;
}

}  // namespace blackjack
