#include "tests/support/display.hpp"

#include <csignal>
#include <stdexcept>

#include <blackjack/text.hpp>
#include <fmt/format.h>

namespace blackjack::test {

Display::Display(const Sandbox& sandbox)
    : sandbox_(sandbox),
      server_("exec Xvfb -displayfd 1 -screen 0 2600x1500x24 -nolisten tcp -noreset 2>/dev/null", sandbox.path()),
      number_(trim(server_.read_until("\n"))) {}

Display::~Display() {
    inspector_.reset();
    server_.signal(SIGTERM);
    server_.wait();
}

Process& Display::start_inspector(const std::string& arguments, const std::string& first_title) {
    inspector_.emplace(on_display("exec blackjack-inspector " + arguments), sandbox_.path());
    const bool appeared = eventually([&] {
        window_ = trim(sandbox_.run(on_display("xdotool search --name 'Blackjack Inspector'")).out);
        return !window_.empty() && title().find(first_title) != std::string::npos;
    });
    if (!appeared) throw std::runtime_error(fmt::format("no window with '{}' in its title", first_title));
    xdotool("windowfocus --sync " + window_);
    return *inspector_;
}

Exit Display::quit_inspector() {
    xdotool("key Escape ctrl+q");
    inspector_->read_to_end();
    return inspector_->wait();
}

void Display::xdotool(const std::string& arguments) const { sandbox_.output(on_display("xdotool " + arguments)); }

void Display::click(int x, int y) const { xdotool(fmt::format("mousemove --window {} {} {} click 1", window_, x, y)); }

void Display::double_click(int x, int y) const {
    xdotool(fmt::format("mousemove --window {} {} {} click --repeat 2 --delay 150 1", window_, x, y));
}

std::string Display::title() const { return sandbox_.run(on_display("xdotool getwindowname " + window_)).out; }

std::string Display::title_with(const std::string& text) const {
    std::string seen;
    eventually([&] { return (seen = title()).find(text) != std::string::npos; });
    return seen;
}

}  // namespace blackjack::test
