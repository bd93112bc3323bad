// What every program checks of its arguments.
#include <blackjack/error.hpp>
#include <blackjack/system.hpp>
#include <fmt/ranges.h>

namespace blackjack {

void refuse_private_keys(std::span<const char* const> arguments) {
    if (holds_private_key(fmt::format("{}", fmt::join(arguments, " "))))
        throw Error(
            "an argument is a private key: give the name of its file or the public key, and never the private one");
}

PublicKey parse_public_key(std::string_view flag, std::string_view given) {
    if (const auto key = from_hex<PublicKey>(lower_case(trim(given)))) return *key;
    throw Error(
        fmt::format("{} cannot be {}: give a public key of 64 hex digits, as keygen prints it", flag, quote(given)));
}

std::int64_t whole_number(std::string_view flag, std::string_view given, std::int64_t highest) {
    const auto parsed = parse_typed_integer(given);
    if (parsed && *parsed >= 1 && *parsed <= highest) return *parsed;
    const std::string limit = highest == largest_number ? "up" : fmt::format("to {}", highest);
    throw Error(fmt::format("{} cannot be {}: give a whole number from 1 {}", flag, quote(given), limit));
}

}  // namespace blackjack
