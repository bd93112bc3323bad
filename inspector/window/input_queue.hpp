#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "draw/imgui_compat.hpp"

struct GLFWwindow;

namespace blackjack::inspector {

// Tells the further clicks of a double click from a new one.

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

// Takes GLFW's input and lets it through one press at a time, so that nothing is lost however fast it comes.
// ImGui 1.86 misses a key that is pressed and released within one frame.

class InputQueue {
public:
    /// `changed` is called whenever the window needs drawing.
    InputQueue(GLFWwindow* window, std::function<void()> changed);
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;
    ~InputQueue() = default;

    bool empty() const { return events_.empty(); }
    /// Hands ImGui this frame's share, and gives the names of the keys in it, as `press` takes them.
    std::vector<std::string> release();
    std::vector<std::string> take_dropped_files();
    /// Call once what was released has been acted on and drawn.
    void finish_frame() { clicks_.finish_frame(); }

private:
    struct Event {
        std::function<void()> forward;
        std::string key{};
        bool needs_own_frame = false;
    };

    static InputQueue& of(GLFWwindow* window);
    void add(Event event);

    std::function<void()> changed_;
    std::deque<Event> events_;
    std::vector<std::string> dropped_;
    int last_key_ = 0;  ///< GLFW gives a key, and then the character that it typed.
    bool is_shifted_ = false;
    ClickClock clicks_;
};

}  // namespace blackjack::inspector
