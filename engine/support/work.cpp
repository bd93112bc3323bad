
#include <blackjack/error.hpp>
#include <blackjack/work.hpp>

namespace blackjack {

void Watch::check() const {
    if (stop.stop_requested()) throw Stopped("stopped before the work was done");
}

Watch Watch::part(std::size_t index, std::size_t count) const {
    Watch piece = quiet();
    if (!progress) return piece;
    piece.progress = [whole = progress, index, count](std::string_view doing, double share) {
        whole(doing, (static_cast<double>(index) + share) / static_cast<double>(count));
    };
    return piece;
}

void Workers::add(std::function<void()> job) {
    {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
    }
    job_added_.notify_one();
    if (threads_.size() < most_threads_) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Workers::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        std::exchange(job, nullptr)();
        lock.lock();
    }
}

std::size_t reading_threads() {  // The system is asked once, since that means reading a file.
    static const std::size_t threads = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, 8);
    return threads;
}

}  // namespace blackjack
