#include <charconv>

#include <blackjack/json.hpp>
#include <blackjack/player_view.hpp>

#include "engine/dealing/shuffle.hpp"
#include "store/record/event_json.hpp"
#include "store/record/fields.hpp"

namespace blackjack {
namespace {

constexpr auto fields_as_people_read_them = [] {
    using enum Field;
    constexpr std::array<Field, field_count> order{seq,  round,     kind,   seat,   box,         hand,
                                                   card, face_down, shoe,   refill, stake,       stakes,
                                                   at,   outcome,   reason, net,    client_seed, secret};
    auto fields = all_fields;
    std::ranges::sort(
        fields, {}, [&](const FieldDefinition& each) { return std::ranges::find(order, each.field) - order.begin(); });
    return fields;
}();

constexpr auto fields_by_name = [] {
    auto fields = all_fields;
    std::ranges::sort(fields, {}, &FieldDefinition::name);
    return fields;
}();

class LineWriter {
public:
    explicit LineWriter(std::span<char> room) : next_(room.data()), end_(room.data() + room.size()) {}

    [[gnu::always_inline]] void put(std::string_view text) {
        if (std::ssize(text) > end_ - next_) overflow();
        next_ = std::ranges::copy(text, next_).out;
    }

    [[gnu::always_inline]] void put(std::int64_t number) {
        const auto [stop, error] = std::to_chars(next_, end_, number);
        if (error != std::errc{}) overflow();
        next_ = stop;
    }

    char* end_of_text() const { return next_; }

private:
    [[noreturn]] static void overflow() { throw std::length_error("an event is too long to seal"); }

    char* next_;
    char* end_;
};

/// All of an event's object but its setup, its seal and the closing brace. Whoever records or reads a game writes each
/// event out, so no `Json` is built: but for a client seed, there are only numbers and short words of our own.
template <const auto& Order>
void append_fields(std::string& text, const Event& event, Escapes escapes) {
    constexpr std::size_t room_for_a_field = 40;
    constexpr std::size_t room_for_escapes = longest_client_seed * std::string_view(R"(\u0000)").size();
    constexpr std::size_t longest = field_count * room_for_a_field + room_for_escapes;
    std::array<char, longest> line;  // NOLINT(*-member-init): it is filled first
    LineWriter writer(line);
    FieldTexts texts;
    for_each_field<Order>(event, texts, [&](const FieldDefinition& field, const Value& value) {
        writer.put(",\"");
        writer.put(field.name);
        writer.put("\":");
        if (field.type == Value::Type::number) writer.put(value.number);
        if (field.type == Value::Type::flag) writer.put("true");
        if (field.type == Value::Type::list) writer.put(value.text);
        if (field.is_users_text) {
            writer.put(Json(value.text, escapes).text());
        } else if (field.type == Value::Type::text) {
            writer.put("\"");
            writer.put(value.text);
            writer.put("\"");
        }
    });
    line.front() = '{';  // in place of the first comma
    text.append(line.data(), static_cast<std::size_t>(writer.end_of_text() - line.data()));
}

using Members = std::vector<Json::Member>;

Json object_of(const Members& members) {
    Json object = Json::object();
    for (const Json::Member& member : members) object.add({member});
    return object;
}

Json sorted_object(Members members) {
    std::ranges::sort(members, {}, &Json::Member::first);
    return object_of(members);
}

Members members_of(const Setup& setup, Escapes escapes, bool with_secrets = true) {
    const Format format = format_of(setup);
    Members rules;
    for (const RuleValue& rule : rule_values(setup.rules, format)) rules.emplace_back(rule.key, rule_json(rule));
    const auto& house = setup.house;
    const auto& origin = setup.origin;
    return {{"house", house ? hex_text(house->key) : Json()},
            {"salt", house ? hex_text(house->salt) : Json()},
            {"commitment", house ? hex_text(house->commitment) : Json()},
            {"player", setup.player ? hex_text(*setup.player) : Json()},
            {"seed", only_if(!house && with_secrets, Json(setup.seed, escapes))},
            {"stacked", only_if(!setup.stacked.empty(), with_secrets ? Json::list(setup.stacked) : true)},
            {"format", number(format)},
            {"shuffle", shuffle_name(setup)},
            {"rules", sorted_object(std::move(rules))},
            {"started_by", setup.started_by},
            {"bankroll", setup.limits.bankroll},
            {"min_bet", setup.limits.min_bet},
            {"max_bet", setup.limits.max_bet},
            {"own_box", setup.own_box},
            {"label", only_if(!setup.label.empty(), Json(setup.label, escapes))},
            {"origin", origin ? Json::object({{"receipt", origin->receipt}, {"round", origin->round}}) : Json()}};
}

std::string line_of(const Record& record, bool with_secrets) {
    std::string line;
    append_fields<fields_as_people_read_them>(line, record.event, Escapes::for_terminals);
    line += '}';
    if (!record.event.setup && !record.seal && !record.signature) return line;
    Json object = Json::raw(std::move(line));
    if (record.event.setup)
        object.merge(object_of(members_of(*record.event.setup, Escapes::for_terminals, with_secrets)));
    if (record.seal) object.add({{"seal", hex_text(*record.seal)}});
    if (record.signature) object.add({{"signature", hex_text(*record.signature)}});
    return object.text();
}

}  // namespace

std::string log_line(const Record& record) { return line_of(record, true); }

std::string player_line(const Record& record) {
    if (record.event.setup) return line_of(record, false);
    return log_line({.event = as_player_sees(record.event), .seal = record.seal, .signature = record.signature});
}

std::string canonical_setup(const Setup& setup) { return sorted_object(members_of(setup, Escapes::fewest)).text(); }

void append_canonical_line(std::string& text, const Event& event) {
    if (!event.setup) {
        append_fields<fields_by_name>(text, event, Escapes::fewest);
        text += "}\n";
        return;
    }
    Members members = members_of(*event.setup, Escapes::fewest);
    members.insert(members.end(), {{"seq", event.seq}, {"round", event.round}, {"kind", event.kind}, {"at", event.at}});
    text.append(sorted_object(std::move(members)).text()).push_back('\n');
}

}  // namespace blackjack
