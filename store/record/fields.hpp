// An event as a row of plain fields: the one mapping that logs, seals and the database share.
#pragma once

#include <blackjack/error.hpp>
#include <blackjack/event.hpp>
#include <fmt/format.h>

namespace blackjack {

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
    net,
    box,
    stakes,
    client_seed,
    secret
};

struct Value {
    /// A flag is true, or it is absent. A list is of numbers, and is held as its canonical JSON.
    /// `other` is anything that no field may hold.
    enum class Type : std::uint8_t { absent, flag, number, text, list, other };

    Type type = Type::absent;
    std::int64_t number = 0;
    std::string_view text{};
};

struct FieldDefinition {
    Format since;
    Field field;
    std::string_view name;
    Value::Type type;
    bool is_users_text = false;  ///< It may hold anything. All other text is short words of our own.
};

inline constexpr auto all_fields = std::to_array<FieldDefinition>({
    {Format::one, Field::seq, "seq", Value::Type::number},
    {Format::one, Field::round, "round", Value::Type::number},
    {Format::one, Field::kind, "kind", Value::Type::text},
    {Format::one, Field::seat, "seat", Value::Type::text},
    {Format::one, Field::hand, "hand", Value::Type::number},
    {Format::one, Field::card, "card", Value::Type::text},
    {Format::one, Field::face_down, "face_down", Value::Type::flag},
    {Format::one, Field::shoe, "shoe", Value::Type::number},
    {Format::one, Field::refill, "refill", Value::Type::flag},
    {Format::one, Field::stake, "stake", Value::Type::number},
    {Format::one, Field::at, "at", Value::Type::text},
    {Format::one, Field::outcome, "outcome", Value::Type::text},
    {Format::one, Field::reason, "reason", Value::Type::text},
    {Format::one, Field::net, "net", Value::Type::number},
    {Format::two, Field::box, "box", Value::Type::number},
    {Format::two, Field::stakes, "stakes", Value::Type::list},
    {Format::two, Field::client_seed, "client_seed", Value::Type::text, true},
    {Format::two, Field::secret, "secret", Value::Type::text},
});
inline constexpr std::size_t field_count = all_fields.size();

// So a field is found by its number, and an older format's fields are the first so many.
static_assert(std::ranges::is_sorted(all_fields, {}, &FieldDefinition::field));
static_assert(std::ranges::is_sorted(all_fields, {}, &FieldDefinition::since));

constexpr std::string_view name(Field field) { return all_fields[static_cast<std::size_t>(field)].name; }

constexpr std::span<const FieldDefinition> fields_of(Format format) {
    return {all_fields.begin(), std::ranges::upper_bound(all_fields, format, {}, &FieldDefinition::since)};
}

struct Row {
    std::array<Value, field_count> values;

    Value& operator[](Field field) { return values[static_cast<std::size_t>(field)]; }
    const Value& operator[](Field field) const { return values[static_cast<std::size_t>(field)]; }
};

/// Room for the values that must be written out.
struct FieldTexts {
    std::string time{};
    std::string stakes{};
    std::string secret{};
};

/// "[1000,0,2500]"
std::string list_text(std::span<const Money> amounts);

/// Every text ends in a NUL, and lives for ever unless it lives in `texts` or the event.
[[gnu::always_inline]] inline Value value_of(const Event& event, Field field, FieldTexts& texts) {
    const auto number = [](std::int64_t value) { return Value{Value::Type::number, value}; };
    const auto text = [](std::string_view value) { return Value{Value::Type::text, 0, value}; };
    const auto flag = [](bool is_set) { return is_set ? Value{Value::Type::flag, 1} : Value{}; };
    const auto word = [&](const auto& value) { return value ? text(name(*value)) : Value{}; };
    const auto amount = [&](const std::optional<Money>& money) { return money ? number(money->hundredths) : Value{}; };

    switch (field) {
    case Field::seq: return number(event.seq);
    case Field::round: return number(event.round);
    case Field::kind: return text(name(event.kind));
    case Field::seat: return word(event.seat);
    case Field::hand: return event.hand ? number(*event.hand) : Value{};
    case Field::card: return word(event.card);
    case Field::face_down: return flag(event.face_down);
    case Field::shoe: return event.shoe ? number(*event.shoe) : Value{};
    case Field::refill: return flag(event.refill);
    case Field::stake: return amount(event.stake);
    case Field::at: return event.at ? text(texts.time = time_text(*event.at)) : Value{};
    case Field::outcome: return word(event.outcome);
    case Field::reason: return word(event.reason);
    case Field::net: return amount(event.net);
    case Field::box: return event.box ? number(*event.box) : Value{};
    case Field::stakes:
        return event.stakes.empty() ? Value{} : Value{Value::Type::list, 0, texts.stakes = list_text(event.stakes)};
    case Field::client_seed: return event.client_seed.empty() ? Value{} : text(event.client_seed);
    case Field::secret: return event.secret ? text(texts.secret = hex_text(*event.secret)) : Value{};
    }
    return {};
}

/// Calls `visit(definition, value)` for each field that the event has, in the given order.
template <const auto& Order = all_fields, typename Visit>
void for_each_field(const Event& event, FieldTexts& texts, Visit visit) {
#pragma GCC unroll 32  // each turn's field is then known to the compiler, which matters to every seal
    for (const FieldDefinition& definition : Order) {
        if (const Value value = value_of(event, definition.field, texts); value.type != Value::Type::absent)
            visit(definition, value);
    }
}

/// Fills in an empty event of a game in this format, all but its setup. Throws Damage if a field is missing, misplaced
/// or holds something that the format does not know; the event then has what was read before that, beginning with its
/// place.
void read_fields(const Row& row, Format format, Event& event);

/// Throws Error if a file states a format that this version does not know.
inline void refuse_if_newer(std::int64_t stated) {
    if (stated <= number(newest_format)) return;
    throw Error(fmt::format("made by a newer version (format {}; this version reads up to {}): upgrade blackjack",
                            stated, number(newest_format)));
}

}  // namespace blackjack
