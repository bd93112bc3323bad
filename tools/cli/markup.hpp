// Markup that is safe to put in XML. Text becomes markup only by being escaped.
#pragma once

#include <blackjack/text.hpp>
#include <fmt/format.h>

namespace blackjack {

struct Html {
    std::string markup{};

    Html& operator+=(const Html& more) {
        markup += more.markup;
        return *this;
    }
};

inline std::string markup_of(const Html& html) { return html.markup; }
inline std::string markup_of(std::int64_t number) { return std::to_string(number); }
inline std::string markup_of(std::string_view text) {
    return replace_all(replace_all(replace_all(std::string(text), "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

/// Fills in each `{}` of our own markup. Every argument that is not `Html` is escaped.
template <typename... Arguments>
Html html(std::string_view pattern, const Arguments&... arguments) {
    return {fmt::format(fmt::runtime(pattern), markup_of(arguments)...)};
}

}  // namespace blackjack
