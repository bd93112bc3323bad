#include <cstdio>

#include <fmt/format.h>

#include <blackjack/text.hpp>
#include "inspector/window/application.hpp"
#include "store/system/wait.hpp"

namespace {

void warn(std::string_view message) {
    static_cast<void>(std::fputs(fmt::format("blackjack-inspector: {}\n", message).c_str(), stderr));
}

}  // namespace

int main(int count, char** arguments) {
    using namespace blackjack::inspector;
    constexpr int unusable = 2;
    blackjack::announce_waits(warn);
    try {
        const Arguments parsed = parse_arguments(count, arguments);
        if (!parsed.only_print.empty()) {
            blackjack::OutputFile("-", {}).write(parsed.only_print);
        } else if (!parsed.screenshot) {
            Application(parsed).run();
        } else {
            blackjack::OutputFile screenshot = screenshot_file(*parsed.screenshot);
            Application(parsed).take_screenshot(screenshot);
        }
        return 0;
    } catch (const std::exception& error) {
        warn(blackjack::printable(error.what()));
        return unusable;
    }
}
