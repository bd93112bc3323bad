#include <blackjack/work.hpp>

#include <algorithm>
#include <atomic>

namespace blackjack {
namespace {

std::atomic<ProgressListener>& current_listener() {
    static std::atomic<ProgressListener> listener = nullptr;
    return listener;
}

}  // namespace

void listen_to_progress(ProgressListener listener) { current_listener() = listener; }

void report_progress(std::string_view doing, double share) {
    if (const ProgressListener listener = current_listener()) listener(doing, share > 0 ? std::min(share, 1.0) : 0);
}

}  // namespace blackjack
