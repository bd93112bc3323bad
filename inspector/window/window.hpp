// The GLFW window with its OpenGL context and Dear ImGui.
#pragma once

#include <blackjack/system.hpp>

struct GLFWwindow;

namespace blackjack::inspector {

struct Size {
    int width = 0;
    int height = 0;
};

OutputFile screenshot_file(const std::filesystem::path& file);

class Window {
public:
    /// The size is at 100%, and is cut down to fit the monitor if `fit_monitor`. Throws Error without a display.
    Window(Size size, bool fit_monitor);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    GLFWwindow* handle() const { return handle_; }
    /// At 100%.
    Size size() const;
    void set_title(const std::string& title);

    /// Draws a frame with `draw`, saves it if there is a `screenshot`, and shows it.
    void render(float zoom, const std::function<void()>& draw, OutputFile* screenshot = nullptr);

private:
    float monitor_scale() const;
    /// Follows the scale, which changes when the window moves to another monitor.
    void limit_size();

    GLFWwindow* handle_ = nullptr;
    std::string title_;
    float scale_of_limits_ = 0;
};

}  // namespace blackjack::inspector
