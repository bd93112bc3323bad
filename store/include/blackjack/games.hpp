// A round of a recorded game, and what its check found.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "blackjack/game.hpp"
#include "blackjack/verify.hpp"
#include <memory>
#include "store/games/auditor.hpp"
#include "blackjack/database.hpp"
#include <filesystem>
#include <functional>
#include <blackjack/system.hpp>
#include <cstdint>
#include <fmt/format.h>
#include "blackjack/record.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>

namespace blackjack {

/// Round 0 is game_start alone.
struct Round {
    RoundNumber number = 0;
    State before{};
    State after{};
    std::vector<Record> records{};  ///< Never empty.
    bool is_closed = false;         ///< It has a seal or, where there are none, is finished. Only then is it no secret.

    bool finished() const { return !after.table.open && !after.table.staked_boxes().empty(); }
    Seq first_seq() const { return records.front().event.seq; }
    Seq last_seq() const { return records.back().event.seq; }
    /// If it ends in a seal, which may be that of a `disclose`.
    std::optional<Receipt> receipt() const { return records.back().receipt(); }
    /// That of its last `settle`, which stays the same when a `disclose` follows.
    std::optional<Receipt> settled_receipt() const;
    bool holds(const Receipt& receipt) const;
    /// Once the record at this index has happened.
    State state_after(std::size_t index) const;
    /// The readable ones.
    std::vector<Event> events() const;
    Timestamp started() const;
    /// "hhs": one box's, or all.
    std::string action_letters(std::optional<BoxNumber> box = std::nullopt) const;
};

/// Only a `RoundReader` makes these, and only `as_found` gives out what has failed its check.
class CheckedRound {
public:
    RoundNumber number() const { return round_.number; }

    /// It and its game's start match their seals, and it is what the shoe and the rules give.
    bool is_sound() const { return damage_.empty(); }
    /// So is every round before it in its shoe. What is left in the shoe, and so any odds, rest on those too.
    bool shoe_is_sound() const { return shoe_damage_.empty(); }
    /// It is from a fair game's last shoe, which is not yet disclosed. It can be sound: its cards are taken as shown.
    bool awaits_disclosure() const;
    /// It is what was sealed and signed, even if that breaks the rules.
    bool matches_seal() const;

    /// Each throws Damage unless that is so.
    const Round& sound() const;
    const Round& sound_with_its_shoe() const;

    /// Evidence. Whoever shows it must show `damage` beside it.
    const Round& as_found() const { return round_; }
    /// A whole sentence with its place: "game 1, round 2 does not match its seal". Empty if it is sound.
    const std::string& damage() const { return damage_; }
    /// The first damage in this shoe up to here.
    const std::string& shoe_damage() const { return shoe_damage_; }
    /// Its own, as `verify` lists them.
    const std::vector<Fault>& faults() const { return faults_; }

private:
    friend class RoundReader;
    CheckedRound() = default;

    Round round_;
    std::vector<Fault> faults_;
    std::string damage_;
    std::string shoe_damage_;
    bool start_is_sound_ = true;
};

/// "game 1, round 2, event 19: ..." or "line 19 (round 2): ..."
std::string fault_text(const Fault& fault);

// The one way from records to rounds. Each round is checked before anybody sees it.

class RoundReader {
public:
    /// From the start of a game.
    RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing);
    /// From just after a checkpoint of the game that has this start.
    RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing, const CheckedRound& start,
                State state, const Checkpoint& checkpoint);

    /// Valid until the next call; null at the end. Damaged records are grouped as well as they can be.
    const CheckedRound* next();

private:
    void gather_records();
    void take_record();
    void name_damage(bool is_start);

    std::unique_ptr<ShoeLookahead> source_;
    const Record* waiting_;
    GameId game_;
    Auditor auditor_;
    CheckedRound checked_;
    bool at_start_ = true;
    std::string start_damage_;
};

// One recorded game, up to where it had been played when it was asked for. All that it gives out has been checked.

/// Cheap to copy. It reads through its file's connection, so it belongs to the same thread.
class Game {
public:
    /// Throws Error if there is no such game.
    Game(Database database, GameId id, Sealing sealing);

    GameId id() const { return id_; }
    bool is_sealed() const { return sealing_ != Sealing::none; }

    bool is_fair() const { return start_.as_found().after.is_fair(); }
    /// The key that its start names.
    std::optional<PublicKey> house() const {
        return is_fair() ? std::optional(start_.as_found().after.setup->house->key) : std::nullopt;
    }

    /// The game's extent, for finding one's way: only `standing` vouches for it.
    Seq events() const { return events_; }
    RoundNumber last_round() const { return last_round_; }
    bool is_open() const { return is_open_; }

    const CheckedRound& start() const { return start_; }
    /// Both throw Damage unless the start is sound.
    const Setup& setup() const { return *start_.sound().after.setup; }
    Timestamp started() const { return start_.sound().started(); }

    /// The last seal and the tally beside it. Throws Damage unless the start and the last round are sound, and that
    /// tally follows from the one before. Earlier rounds are not read. A log without seals has neither, and is read
    /// whole.
    Checkpoint standing() const;

    RoundReader rounds() const;
    /// From the start of the shoe that holds event `seq`, which is as far back as any state depends.
    RoundReader rounds_from_shoe_of(Seq seq) const;
    /// Throws Error if the game has no such round.
    CheckedRound round(RoundNumber wanted) const;

    /// Each gives a place nearby if there is no such round or shoe.
    Seq first_event_of_round(RoundNumber number) const;
    Seq first_event_of_shoe(ShoeNumber number) const;

    /// As it is stored, unchecked.
    std::optional<Receipt> seal_at_or_before(Seq seq) const;

    /// An unreadable record's row as JSON, for evidence.
    std::string raw_row(const Record& record) const;

    /// The same game, read through another connection to its file.
    Game through(Database database) const;

private:
    RoundReader rounds_after(State state) const;
    RoundReader last_rounds() const;

    Database database_;
    GameId id_;
    Sealing sealing_;
    Seq events_;
    CheckedRound start_;
    RoundNumber last_round_ = 0;
    bool is_open_ = false;
};

// A database or a log, opened for reading. This is where the front ends get their games.

/// Use each from one thread at a time: `reopened` gives another thread its own.
class GameFile {
public:
    /// Throws Error if the file is no database of ours.
    static GameFile open_database(const std::filesystem::path& file);
    /// Either kind of file. Throws Damage for a log with lines that have no place in a game.
    static GameFile open(const std::filesystem::path& file);
    /// `open` that leaves such lines out and lists them. It stops reading a long log if `keep_going` says so.
    static GameFile open_as_found(const std::filesystem::path& file, const std::function<bool()>& keep_going);
    /// Games that `record` makes, in no file.
    static GameFile scratch(std::filesystem::path name, const std::function<void(const Database&)>& record);

    /// Whether the file is some SQLite database, as opposed to a log.
    static bool is_database(const std::filesystem::path& file);

    const std::filesystem::path& path() const { return path_; }
    bool is_log() const { return kind_ == Kind::log; }
    bool is_sealed() const { return sealing_ != Sealing::none; }
    /// Whether games can be added to it and played on: it is a database, not a log.
    bool can_grow() const { return kind_ == Kind::database; }

    /// The given game, or else all. Throws Error if the given one is not there.
    std::vector<GameId> games(std::optional<GameId> only = std::nullopt) const;
    /// The given game, or else the newest. Throws Error if there is none.
    Game game(std::optional<GameId> id) const;
    /// Quicker than through `game`, for those who go through many.
    Seq events_in(GameId id) const;
    RoundReader rounds_of(GameId id, Seq events) const;
    /// The whole game. Another thread reads ahead in a long one.
    RoundReader rounds_of(GameId id) const;
    /// The games that claim to have this seal. An audit says whether they do.
    std::vector<GameId> games_with(const Receipt& receipt) const;

    /// The faults that belong to no round: dropped triggers, games missing from the numbering, a log's stray lines.
    std::vector<Fault> faults() const;

    /// It differs once anything has been written to the file.
    using Stamp = std::pair<FileStamp, FileStamp>;
    Stamp stamp() const;

    GameFile reopened() const;
    /// A game that was taken from another opening of this file, as far as it went then.
    Game same_game(const Game& game) const { return game.through(database_); }

private:
    enum class Kind : std::uint8_t { database, log, scratch };

    GameFile(std::filesystem::path path, Kind kind, Database database)
        : path_(std::move(path)), kind_(kind), database_(std::move(database)) {}

    std::filesystem::path path_;
    Kind kind_;
    Database database_;
    Sealing sealing_ = Sealing::required;
    std::vector<Fault> lines_left_out_;
};

/// A database's dropped triggers, and the games missing from its numbering.
std::vector<Fault> file_faults(const Database& database);

// The one place that decides what of a record may be shown. An open round's hole card is secret, and so is the seed,
// which gives it away. A fair game's record holds neither.

/// `automatic` shows finished rounds with all their cards, and an open round as the player sees it.
enum class Sight : std::uint8_t { automatic, player, all_cards };

class Secrets {
public:
    Secrets(Sight sight, bool game_is_open) : sight_(sight), game_is_open_(game_is_open) {}

    bool hides_seed() const { return sight_ == Sight::player || (sight_ == Sight::automatic && game_is_open_); }
    bool hides_hole_card(const Round& round) const { return hides_cards(round.is_closed); }

    /// The event, or its line in a log, without its secrets.
    Event shown(const Event& event, const Round& round) const;
    std::string shown_line(const Record& record, const Round& round) const;

    /// A fault sets cards and seeds side by side, and what it expected may be a card still to come.
    Fault shown(Fault fault, bool its_round_is_closed) const;

private:
    bool hides(const Event& event, const Round& round) const;
    bool hides_cards(bool round_is_closed) const {
        return hides_seed() && (sight_ == Sight::player || !round_is_closed);
    }

    Sight sight_;
    bool game_is_open_;
};

/// "3 won, 2 lost, 1 pushed", and the money only where there is betting.
inline std::string tally_text(const Tally& tally, const Rules& rules) {
    const std::string counts = fmt::format("{} won, {} lost, {} pushed", with_commas(tally.wins),
                                           with_commas(tally.losses), with_commas(tally.pushes));
    return rules.betting ? fmt::format("{}; chips {}", counts, signed_money_text(tally.net)) : counts;
}

}  // namespace blackjack
