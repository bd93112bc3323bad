// Where a fair game's cards come from: the house's secrets while it is played, and the record while it is read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blackjack/event.hpp"

namespace blackjack {

class CardSource {
public:
    virtual ~CardSource() = default;

    virtual std::optional<ShoeSecret> secret(ShoeNumber shoe) const = 0;

    // Only a record has the rest.

    /// In order, the cards that it shows from this shuffle or refill to the next.
    virtual std::vector<Card> shown_after(const Event& /*shuffle*/) const { return {}; }
    /// What it later shows this face-down card to be.
    virtual std::optional<Card> revealed_after(const Event& /*deal*/) const { return std::nullopt; }
    /// Why this event's card or secret cannot be right, whatever the play. Empty if it can.
    virtual std::string objection_to(const Event& /*event*/) const { return ""; }
    /// Why the shoe will never be proved, as the end of "its shoe ...". Empty if it is proved, or still may be.
    virtual std::string_view failure() const { return ""; }
};

}  // namespace blackjack
