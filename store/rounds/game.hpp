// One recorded game, up to where it had been played when it was asked for. All that it gives out has been checked.
#pragma once

#include <string>

#include "blackjack/database.hpp"
#include "store/rounds/round_reader.hpp"

namespace blackjack {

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

}  // namespace blackjack
