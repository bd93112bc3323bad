// An event as a row of plain fields: the one mapping that logs, seals and the database share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "blackjack/event.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {

inline constexpr std::int64_t current_format = 1;
/// The largest whole number that every JSON reader holds exactly.
inline constexpr std::int64_t largest_number = (std::int64_t{1} << 53) - 1;

/// In the order of the database's columns and of a log's lines.
enum class Field : std::uint8_t {
    seq,
    round,
    kind,
    seat,
    hand,
    card,
    face_down,
    shoe,
    refill,
    stake,
    at,
    outcome,
    reason,
    net
};

template <>
struct Names<Field> {
    static constexpr auto all =
        std::to_array<std::string_view>({"seq", "round", "kind", "seat", "hand", "card", "face_down", "shoe", "refill",
                                         "stake", "at", "outcome", "reason", "net"});
};

inline constexpr std::size_t field_count = Names<Field>::all.size();

inline constexpr std::array flag_fields{Field::face_down, Field::refill};

struct Value {
    /// A flag is true, or it is absent. `other` is anything that no field may hold.
    enum class Type : std::uint8_t { absent, flag, number, text, other };
    Type type = Type::absent;
    std::int64_t number = 0;
    std::string_view text{};
};

struct Row {
    std::array<Value, field_count> values;

    Value& operator[](Field field) { return values[static_cast<std::size_t>(field)]; }
    const Value& operator[](Field field) const { return values[static_cast<std::size_t>(field)]; }
};

/// Calls `visit(field, value)` for each field that the event has, in `Field`'s order. Every text ends in a NUL and
/// lives for ever, except the time, which lives in `time`.
template <typename Visit>
void for_each_field(const Event& event, TimeText& time, Visit visit) {
    const auto number = [&](Field field, std::int64_t value) { visit(field, Value{Value::Type::number, value}); };
    const auto text = [&](Field field, std::string_view value) { visit(field, Value{Value::Type::text, 0, value}); };
    number(Field::seq, event.seq);
    number(Field::round, event.round);
    text(Field::kind, name(event.kind));
    if (event.seat) text(Field::seat, name(*event.seat));
    if (event.hand) number(Field::hand, *event.hand);
    if (event.card) text(Field::card, name(*event.card));
    if (event.face_down) visit(Field::face_down, Value{Value::Type::flag, 1});
    if (event.shoe) number(Field::shoe, *event.shoe);
    if (event.refill) visit(Field::refill, Value{Value::Type::flag, 1});
    if (event.stake) number(Field::stake, event.stake->hundredths);
    if (event.at) {
        time = time_letters(*event.at);
        text(Field::at, {time.data(), time.size() - 1});
    }
    if (event.outcome) text(Field::outcome, name(*event.outcome));
    if (event.reason) text(Field::reason, name(*event.reason));
    if (event.net) number(Field::net, event.net->hundredths);
}

/// Fills in an empty event, all but its setup. Throws Damage if a field is missing, misplaced or holds something
/// unknown; the event then has what was read before that, beginning with its place.
void read_fields(const Row& row, Event& event);

}  // namespace blackjack
