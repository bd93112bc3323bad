#include "server/journal.hpp"

#include <climits>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

namespace blackjack::server {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t most_unwritten = 1 << 20;

std::string shown(std::string_view from_client) {
    constexpr std::size_t longest = 200;
    return from_client.empty() ? "-" : printable(from_client.substr(0, longest));
}

}  // namespace

Journal::~Journal() { flush(milliseconds(200)); }

void Journal::answered(const Request& request, unsigned status, Clock::duration taken) {
    note(fmt::format("{} {} {} {} {:.1f}ms", request.client, shown(request.method), shown(request.target), status,
                     std::chrono::duration<double, std::milli>(taken).count()));
}

void Journal::note(std::string_view words) {
    if (unwritten_.size() < most_unwritten) {
        const auto time = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        unwritten_.append(time_text(time)).append(" ").append(words).push_back('\n');
    } else {
        ++lines_dropped_;
    }
    if (std::exchange(flush_is_due_, true)) return;
    loop_.after(milliseconds(10), [this] {
        flush_is_due_ = false;
        flush(milliseconds(0));
    });
}

void Journal::warn(std::string_view words) {
    std::erase_if(warned_, [](const auto& said) { return Clock::now() - said.second > std::chrono::minutes(1); });
    if (warned_.emplace(words, Clock::now()).second) note(fmt::format("warning: {}", words));
}

void Journal::flush(milliseconds patience) {
    std::string_view rest = unwritten_;
    // A pipe that has any room takes this much without blocking.
    for (pollfd output{STDERR_FILENO, POLLOUT, 0};
         !rest.empty() && poll(&output, 1, static_cast<int>(patience.count())) == 1;) {
        const ssize_t written = write(STDERR_FILENO, rest.data(), std::min<std::size_t>(rest.size(), PIPE_BUF));
        if (written <= 0) break;
        rest.remove_prefix(static_cast<std::size_t>(written));
    }
    unwritten_.erase(0, unwritten_.size() - rest.size());
}

}  // namespace blackjack::server
