#include <cstdio>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/window/application.hpp"

int main(int count, char** arguments) {
    using namespace blackjack::inspector;
    constexpr int unusable = 2;
    try {
        const Arguments parsed = parse_arguments(count, arguments);
        if (!parsed.only_print.empty()) {
            fmt::print("{}", parsed.only_print);
        } else if (parsed.screenshot.empty()) {
            Application(parsed).run();
        } else {
            Application(parsed).take_screenshot(parsed.screenshot);
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(
            std::fputs(("blackjack-inspector: " + blackjack::printable(error.what()) + "\n").c_str(), stderr));
        return unusable;
    }
}
