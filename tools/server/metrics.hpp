// Figures in Prometheus's text format.
#pragma once

#include "server/route.hpp"

namespace blackjack::server {

/// A counter if its name ends in `_total`, and otherwise a gauge.
std::string metric_text(std::string_view metric, std::string_view help, std::uintmax_t value);

class AnswerCounts {
public:
    void add(Route route, unsigned status, Clock::duration taken);
    std::string text() const;

private:
    static constexpr std::array bounds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 10.0};

    std::map<std::pair<Route, unsigned>, std::int64_t> answers_;
    std::array<std::int64_t, bounds.size() + 1> moves_by_time_{};
    double seconds_of_moves_ = 0;
};

}  // namespace blackjack::server
