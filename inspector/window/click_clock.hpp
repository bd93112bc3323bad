// Tells the further clicks of a double click from a new one.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

#include "inspector/draw/imgui_compat.hpp"

namespace blackjack::inspector {

/// GLFW gives no time with a click, and hands over none while a frame is drawn or a round written. So the time runs
/// from when the first click had been dealt with, and a slow disk cannot cut a double click in two.
class ClickClock {
public:
    void move(ImVec2 pointer) { pointer_ = pointer; }

    /// Says whether it goes on with the click before.
    bool press() {
        constexpr std::chrono::milliseconds longest_pause(500);
        constexpr float furthest_slip = 8;
        const bool is_soon = first_click_ != Stage::done || Clock::now() - done_at_ < longest_pause;
        if (is_soon && std::hypot(pointer_.x - began_at_.x, pointer_.y - began_at_.y) <= furthest_slip) return true;
        began_at_ = pointer_;
        first_click_ = Stage::waiting;
        return false;
    }

    void forwarded_release() {
        if (first_click_ == Stage::waiting) first_click_ = Stage::forwarded;
    }

    void finish_frame() {
        if (first_click_ != Stage::forwarded) return;
        first_click_ = Stage::done;
        done_at_ = Clock::now();
    }

private:
    using Clock = std::chrono::steady_clock;
    enum class Stage : std::uint8_t { waiting, forwarded, done };

    ImVec2 pointer_;
    ImVec2 began_at_;
    Stage first_click_ = Stage::done;
    Clock::time_point done_at_;
};

}  // namespace blackjack::inspector
