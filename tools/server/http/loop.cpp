#include "server/http/asio.hpp"

namespace blackjack::server {

Loop::Loop() : context_(std::make_unique<Context>()) {}
Loop::~Loop() = default;

void Loop::run() {
    const auto until_stopped = asio::make_work_guard(context_->io);
    context_->io.run();
}

void Loop::stop() { context_->io.stop(); }

void Loop::post(Job job) { asio::post(context_->io, std::move(job)); }

void Loop::after(Clock::duration delay, Job job) {
    const auto timer = std::make_shared<asio::steady_timer>(context_->io, delay);
    timer->async_wait([timer, job = std::move(job)](Failure /*never*/) { job(); });
}

void Loop::in_turn(const Client& client, Job job) {
    turns_.add(client, std::move(job));
    if (!std::exchange(is_taking_turns_, true)) post([this] { take_turns(); });
}

void Loop::take_turns() {
    constexpr int jobs_between_looks_at_the_network = 8;
    for (int done = 0; done < jobs_between_looks_at_the_network && !turns_.empty(); ++done) turns_.take()();
    is_taking_turns_ = !turns_.empty();
    if (is_taking_turns_) post([this] { take_turns(); });
}

}  // namespace blackjack::server
