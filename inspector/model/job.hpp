// Work that must not hold up the drawing thread.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include <blackjack/error.hpp>
#include <blackjack/work.hpp>

namespace blackjack::inspector {

/// Tells the window, from any thread, that there is something new to draw.
using Wake = std::function<void()>;

using Clock = std::chrono::steady_clock;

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

/// Runs tasks on a thread of its own. Declare it last, so that it stops before what its tasks use is gone.
class Job {
public:
    explicit Job(Wake wake);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { stop_.request_stop(); }

    /// It takes the place of any that has not begun. Its watch wakes the window now and then.
    void post(std::function<void(const Watch&)> task);
    bool busy() const { return done_ != posted_; }
    /// As the task last reported it.
    double progress() const { return progress_; }
    /// The message of the last task that threw.
    std::optional<std::string> failure() const { return failure_.copy(); }

private:
    Wake wake_;
    std::stop_source stop_;
    Watch watch_;
    std::atomic<std::int64_t> posted_ = 0;
    std::atomic<std::int64_t> done_ = 0;
    std::atomic<double> progress_ = 0;
    std::atomic<Clock::time_point> last_wake_{};
    Shared<std::optional<std::string>> failure_;
    Workers thread_{1};
};

/// One piece of work, and what came of it.
template <typename Result>
class Pending {
public:
    Pending(Wake wake, std::function<Result(const Watch&)> work) : job_(std::move(wake)) {
        job_.post([this, own = std::move(work)](const Watch& watch) { result_.emplace(own(watch)); });
    }

    bool busy() const { return job_.busy(); }
    double progress() const { return job_.progress(); }
    /// Once it is not busy. Throws Error if the work failed.
    Result take() {
        if (const auto failure = job_.failure()) throw Error(*failure);
        return std::move(*result_);
    }

private:
    std::optional<Result> result_;
    Job job_;
};

}  // namespace blackjack::inspector
