#include "store/record/fields.hpp"

#include <bit>

#include <blackjack/notation.hpp>
#include <blackjack/state.hpp>

namespace blackjack {
namespace {

constexpr std::int64_t largest_amount = 10'000'000'000;  // far above any payout, and safe to add up

template <typename... Fields>
constexpr unsigned set_of(Fields... fields) {
    return (0U | ... | (1U << static_cast<unsigned>(fields)));
}

/// The fields that a kind of event has beside `seq`, `round` and `kind`.
struct Shape {
    Format since;
    unsigned required;
    unsigned optional;
};

constexpr Shape shape_of(Kind event_kind) {
    using enum Field;
    switch (event_kind) {
    case Kind::game_start: return {Format::one, set_of(at), 0};
    case Kind::shuffle: return {Format::one, set_of(shoe), set_of(client_seed)};
    case Kind::reshuffle: return {Format::one, set_of(shoe), set_of(refill, client_seed)};
    case Kind::round_start: return {Format::one, set_of(stake, at), set_of(stakes)};
    case Kind::deal: return {Format::one, set_of(seat, card), set_of(box, hand, face_down)};
    case Kind::hit:
    case Kind::double_down:
    case Kind::reveal: return {Format::one, set_of(seat, card), set_of(box, hand)};
    case Kind::stand:
    case Kind::split:
    case Kind::surrender:
    case Kind::insure:
    case Kind::decline: return {Format::one, set_of(seat), set_of(box, hand)};
    case Kind::settle: return {Format::one, set_of(seat, outcome, reason, net), set_of(box, hand)};
    case Kind::disclose: return {Format::two, set_of(shoe, secret), 0};
    }
    return {};
}

bool may_start_move(Kind kind) { return starts_move({.kind = kind, .seat = Seat::player}); }

constexpr Format since(Reason reason) {
    switch (reason) {
    case Reason::totals:
    case Reason::natural:
    case Reason::player_bust:
    case Reason::dealer_bust:
    case Reason::both_bust:
    case Reason::surrender:
    case Reason::insurance: return Format::one;
    case Reason::charlie: return Format::two;
    }
    return {};
}

[[noreturn]] void refuse(const Row& row, Field field) {
    const Value& value = row[field];
    if (value.type == Value::Type::absent) throw Damage(fmt::format("'{}' is missing", name(field)));
    if (value.type == Value::Type::number && (field == Field::stake || field == Field::net))
        throw Damage(fmt::format("'{}' cannot be {} chips", name(field), money_text({value.number})));
    if (value.type == Value::Type::number) throw Damage(fmt::format("'{}' cannot be {}", name(field), value.number));
    if (value.type == Value::Type::text || value.type == Value::Type::list)
        throw Damage(fmt::format("'{}' cannot be {}", name(field), quote(value.text)));
    throw Damage(fmt::format("'{}' holds the wrong type of value", name(field)));
}

std::int64_t number(const Row& row, Field field, std::int64_t lowest, std::int64_t highest) {
    const Value& value = row[field];
    if (value.type != Value::Type::number || value.number < lowest || value.number > highest) refuse(row, field);
    return value.number;
}

template <typename Parse>
auto parsed(const Row& row, Field field, Parse parse) {
    const auto value = parse(row[field].text);
    if (row[field].type != Value::Type::text || !value) refuse(row, field);
    return *value;
}

bool flag(const Row& row, Field field) {
    if (row[field].type != Value::Type::flag) refuse(row, field);
    return true;
}

std::vector<Money> amounts_by_box(const Row& row, Field field) {
    std::vector<Money> amounts;
    for (const std::string_view item : split(row[field].text, "[,]")) {
        const std::int64_t amount = parse_integer(item).value_or(-1);
        if (amount < 0 || amount > largest_amount || std::ssize(amounts) == most_boxes) refuse(row, field);
        amounts.push_back({amount});
    }
    if (row[field].type != Value::Type::list || amounts.size() < 2 || list_text(amounts) != row[field].text)
        refuse(row, field);
    return amounts;
}

std::optional<std::string> as_client_seed(std::string_view text) {
    return refusal_of_client_seed(text) ? std::nullopt : std::optional(std::string(text));
}

void read_field(const Row& row, Field field, Event& event) {
    switch (field) {
    case Field::seq: event.seq = number(row, field, 1, largest_number); break;
    case Field::round: event.round = number(row, field, 0, largest_number); break;
    case Field::kind: event.kind = parsed(row, field, from_name<Kind>); break;
    case Field::seat: event.seat = parsed(row, field, from_name<Seat>); break;
    case Field::hand: event.hand = static_cast<int>(number(row, field, 1, most_hands)); break;
    case Field::card: event.card = parsed(row, field, card_from_name); break;
    case Field::face_down: event.face_down = flag(row, field); break;
    case Field::shoe: event.shoe = number(row, field, 1, largest_number); break;
    case Field::refill: event.refill = flag(row, field); break;
    case Field::stake: event.stake = Money{number(row, field, 0, largest_amount)}; break;
    case Field::at: event.at = parsed(row, field, parse_time); break;
    case Field::outcome: event.outcome = parsed(row, field, from_name<Outcome>); break;
    case Field::reason: event.reason = parsed(row, field, from_name<Reason>); break;
    case Field::net: event.net = Money{number(row, field, -largest_amount, largest_amount)}; break;
    case Field::box: event.box = static_cast<BoxNumber>(number(row, field, 1, most_boxes)); break;
    case Field::stakes: event.stakes = amounts_by_box(row, field); break;
    case Field::client_seed: event.client_seed = parsed(row, field, as_client_seed); break;
    case Field::secret: event.secret = parsed(row, field, from_hex<HouseSecret>); break;
    }
}

}  // namespace

std::string list_text(std::span<const Money> amounts) {
    std::string text = "[";
    for (const Money amount : amounts) text += fmt::format("{}{}", text.size() > 1 ? "," : "", amount.hundredths);
    return text + "]";
}

void read_fields(const Row& row, Format format, Event& event) {
    for (const Field field : {Field::seq, Field::round, Field::kind}) read_field(row, field, event);
    unsigned present = 0;
    for (auto index = static_cast<std::size_t>(Field::seat); index < field_count; ++index) {
        present |= row.values[index].type == Value::Type::absent ? 0U : 1U << index;
    }
    Shape shape = shape_of(event.kind);
    if (format >= Format::three && may_start_move(event.kind))
        shape.optional |= set_of(Field::client_seed, Field::secret);
    if (shape.since > format) refuse(row, Field::kind);
    const unsigned known = (1U << fields_of(format).size()) - 1;
    if (const unsigned misplaced = present & ~((shape.required | shape.optional) & known); misplaced != 0) {
        throw Damage(fmt::format("'{}' does not belong in {}", name(static_cast<Field>(std::countr_zero(misplaced))),
                                 name(event.kind)));
    }
    const bool may_lack_card = format >= fair_games_since && (present & set_of(Field::face_down)) != 0;
    const unsigned required = shape.required & known & ~(may_lack_card ? set_of(Field::card) : 0U);
    for (unsigned rest = present | required; rest != 0; rest &= rest - 1) {
        read_field(row, static_cast<Field>(std::countr_zero(rest)), event);
    }
    if (event.reason && since(*event.reason) > format) refuse(row, Field::reason);
}

}  // namespace blackjack
