#include "server/metrics.hpp"

#include <fmt/format.h>

namespace blackjack::server {
namespace {

std::string heading(std::string_view metric, std::string_view type, std::string_view help) {
    return fmt::format("# HELP blackjack_{0} {2}\n# TYPE blackjack_{0} {1}\n", metric, type, help);
}

}  // namespace

std::string metric_text(std::string_view metric, std::string_view help, std::uintmax_t value) {
    return heading(metric, metric.ends_with("_total") ? "counter" : "gauge", help) +
           fmt::format("blackjack_{} {}\n", metric, value);
}

void AnswerCounts::add(Route route, unsigned status, Clock::duration taken) {
    ++answers_[{route, status}];
    if (route != Route::moves) return;
    const double seconds = std::chrono::duration<double>(taken).count();
    ++moves_by_time_[static_cast<std::size_t>(std::ranges::lower_bound(bounds, seconds) - bounds.begin())];
    seconds_of_moves_ += seconds;
}

std::string AnswerCounts::text() const {
    std::string lines = heading("requests_total", "counter", "Requests answered.");
    for (const auto& [kind, count] : answers_)
        lines += fmt::format("blackjack_requests_total{{route=\"{}\",status=\"{}\"}} {}\n", name(kind.first),
                             kind.second, count);
    lines += heading("move_seconds", "histogram", "From the first byte of a move to its answer.");
    std::int64_t moves = 0;
    for (std::size_t index = 0; index < moves_by_time_.size(); ++index) {
        moves += moves_by_time_[index];
        lines += fmt::format("blackjack_move_seconds_bucket{{le=\"{}\"}} {}\n",
                             index < bounds.size() ? fmt::to_string(bounds[index]) : "+Inf", moves);
    }
    return lines +
           fmt::format("blackjack_move_seconds_sum {}\nblackjack_move_seconds_count {}\n", seconds_of_moves_, moves);
}

}  // namespace blackjack::server
