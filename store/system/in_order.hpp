// Work on every core, whose results are taken in the order that it was given.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <thread>

namespace blackjack {

inline std::size_t reading_threads() {
    constexpr std::size_t most_threads = 8;
    return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_threads);
}

template <typename Result>
class InOrder {
public:
    /// `take` is called on the caller's thread, and says whether more is wanted.
    explicit InOrder(std::function<bool(Result)> take) : take_(std::move(take)) {}

    /// It then waits until a core is free. It starts nothing, and gives false, once no more is wanted.
    template <typename Work, typename Piece>
    bool add(Work work, Piece piece) {
        if (is_wanted_) running_.push_back(std::async(std::launch::async, std::move(work), std::move(piece)));
        return take_until(reading_threads());
    }

    void finish() { take_until(0); }

private:
    bool take_until(std::size_t still_running) {
        for (; is_wanted_ && running_.size() > still_running; running_.pop_front())
            is_wanted_ = take_(running_.front().get());
        return is_wanted_;
    }

    std::function<bool(Result)> take_;
    bool is_wanted_ = true;
    std::deque<std::future<Result>> running_;
};

}  // namespace blackjack
