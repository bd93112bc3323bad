#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace blackjack {

/// Does jobs in the order given. It lasts from the first until it is destroyed, because a new thread for each short
/// job is often started on the very core that it was meant to spare.
class SecondThread {
public:
    /// A job that has not begun when this is destroyed is dropped.
    template <typename Job>
    auto run(Job job) {
        std::packaged_task<decltype(job())()> task(std::move(job));
        auto result = task.get_future();
        add(std::packaged_task<void()>(std::move(task)));
        return result;
    }

private:
    void add(std::packaged_task<void()> job);
    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::deque<std::packaged_task<void()>> jobs_;
    std::jthread thread_;
};

}  // namespace blackjack
