#define CATCH_CONFIG_RUNNER
#include <csignal>

#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

int main(int count, char** arguments) {
    using namespace blackjack::test;
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    setenv("TZ", "UTC", 1);
    setenv("RC_PARAMS", fmt::format("seed={} max_success={}", test_seed(), 100 * effort()).c_str(), 0);
    return Catch::Session().run(count, arguments);
}
