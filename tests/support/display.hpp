// The real inspector on a virtual display of its own, driven by real keys and clicks.
#pragma once

#include <optional>

#include "tests/support/process.hpp"

namespace blackjack::test {

class Display {
public:
    explicit Display(const Sandbox& sandbox);
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();

    /// The command, set to use this display.
    /// A newer GLFW looks for Wayland first, which complains if there is no runtime folder.
    std::string on_display(const std::string& command) const {
        return "export XDG_RUNTIME_DIR=$PWD DISPLAY=:" + number_ + "\n" + command;
    }

    /// Returns once the window has drawn a title with this text in it.
    Process& start_inspector(const std::string& arguments, const std::string& first_title);
    Exit quit_inspector();

    void xdotool(const std::string& arguments) const;
    void click(int x, int y) const;
    void double_click(int x, int y) const;
    std::string title() const;
    /// The title once it has this text in it, or as it stands when patience runs out.
    std::string title_with(const std::string& text) const;

private:
    const Sandbox& sandbox_;
    Process server_;
    std::string number_;
    std::optional<Process> inspector_;
    std::string window_;
};

}  // namespace blackjack::test
