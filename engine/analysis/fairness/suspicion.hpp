// What one test makes of the trials that it has seen.
#pragma once

#include <string>
#include <vector>

#include "engine/statistics/wager.hpp"

namespace blackjack {

struct Bar {
    std::string label;
    Count count;
};

/// The oddest thing that a test saw, whether or not it is odd enough to report.
struct Suspicion {
    std::string sentence;
    std::string chart_title;
    std::vector<Bar> chart;
};

}  // namespace blackjack
