// A game, or one round, as a web page that loads nothing. The page checks and draws the record inside it.
#pragma once

#include <blackjack/games.hpp>

namespace blackjack {

/// A page grows by about 1 KB a round, or 2 KB in a fair game.
inline constexpr RoundNumber most_rounds_reported = 1000;

struct ReportOptions {
    std::optional<RoundNumber> round{};  ///< Else the whole game.
    /// A seeded game can always be resumed, so its seed and any open round go in only with `all_cards`, and only into
    /// a whole game's report.
    Sight sight = Sight::automatic;
    std::optional<Receipt> receipt{};  ///< The page then holds the rounds that lead to it, and says what it covers.
    std::optional<BoxNumber> box{};    ///< The statement is of this one alone. The proof needs every box's cards.
};

/// What goes into a report, and so what it gives away.
struct ReportContents {
    GameId game{};
    ReportOptions options{};

    /// Lines of the log, but for a seed that is withheld. Where they skip a part of the game, a line without a `kind`
    /// says how that part ended.
    std::vector<std::string> record{};
    std::string excerpt{};                    ///< The round as a log, if the record is none and the round is fit.
    std::optional<RoundNumber> open_round{};  ///< If it is left out, because it would give away the hole card.
    bool leads_to_receipt = false;            ///< The game does, though the receipt may be too far off for the page.

    /// The page cannot see all that we can: a seed, other rounds, or the state of the file. So it repeats these.
    std::vector<Fault> faults{};
    SharedDamage other_damage{};  ///< The first in any of the record's shoes, whose fault may lie outside it.
};

/// Throws Error for a whole game past `most_rounds_reported`, for a seeded game's open round, and for a box that the
/// table lacks.
ReportContents report_contents(const GameFile& file, const Game& game, const ReportOptions& options);

std::string report_page(const ReportContents& contents);

}  // namespace blackjack
