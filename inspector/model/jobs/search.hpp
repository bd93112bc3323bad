#pragma once

#include <atomic>
#include <optional>
#include <string_view>
#include <vector>

#include "inspector/model/jobs/worker.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

/// The rounds that match a query, found in the background.
class Search {
public:
    /// Throws QueryError.
    Search(const GameFile& file, GameId game, std::string_view query, Wake wake);

    bool busy() const { return worker_.busy(); }
    std::size_t count() const;
    /// Damaged rounds are not searched.
    bool passed_damage() const { return passed_damage_; }
    /// Which match this round is, from 1.
    std::optional<std::size_t> position(RoundNumber round) const;
    /// Wraps around once the search has finished.
    std::optional<RoundNumber> after(RoundNumber round) const;
    std::optional<RoundNumber> before(RoundNumber round) const;

private:
    Shared<std::vector<RoundNumber>> matches_;
    std::atomic<bool> passed_damage_ = false;
    Worker worker_;
};

}  // namespace blackjack::inspector
