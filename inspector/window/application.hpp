// The event loop. It sleeps until there is input, a timer or news from a worker.
#pragma once

#include <atomic>

#include "inspector/panels/screen.hpp"
#include "inspector/window/arguments.hpp"
#include "inspector/window/input_queue.hpp"

namespace blackjack::inspector {

class Application {
public:
    explicit Application(const Arguments& arguments);

    void run();
    /// Throws Error, after saving the picture, if the window shows a problem.
    void take_screenshot(OutputFile& file);

private:
    void wait_for_news();
    void draw_frame(OutputFile* screenshot = nullptr);

    Settings saved_settings_;
    bool size_was_given_;
    Window window_;
    std::atomic<bool> news_ = true;
    int frames_to_settle_ = 0;
    int frames_without_input_ = 0;
    InputQueue input_;
    Workspace workspace_;  // after the window, so that its workers have stopped before GLFW does
    Screen screen_;
};

}  // namespace blackjack::inspector
