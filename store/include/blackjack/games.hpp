// Recorded games, read from a database or a log. Each round is checked before anybody sees it.
#pragma once

#include <map>

#include <blackjack/database.hpp>
#include <blackjack/state.hpp>
#include <blackjack/system.hpp>

namespace blackjack {

/// The least and the most that the player has bet on a box; nothing before the first bet.
struct BetRange {
    Money least{};
    Money most{};

    void add(Money bet) {
        if (bet == Money{}) return;
        least = most == Money{} ? bet : std::min(least, bet);
        most = std::max(most, bet);
    }
};

/// What the checks found of one game.
struct GameReport {
    GameId game{};
    RoundNumber rounds = 0;  ///< Finished ones.
    Seq events = 0;
    Seq last_seq = 0;  ///< How far the check went. It stays 0 until the check is over.
    Tally tally{};     ///< It means something only where there is no fault.
    bool open = false;
    bool stacked = false;
    bool sealed = true;             ///< Only a log can be unsealed.
    bool all_cards_checked = true;  ///< Past a fault in the play, the rest of that shoe cannot be.
    bool all_events_read = true;    ///< No check vouches for a game with events that are missing or unreadable.
    bool holds_receipt = false;
    std::map<Check, std::int64_t> fault_counts{};  ///< Those past the hundred that are listed too.
    std::optional<Receipt> receipt{};              ///< The last one.
    std::optional<Origin> origin{};                ///< If it is an excerpt.
    std::string label{};
    BetRange bets{};
    std::optional<Money> balance{};                ///< If it has a bankroll.
    std::optional<PublicKey> house{};              ///< It and the rest are for fair games.
    std::optional<PublicKey> player{};             ///< If one signs.
    std::vector<std::string> client_seeds{};       ///< Otherwise the distinct ones; the first 100 at most.
    std::optional<MoveNumber> moves{};             ///< If it is dealt by the move.
    MoveNumber moves_with_old_seed = 0;            ///< That of the move before, so the house could foresee their cards.
    std::int64_t shoes_ended_early = 0;            ///< These two are for one that is dealt by the shoe.
    std::optional<ShoeNumber> undisclosed_shoe{};  ///< Its play is checked, but its cards are not yet proved.
};

/// A seeded game's log may have no seals at all; a database never. `optional` lets the first record decide.
enum class Sealing : std::uint8_t { required, optional, none };

inline constexpr std::size_t most_faults_listed = 100;

/// Round 0 is game_start alone.
struct Round {
    RoundNumber number = 0;
    State before{};
    State after{};
    std::vector<Record> records{};  ///< Never empty.
    bool is_closed = false;  ///< It has its last seal or, where there are none, is finished. It is then no secret.

    bool finished() const { return !after.table.open && !after.table.boxes.empty(); }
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
    /// The box whose play is the player's, if it is not all of them.
    std::optional<BoxNumber> own_box() const { return after.setup ? after.setup->own_box : std::nullopt; }
    /// "hhs": one box's, or all.
    std::string action_letters(std::optional<BoxNumber> box = std::nullopt) const;
};

/// Only a `RoundReader` makes these, and only `as_found` gives out what has failed its check.
class CheckedRound {
public:
    RoundNumber number() const { return round_.number; }

    /// It and its game's start match their seals, and it is what the shoe and the rules give.
    bool is_sound() const { return !damage_; }
    /// So is every round before it in its shoe. What is left in the shoe, and so any odds, rest on those too.
    bool shoe_is_sound() const { return !shoe_damage_; }
    /// It is from a shoe of format 2 that is not yet disclosed. It can be sound: its cards are taken as shown.
    bool awaits_disclosure() const { return round_.after.shoe.proof == Proof::not_yet; }
    /// It is what was sealed and signed, even if that breaks the rules.
    bool matches_seal() const;

    /// Each throws Damage unless that is so.
    const Round& sound() const;
    const Round& sound_with_its_shoe() const;

    /// Evidence. Whoever shows it must show `damage` beside it.
    const Round& as_found() const { return round_; }
    /// Null if it is sound.
    const SharedDamage& damage() const { return damage_; }
    /// The first damage in this shoe up to here.
    const SharedDamage& shoe_damage() const { return shoe_damage_; }
    /// Its own, as `verify` lists them.
    const std::vector<Fault>& faults() const { return faults_; }

private:
    friend class RoundReader;
    CheckedRound() = default;

    Round round_;
    std::vector<Fault> faults_;
    SharedDamage damage_;
    SharedDamage shoe_damage_;
};

class Auditor;
class Lookahead;
struct Seam;

/// The one way from records to rounds.
class RoundReader {
public:
    /// From the start of a game.
    RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing);
    RoundReader(RoundReader&& other) noexcept;
    RoundReader& operator=(RoundReader&& other) noexcept;
    ~RoundReader();

    /// Valid until the next call; null at the end. Damaged records are grouped as well as they can be.
    const CheckedRound* next();

private:
    friend class Game;
    friend class GameFile;

    /// From a seam of the game that has this start.
    RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing, const CheckedRound& start,
                Seam seam);
    RoundReader watched(const Watch& watch, Seq events) &&;
    void gather_records();
    void name_damage(bool is_start);

    std::unique_ptr<Lookahead> source_;
    const Record* waiting_;
    GameId game_;
    std::unique_ptr<Auditor> auditor_;
    CheckedRound checked_;
    bool at_start_ = true;
    SharedDamage start_damage_;
    Watch watch_;
    Seq events_ = 0;
};

/// One game, up to where it had been played when it was asked for. It is cheap to copy, and reads through
/// its file's connection, so it belongs to the same thread.
class Game {
public:
    /// Throws Error if there is no such game.
    Game(Database database, GameId id, Sealing sealing);

    GameId id() const { return id_; }
    bool is_sealed() const { return sealing_ != Sealing::none; }

    bool is_fair() const { return start_.as_found().after.is_fair(); }
    bool is_dealt(Dealt how) const { return start_.as_found().after.is_dealt(how); }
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

    RoundReader rounds(const Watch& watch = {}) const;
    /// From the start of the shoe that holds event `seq`, which is as far back as any state depends.
    RoundReader rounds_from_shoe_of(Seq seq, const Watch& watch = {}) const;
    /// Throws Error if the game has no such round.
    CheckedRound round(RoundNumber wanted) const;

    /// Each gives a place nearby if there is no such round or shoe.
    Seq first_event_of_round(RoundNumber number) const;
    Seq first_event_of_shoe(ShoeNumber number) const;

    /// One of its records as a line of a log; or, if that is unreadable, its row as JSON, for evidence.
    std::string line_of(const Record& record) const;

    /// The same game as far as it went then, for another thread.
    Game reopened() const;
    /// For the library's own use.
    const Database& database() const { return database_; }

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

/// A database or a log. Use each from one thread at a time: `reopened` gives another thread its own.
class GameFile {
public:
    /// One that is open already, or temporary.
    GameFile(std::filesystem::path name, Database database) : path_(std::move(name)), database_(std::move(database)) {}
    /// Throws Error if the file is no database of ours.
    static GameFile open_database(const std::filesystem::path& file, const Watch& watch = {});
    /// Either kind of file. Throws Damage for a log with lines that have no place in a game.
    static GameFile open(const std::filesystem::path& file, const Watch& watch = {});
    /// A log, with such lines left out and listed in `faults`.
    static GameFile open_log_as_found(const std::filesystem::path& file, const Watch& watch = {});
    /// Whether the file is some SQLite database or a part of one, as opposed to a log.
    static bool is_database(const std::filesystem::path& file);

    const std::filesystem::path& path() const { return path_; }
    bool is_log() const { return kind_ == Kind::log; }
    Sealing sealing() const { return sealing_; }
    /// Whether games can be added to it and played on, by its path.
    bool can_grow() const { return kind_ == Kind::database; }

    /// The given game, or else all. Throws Error if the given one is not there.
    std::vector<GameId> games(std::optional<GameId> only = std::nullopt) const;
    /// The given game, or else the newest. Throws Error if there is none.
    Game game(std::optional<GameId> id) const;
    /// These are quicker than through `game`, for those who go through many.
    Seq events_in(GameId id) const;
    RoundReader rounds_of(GameId id, const Watch& watch = {}) const;
    /// Every round of these games, in order.
    void for_each_round(std::span<const GameId> ids, const Watch& watch,
                        const std::function<void(GameId, const CheckedRound&)>& visit) const;

    /// The games that claim to have this seal. `verify` says whether they do.
    std::vector<GameId> games_with(const Receipt& receipt) const;
    /// The faults that belong to no round: dropped triggers, games missing from the numbering, a log's stray lines.
    std::vector<Fault> faults() const;

    /// It differs once anything has been written to the file.
    using Stamp = std::pair<FileStamp, FileStamp>;
    Stamp stamp() const;
    GameFile reopened() const;
    /// For the library's own use.
    const Database& database() const { return database_; }

private:
    enum class Kind : std::uint8_t { given, database, log };

    std::filesystem::path path_;
    Database database_;
    Kind kind_ = Kind::given;
    Sealing sealing_ = Sealing::required;
    std::vector<Fault> lines_left_out_;
};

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

}  // namespace blackjack
