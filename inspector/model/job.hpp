// Work that must not hold up the drawing thread.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace blackjack::inspector {

/// Tells the window, from any thread, that there is something new to draw.
using Wake = std::function<void()>;

/// A value that two threads share.
template <typename Value>
class Shared {
public:
    template <typename Use>
    auto with(Use use) const {
        const std::scoped_lock lock(mutex_);
        return use(value_);
    }
    Value copy() const {
        return with([](const Value& value) { return value; });
    }

private:
    mutable std::mutex mutex_;
    mutable Value value_{};
};

/// A value that a worker changes, and that the drawing thread reads from a copy of its own.
template <typename Value>
class Published {
public:
    template <typename Change>
    void change(Change change) {
        latest_.with(change);
        has_news_ = true;
    }
    /// The worker's view.
    template <typename Use>
    auto with(Use use) const {
        return latest_.with([&](const Value& value) { return use(value); });
    }

    /// Brings `seen` up to date, and says whether it had to.
    bool collect() {
        if (!has_news_.exchange(false)) return false;
        seen_ = latest_.copy();
        return true;
    }
    bool has_news() const { return has_news_; }
    const Value& seen() const { return seen_; }

private:
    Shared<Value> latest_;
    std::atomic<bool> has_news_ = false;
    Value seen_{};
};

/// Runs tasks in order on a thread of its own. Declare it last, so that it stops before what its tasks use is gone.
class Worker {
public:
    using Task = std::function<void()>;

    explicit Worker(Wake wake);

    void post(Task task);
    /// Drops the tasks that have not begun.
    void post_instead(Task task);
    bool busy() const;
    /// The message of the last task that threw.
    std::optional<std::string> failure() const;

    /// For a task to call often: it wakes the window now and then, and says whether to go on.
    bool keep_going();

private:
    void run(const std::stop_token& stop);

    Wake wake_;
    mutable std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<Task> tasks_;
    bool running_ = false;
    std::optional<std::string> failure_;
    std::stop_token stop_;
    std::chrono::steady_clock::time_point last_wake_;
    std::jthread thread_;
};

}  // namespace blackjack::inspector
