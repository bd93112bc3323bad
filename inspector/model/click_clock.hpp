// Tells the further clicks of a double click from a new one.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

namespace blackjack::inspector {

/// GLFW gives no time with a click, and hands over none while a frame is drawn or a round written. So the pause runs
/// from when the first click had been dealt with to the earliest that the next can have been made, and a slow disk or
/// frame cannot cut a double click in two.
class ClickClock {
public:
    using Clock = std::chrono::steady_clock;
    using Time = Clock::time_point;
    struct Point {
        double x = 0;
        double y = 0;
    };

    void move(Point pointer) { pointer_ = pointer; }

    /// Says whether it goes on with the click before.
    bool press(Time heard) {
        constexpr std::chrono::milliseconds longest_pause(500);
        constexpr double furthest_slip = 8;
        const bool is_soon = first_click_ != Stage::done || heard - deaf_for_ < done_at_ + longest_pause;
        if (is_soon && std::hypot(pointer_.x - began_at_.x, pointer_.y - began_at_.y) <= furthest_slip) return true;
        began_at_ = pointer_;
        first_click_ = Stage::waiting;
        return false;
    }

    void forwarded_release() {
        if (first_click_ == Stage::waiting) first_click_ = Stage::forwarded;
    }

    /// Call after each stretch in which no click could be heard.
    void finish_work(Time began, Time ended) {
        deaf_for_ = ended - began;
        if (first_click_ != Stage::forwarded) return;
        first_click_ = Stage::done;
        done_at_ = ended;
    }

private:
    enum class Stage : std::uint8_t { waiting, forwarded, done };

    Point pointer_;
    Point began_at_;
    Stage first_click_ = Stage::done;
    Time done_at_;
    Clock::duration deaf_for_{};
};

}  // namespace blackjack::inspector
