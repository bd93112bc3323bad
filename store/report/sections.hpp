#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <fmt/format.h>
#include <blackjack/text.hpp>
#include <blackjack/report.hpp>

namespace blackjack {

// Markup that is safe to put in a page. Text becomes markup only by being escaped.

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

// The parts of a report's page. An element with `data-fact` repeats something from the record, and the page's script
// holds it to that.

/// What this program found when it made the page.
Html verdict_section(const ReportContents& contents);
/// What is and is not proved.
Html proof_section(const ReportContents& contents);
/// Which log is on offer, and what to do with it.
Html download_section(const ReportContents& contents);

Html round_section(const CheckedRound& checked);

}  // namespace blackjack
