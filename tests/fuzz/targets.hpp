// Every parser as a function of bytes. Each may refuse its input with Error, and must do nothing worse.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace blackjack::test {

struct FuzzTarget {
    std::string_view name;
    void (*parse)(const std::string& input);
    std::vector<std::string> seeds;  ///< Sound inputs to start from.

    /// Says whether the input was accepted.
    bool run(const std::string& input) const;
};

const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace blackjack::test
