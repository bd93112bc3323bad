// A round of a recorded game, and what its check found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blackjack/game.hpp"
#include "blackjack/verify.hpp"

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

}  // namespace blackjack
