#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "inspector/model/jobs/worker.hpp"
#include "inspector/model/record/source.hpp"

namespace blackjack::inspector {

/// The rounds that match a query, found in the background.
class Search {
public:
    /// Throws QueryError.
    Search(const Source& source, GameId game, std::string_view query, Wake wake);

    bool busy() const { return worker_.busy(); }
    std::size_t count() const;
    /// Which match this round is, from 1.
    std::optional<std::size_t> position(RoundNumber round) const;
    /// Wraps around once the search has finished.
    std::optional<RoundNumber> after(RoundNumber round) const;
    std::optional<RoundNumber> before(RoundNumber round) const;

private:
    Shared<std::vector<RoundNumber>> matches_;
    Worker worker_;
};

}  // namespace blackjack::inspector
