// Audits a file of another program's hands.
#pragma once

#include <functional>

#include "store/exchange/hands/hands_file.hpp"

namespace blackjack {

struct FaultyRow {
    std::int64_t line = 0;
    std::vector<ForeignFault> faults{};
    std::string unreadable{};  ///< In their place, if it is no hand.

    bool is_unreadable() const { return !unreadable.empty(); }
    bool is_harmless() const;
    /// All its faults.
    std::string message() const;
};

struct HandsSummary {
    std::int64_t rounds = 0;
    std::int64_t faulty = 0;
    std::int64_t unreadable = 0;
    std::int64_t harmless = 0;  ///< With only faults that change no result. They are `faulty` too, unless accepted.
    std::vector<std::string> unchecked_columns{};

    bool ok() const { return faulty + unreadable == 0; }
};

enum class Harmless : std::uint8_t { reported, accepted };

HandsSummary check_hands(HandsReader& reader, const Rules& rules, Harmless harmless,
                         const std::function<void(const FaultyRow&)>& report);

}  // namespace blackjack
