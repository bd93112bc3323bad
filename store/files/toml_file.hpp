// TOML files as people save them.
#pragma once

#include <filesystem>
#include <string_view>

#include <blackjack/error.hpp>

// toml++ 3.4 fails an assertion on malformed text such as `[[[`, which it then goes on to report well.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace blackjack {

struct TomlKind {
    std::string_view contents;  ///< "rules"
    std::string_view example;   ///< Of a line, for messages.
    /// Whether a line without `=` may be meant as a setting. Any other above the first key is a title, and is skipped.
    bool (*looks_like_setting)(std::string_view line);
    bool is_read_in_lower_case = false;  ///< But for its [headings].
};

/// Throws Error naming the line, also if the file has no key at all.
toml::table read_toml_file(const std::filesystem::path& file, const TomlKind& kind);

/// "FILE:LINE: cause"
Error error_at(const std::filesystem::path& file, const toml::node& node, std::string_view cause);

/// A word, number or flag as it would be typed; anything else by what it is.
std::string value_text(const toml::node& node);

}  // namespace blackjack
