#include "store/system/second_thread.hpp"

namespace blackjack {

void SecondThread::add(std::packaged_task<void()> job) {
    {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
    }
    job_added_.notify_one();
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void SecondThread::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
        std::packaged_task<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
        lock.lock();
    }
}

}  // namespace blackjack
