// The words that stand for enumerators in logs, databases and rules files.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace blackjack {

/// Specialised beside each enumeration: `all` lists its words in the order of its enumerators.
template <typename Enum>
struct Names;

template <typename Enum>
concept Named = requires { Names<Enum>::all; };

template <Named Enum>
constexpr std::string_view name(Enum value) {
    return Names<Enum>::all[static_cast<std::size_t>(value)];
}

/// The enumerator with exactly this word, if there is one.
template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view word) {
    for (std::size_t index = 0; index < Names<Enum>::all.size(); ++index) {
        if (Names<Enum>::all[index] == word) return static_cast<Enum>(index);
    }
    return std::nullopt;
}

}  // namespace blackjack
