// Recorded games as tests of today's engine, and set against each other.
#pragma once

#include <blackjack/games.hpp>
#include <blackjack/narration.hpp>

namespace blackjack {

/// A log as a test or as one side of a comparison. People edit those on purpose, so its seals and times are not read.
RoundReader read_log_for_its_play(const std::filesystem::path& log, const Watch& watch = {});

/// From a game's own rules to those that are to be tried. Empty for no change.
using RuleChange = std::function<Rules(const Rules&)>;

/// The same records without their seals, as if the game had started under other rules. It leaves out an open round
/// whose hole card is not to be seen, since a rule could give that away. Throws Error if the game cannot have those
/// rules.
RoundReader under_other_rules(RoundReader recorded, RuleChange change, Sight sight = Sight::all_cards);

/// Whether a log's rules would change. Throws Error likewise.
bool changes_rules_of(const std::filesystem::path& log, const RuleChange& change);

/// One side of a comparison, as people name it.
struct RecordName {
    std::filesystem::path file;
    std::optional<GameId> game{};

    /// Nothing for a log.
    std::optional<Game> stored_game(const Watch& watch) const;
};

/// A log; a database, for its newest game; `FILE:N`; or `N`, a game in `database`.
RecordName parse_record_name(const std::string& text, const std::filesystem::path& database);

/// Times, who started a game, and where an excerpt came from do not count. Null is the end of a record.
bool same_play(const Record* one, const Record* other);

/// A place in a record, with what led up to it.
struct PlaceInRound {
    Round round{};
    std::size_t index = 0;  ///< In `round.records`; one past the last where the record has ended.
    bool game_is_open = false;

    const Record* record() const { return index < round.records.size() ? &round.records[index] : nullptr; }
    /// The record as it stands in a log, or why there is none.
    std::string line(Secrets secrets) const;
};

struct Regression {
    PlaceInRound place;
    std::optional<Fault> fault{};  ///< Empty where the play is right, and there is only damage.
    SharedDamage damage{};         ///< The first, if what is recorded is not what was sealed.

    std::string reason() const { return fault ? message(*fault) : damage_text(damage); }
    /// Empty if no one event was expected.
    std::string expected_line(Secrets secrets) const;
    Change change(Secrets secrets) const;
};

/// The first place where the engine does not give what was recorded; or, failing that, the first damage.
std::optional<Regression> find_regression(RoundReader rounds);

struct Divergence {
    PlaceInRound left;
    PlaceInRound right;

    /// The side that has a readable event there, if either has.
    const PlaceInRound& telling_side() const;
    /// Sides that part inside a round have one hole card, so it is hidden on both if it is on either.
    Secrets secrets_of(const PlaceInRound& side, Sight sight) const;
};

struct Comparison {
    std::optional<Divergence> parting;
    std::array<SharedDamage, 2> damage{};  ///< The first on each side, in the rounds that were compared.
};

bool have_one_seed(const Round& one, const Round& other);

/// Finds the first event at which two records part. A game that is open counts as open on both sides if they have one
/// seed, since either gives the other away.
Comparison compare(RoundReader left, RoundReader right);

struct Rerecording {
    std::int64_t rounds = 0;
    std::int64_t rounds_changed = 0;
    std::int64_t choices_dropped = 0;  ///< No longer legal, or no longer reached.
    std::int64_t choices_added = 0;    ///< A stand or a decline, where the recorded choices ran out.
    Money net_before{};
    Money net_after{};
};

/// Throws Error for a fair game's log, a pipe, and a file that is no log.
void require_rerecordable(const std::filesystem::path& log);

/// Whether a seeded log whose play is right has been edited in some other way, so that `verify` calls it damaged.
bool needs_new_seals(const std::filesystem::path& log);

/// Plays a log again from its seed and choices, round by round, and replaces it. Its comments stay where they were.
/// Throws Damage if a line or a time is unreadable.
Rerecording rerecord(const std::filesystem::path& log, const RuleChange& change = {});

/// Throws as `rerecord` would, and writes nothing.
void rehearse_rerecording(const std::filesystem::path& log, const RuleChange& change);

/// One round as `rerecord` would write it. Throws Error if the engine cannot start it.
Round as_the_engine_plays(const Round& recorded);

}  // namespace blackjack
