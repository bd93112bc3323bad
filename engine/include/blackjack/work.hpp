// Long work: stopping it, hearing how far it has come, and sharing it among threads.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace blackjack {

/// A caller's hold on long work. `Watch{}` never stops it, and hears nothing.
struct Watch {
    std::stop_token stop{};
    /// `doing` is such as "checking game 3", and `share` runs from 0 to 1. Any of the work's threads may call it.
    std::function<void(std::string_view doing, double share)> progress{};
    /// Called once another program has held a database for a second.
    std::function<void(std::string_view message)> on_wait{};
    /// A writer that has been stopped still waits to put its file in order. This ends that wait too.
    std::stop_token stop_tidying{};

    /// For the work to call often. Both throw Stopped once a stop has been asked for.
    void check() const;
    template <typename Count>
    void report(std::string_view doing, Count done, Count all) const {
        check();
        if (!progress || all <= 0) return;
        progress(doing, std::clamp(static_cast<double>(done) / static_cast<double>(all), 0.0, 1.0));
    }
    /// For one of so many equal pieces of the work.
    Watch part(std::size_t index, std::size_t count) const;
    /// For a piece of work whose whole reports for it.
    Watch quiet() const { return {stop, nullptr, on_wait, stop_tidying}; }
};

/// Threads that start jobs in the order given. They last until this is destroyed, because a new thread for each short
/// job is often started on the very core that it was meant to spare. A job that has not begun by then is dropped.
class Workers {
public:
    explicit Workers(std::size_t threads) : most_threads_(threads) {}

    /// Call it from one thread at a time.
    template <typename Job>
    auto run(Job job) {
        const auto task = std::make_shared<std::packaged_task<decltype(job())()>>(std::move(job));
        add([task] { (*task)(); });
        return task->get_future();
    }

private:
    void add(std::function<void()> job);
    void work(const std::stop_token& stop);

    std::size_t most_threads_;
    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::deque<std::function<void()>> jobs_;
    std::vector<std::jthread> threads_;
};

/// One for each core, up to as many as one file can keep busy.
std::size_t reading_threads();

/// Jobs on every core, whose results are taken on the caller's thread in the order that they were given.
template <typename Result>
class InOrder {
public:
    explicit InOrder(std::function<void(Result)> take) : take_(std::move(take)) {}

    /// It then waits until a core is free.
    void add(std::function<Result()> job) {
        running_.push_back(workers_.run(std::move(job)));
        take_until(reading_threads());
    }
    void finish() { take_until(0); }

private:
    void take_until(std::size_t still_running) {
        for (; running_.size() > still_running; running_.pop_front()) take_(running_.front().get());
    }

    std::function<void(Result)> take_;
    std::deque<std::future<Result>> running_;
    Workers workers_{reading_threads() + 1};
};

}  // namespace blackjack
