// Kills a game in full flow.
#pragma once

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {

/// At a random moment after it has begun to write `output`.
inline void kill_at_random(Process& process, const std::filesystem::path& output, std::mt19937_64& random) {
    REQUIRE(eventually([&] { return std::filesystem::exists(output) && std::filesystem::file_size(output) > 0; }));
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 150'000));
    process.signal(SIGKILL);
    REQUIRE(process.wait().status == 128 + SIGKILL);
}

}  // namespace blackjack::test
