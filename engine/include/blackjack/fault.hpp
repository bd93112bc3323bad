// What a check found wrong with a record: a code, a place, and the values that go with it.
#pragma once

#include <blackjack/event.hpp>
#include <blackjack/refusal.hpp>

namespace blackjack {

/// `file` covers how the record is kept: rows that are unreadable or missing, missing games, dropped triggers.
enum class Check : std::uint8_t { chain, cards, rules, file, receipt, signature };

template <>
struct Names<Check> {
    static constexpr auto all =
        std::to_array<std::string_view>({"chain", "cards", "rules", "file", "receipt", "signature"});
};

/// One of two things that a fault sets side by side: an event, or else a seal, a key or a tally as it is written.
struct Exhibit {
    std::string text{};
    std::shared_ptr<const Event> event{};

    static Exhibit of(const Event& event) { return {"", std::make_shared<const Event>(event)}; }
    bool empty() const { return !event && text.empty(); }
};

struct Fault {
    /// In groups, one for each `Check` in its order.
    enum class Code : std::uint8_t {
        seal_differs,
        seal_missing,
        seal_inside_round,
        seal_in_unsealed_log,

        other_card,
        other_hole_card,
        too_many_copies,  ///< Of the card in `detail`, for `number` decks.
        false_secret,
        secret_not_next,
        shoe_never_disclosed,
        shoe_falsely_disclosed,

        other_event,
        refused,     ///< With the `refusal`.
        choice_due,  ///< Among the `choices`.
        needless_refill,
        disclosure_due,
        start_not_first,
        no_start,
        cut_short,

        unreadable,  ///< `detail` says why, as it does for a `broken_file`.
        broken_file,
        out_of_order,  ///< `number` is the event that came before, and `next` the one that followed it.
        end_missing,
        wrong_tally,
        signature_without_seal,
        game_below_one,
        game_missing,             ///< `number` is the next that is there.
        trigger_altered,          ///< `detail` names it.
        damaged_where_log_parts,  ///< At event `number`; `detail` has the damage.

        stray_receipt,
        stray_receipt_unchecked,
        stray_receipt_signed,  ///< Under the key in `detail`.
        dealt_twice,           ///< From event `number` on.

        signature_false,
        signature_missing,
        signature_misplaced,
        weak_key,
        weak_player_key,
        move_not_signed,  ///< `detail` is the move.
        other_house,
        no_house,
        receipt_not_signed,
    };

    Code code = Code::broken_file;
    std::optional<GameId> game{};
    RoundNumber round = 0;
    Seq seq = 0;            ///< 0 if the fault is not at an event.
    std::int64_t line = 0;  ///< In a log.
    Exhibit recorded{};
    Exhibit expected{};
    std::int64_t number = 0;
    std::int64_t next = 0;
    std::string detail{};
    ActionSet choices{};
    std::shared_ptr<const Refusal> refusal{};

    Check check() const {
        if (code < Code::other_card) return Check::chain;
        if (code < Code::other_event) return Check::cards;
        if (code < Code::unreadable) return Check::rules;
        if (code < Code::stray_receipt) return Check::file;
        return code < Code::signature_false ? Check::receipt : Check::signature;
    }
};

inline Fault fault_of(const Refusal& refusal) {
    return {.code = Fault::Code::refused, .refusal = std::make_shared<const Refusal>(refusal)};
}

/// What is wrong if event `seq` comes straight after event `previous`.
inline std::optional<Fault> fault_of_order(Seq previous, Seq seq) {
    if (seq == previous + 1) return std::nullopt;
    return Fault{.code = Fault::Code::out_of_order, .number = previous, .next = seq};
}

/// "the shoe has another card here"
std::string message(const Fault& fault);
/// With its place: "game 1, round 2, event 19: ..." or "line 19 (round 2): ..."
std::string fault_text(const Fault& fault);

/// Why a round is not sound.
struct RoundDamage {
    GameId game{};
    std::optional<RoundNumber> round{};  ///< Empty where it is the game's start that is damaged.
    Fault first{};
    bool breaks_seal = false;
};

/// Null where there is none. Every later round of a shoe or a game may rest on the same one.
using SharedDamage = std::shared_ptr<const RoundDamage>;

/// "game 1, round 2 does not match its seal". Empty for null.
std::string damage_text(const SharedDamage& damage);

}  // namespace blackjack
