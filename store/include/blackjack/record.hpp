// Events at rest, with the seals that chain them.
#pragma once

#include <blackjack/fault.hpp>
#include <blackjack/table.hpp>

namespace blackjack {

/// The lowest format that can express the game. It follows from the setup, so the two cannot disagree.
inline Format format_of(const Setup& setup) {
    if (setup.is_dealt(Dealt::by_move) || setup.limits != Limits{} || setup.own_box || !setup.label.empty() ||
        setup.started_by == StartedBy::remote)
        return Format::three;
    return std::max(format_of(setup.rules), setup.house ? fair_games_since : Format::one);
}

/// The SHA-256 of a game up to one event.
using Seal = std::array<std::uint8_t, 32>;

/// Kept away from the file, a receipt shows later that the game up to `seq` is unchanged.
struct Receipt {
    Seq seq = 0;
    Seal seal{};
    std::optional<Signature> signature{};  ///< In a fair game, the house's.

    /// Signed or not, two receipts are the same if they stand for the same history.
    bool operator==(const Receipt& other) const { return seq == other.seq && seal == other.seal; }
};

/// `SEQ:SEAL`
std::string receipt_text(const Receipt& receipt);
/// `SEQ:SEAL:SIGNATURE`, or the short form if it has no signature.
std::string signed_receipt_text(const Receipt& receipt);
/// Throws Error unless the text has one of those forms.
Receipt parse_receipt(std::string_view text);
/// The first in text such as a mail, which may have broken it across lines and quoted those with `>`.
/// Throws Error if it has only a part of a signature.
std::optional<Receipt> receipt_in(std::string_view text);
/// Never true under a key with which anybody can sign.
bool is_signed_by(const PublicKey& house, const Receipt& receipt);

/// What a player signs to make a move after the latest receipt. `move_text` gives the move.
std::string text_for_player(const Receipt& latest, std::string_view move);
/// Whether a client seed is that signature, in lower-case hex. Never true under a key with which anybody can sign.
bool is_signed_by(const PublicKey& player, const Receipt& latest, std::string_view move, std::string_view client_seed);

/// A game's finished rounds, each counted by the sign of its net.
struct Tally {
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t pushes = 0;
    Money net{};
    Money own_net{};  ///< Of the game's `own_box` alone, if it has one.

    std::int64_t rounds() const { return wins + losses + pushes; }
    void add(Money round_net);
    void add(const Table& settled, std::optional<BoxNumber> own_box);
    Money players_net(const Setup& setup) const { return setup.own_box ? own_net : net; }
    std::optional<Money> balance(const Setup& setup) const;
    bool operator==(const Tally&) const = default;
};

/// "3 won, 2 lost, 1 pushed", and the money only where there is betting.
std::string tally_text(const Tally& tally, const Rules& rules);
/// With what the player's own box has made, and the balance, where the game has those.
std::string tally_text(const Tally& tally, const Setup& setup);

/// Where a game stood at one of its seals.
struct Checkpoint {
    Receipt receipt{};
    Tally tally{};
};

struct Record {
    Event event{};
    std::optional<Seal> seal{};    ///< On game_start, and at the end of each round, or of each move in a fair game.
    std::optional<Tally> tally{};  ///< Beside each seal in a database.
    std::string unreadable{};      ///< Why this is no event, if it is none; `event` then holds at most its place.
    std::int64_t line = 0;         ///< In a log; 0 in a database.
    std::optional<Signature> signature{};  ///< Beside each seal in a fair game.

    /// If it has a seal.
    std::optional<Receipt> receipt() const {
        return seal ? std::optional(Receipt{event.seq, *seal, signature}) : std::nullopt;
    }
};

/// The record's line in a log, without the line feed. A seeded game's lines hold its seed and hole cards; a fair game's
/// may all be sent to the player.
std::string log_line(const Record& record);

/// The line as the player may see it: no seed, no face-down card, and `stacked` only as true.
std::string player_line(const Record& record);

/// An event as its line, and anything else as it is written.
inline std::string exhibit_text(const Exhibit& exhibit) {
    return exhibit.event ? log_line({*exhibit.event}) : exhibit.text;
}

/// For a screen: "settle: net 7.50 chips". What the line shares with the `other` is left out, and text that is no
/// event's line stays as it is.
std::string line_in_words(std::string_view line, std::string_view other = "");

/// One game's records in order. It reads as it goes, so memory does not grow with the game.
class RecordSource {
public:
    virtual ~RecordSource() = default;
    /// Valid until the next call; null at the end.
    virtual const Record* next() = 0;
};

}  // namespace blackjack
