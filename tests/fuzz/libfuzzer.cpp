// With BLACKJACK_FUZZ_TARGET set, fuzzes that target. With BLACKJACK_FUZZ_CORPUS set, writes each target's seeds to a
// folder of its name there, and exits.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/fuzz/targets.hpp"

namespace blackjack::test {
namespace {

void write_seeds(const std::filesystem::path& corpus) {
    for (const FuzzTarget& target : fuzz_targets()) {
        std::filesystem::create_directories(corpus / target.name);
        int count = 0;
        for (const std::string& seed : target.seeds)
            std::ofstream(corpus / target.name / std::to_string(++count)) << seed;
    }
}

const FuzzTarget& chosen_target() {
    if (const char* const corpus = std::getenv("BLACKJACK_FUZZ_CORPUS")) {
        write_seeds(corpus);
        std::_Exit(0);
    }
    const char* const wanted = std::getenv("BLACKJACK_FUZZ_TARGET");
    const auto found =
        std::ranges::find(fuzz_targets(), std::string_view(wanted == nullptr ? "" : wanted), &FuzzTarget::name);
    if (found == fuzz_targets().end()) throw std::invalid_argument("BLACKJACK_FUZZ_TARGET names no target");
    return *found;
}

}  // namespace
}  // namespace blackjack::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const auto& target = blackjack::test::chosen_target();
    target.run({bytes, bytes + size});
    return 0;
}
