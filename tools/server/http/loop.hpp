// The one thread that owns all of the server's state, and the threads that do its slow work.
#pragma once

#include <chrono>

#include <blackjack/work.hpp>

#include "server/http/turns.hpp"

namespace blackjack::server {

using Clock = std::chrono::steady_clock;

class Loop {
public:
    struct Context;

    Loop();
    ~Loop();

    /// Runs jobs until `stop`, and throws what one of them throws.
    void run();
    void stop();

    /// The only call for other threads.
    void post(Job job);
    void after(Clock::duration delay, Job job);
    void in_turn(const Client& client, Job job);

    Context& context() const { return *context_; }

private:
    void take_turns();

    std::unique_ptr<Context> context_;
    Turns turns_;
    bool is_taking_turns_ = false;
};

/// A thread that works for each client in turn. Work that has not begun when this is destroyed is dropped.
class Helper {
public:
    explicit Helper(Loop& loop) : loop_(loop) {}

    /// `then` runs on the loop, with a future that has the result of `work` or what that threw.
    template <typename Work, typename Then>
    void run(const Client& client, Work work, Then then) {
        using Result = decltype(work());
        struct Errand {
            std::packaged_task<Result()> work;
            Then then;
        };
        auto errand = std::make_shared<Errand>(Errand{std::packaged_task<Result()>(std::move(work)), std::move(then)});
        const std::scoped_lock lock(mutex_);
        turns_.add(client, [this, errand = std::move(errand)]() mutable {
            errand->work();
            // It is handed over whole, since what it holds must be let go of on the loop.
            loop_.post([done = std::move(errand)] { done->then(done->work.get_future()); });
        });
        thread_.run([this] { next()(); });
    }

private:
    Job next() {
        const std::scoped_lock lock(mutex_);
        return turns_.take();
    }

    Loop& loop_;
    std::mutex mutex_;
    Turns turns_;
    Workers thread_{1};
};

}  // namespace blackjack::server
