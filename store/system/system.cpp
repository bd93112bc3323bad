#include "store/system/environment.hpp"

#include <array>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "blackjack/error.hpp"
#include <blackjack/text.hpp>
#include "engine/text/time.hpp"

namespace blackjack {
namespace {

std::optional<Timestamp> fixed_time() {
    const char* const text = std::getenv("SOURCE_DATE_EPOCH");
    if (text == nullptr || *text == '\0') return std::nullopt;
    const auto seconds = parse_integer(text);
    if (!seconds || !is_writable(Timestamp(std::chrono::seconds(*seconds)))) {
        throw Error(
            fmt::format("SOURCE_DATE_EPOCH is {}: set it to whole seconds since 1970, or unset it", quote(text)));
    }
    return Timestamp(std::chrono::seconds(*seconds));
}

}  // namespace

Timestamp now() {
    static const std::optional<Timestamp> fixed = fixed_time();
    return fixed ? *fixed : std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

void refuse_private_keys(std::span<const char* const> arguments) {
    if (holds_private_key(fmt::format("{}", fmt::join(arguments, " "))))
        throw Error(
            "an argument is a private key: give the name of its file or the public key, and never the private one");
}

std::string random_seed() {
    std::array<unsigned char, 16> bits{};
    if (getentropy(bits.data(), bits.size()) != 0) throw Error("the system gave no random bits: pass a seed");
    return fmt::format("{:02x}", fmt::join(bits, ""));
}

}  // namespace blackjack
