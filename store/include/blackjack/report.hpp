// What goes into a report, and so what it gives away.
#pragma once

#include <blackjack/games.hpp>
#include <fmt/format.h>

namespace blackjack {

/// A whole game's page grows by about 3 KB a round.
inline constexpr RoundNumber most_rounds_reported = 1000;

struct ReportContents {
    GameId game{};
    std::shared_ptr<const Setup> setup{};
    Timestamp started{};
    bool is_sealed = true;
    bool is_one_round = false;
    bool holds_seed = false;
    std::vector<RoundNumber> left_out{};  ///< Rounds that would give away a hole card or the seed.
    std::vector<CheckedRound> rounds{};   ///< Those that the page tells.

    /// The lines that the page checks and draws from. Where they skip a part of the game, a line with only a `seq`, its
    /// `seal` and any `signature` says where the chain goes on.
    std::vector<std::string> record{};
    bool record_is_a_log = true;  ///< It skips nothing, so `verify` takes it.
    std::string excerpt{};        ///< The log on offer if it does not; empty if the round is open or damaged.

    std::vector<Fault> faults{};  ///< In all that the record holds.
    SharedDamage other_damage{};  ///< The first in any of their shoes, whose fault may lie outside the record.
};

/// Both throw Damage if the rules cannot be read. This throws Error past `most_rounds_reported`. A seeded game can
/// always be resumed, so its seed and any open round go in only with `Sight::all_cards`.
ReportContents whole_game_contents(const Game& game, Sight sight);
/// This throws Error for a seeded game's open round, whose hole card is secret.
ReportContents round_contents(const Game& game, RoundNumber number);

// Markup that is safe to put in a page, or in XML. Text becomes markup only by being escaped.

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

// A report as one HTML file that loads nothing. Its style and scripts are the files in assets/.

std::string report_page(const ReportContents& contents);

}  // namespace blackjack
