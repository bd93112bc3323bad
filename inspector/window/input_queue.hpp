#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "model/click_clock.hpp"

struct GLFWwindow;

namespace blackjack::inspector {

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
    /// Call before asking GLFW for more, once what was released has been acted on and drawn.
    void finish_work(ClickClock::Time began) { clicks_.finish_work(began, ClickClock::Clock::now()); }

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
