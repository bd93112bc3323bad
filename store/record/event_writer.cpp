#include "store/record/event_json.hpp"
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include "blackjack/player_view.hpp"
#include "engine/dealing/shuffle.hpp"
#include "store/record/fields.hpp"
#include <blackjack/json.hpp>
#include "store/record/seal.hpp"
#include <charconv>
#include <stdexcept>
#include <blackjack/game.hpp>
#include <algorithm>
#include <deque>
#include "blackjack/error.hpp"
#include <blackjack/text.hpp>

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

Json setup_json(const Setup& setup) {
    Json object = setup.house ? Json{{"house", hex_text(setup.house->key)},
                                     {"salt", hex_text(setup.house->salt)},
                                     {"commitment", hex_text(setup.house->commitment)}}
                              : Json{{"seed", setup.seed}};
    for (const Card card : setup.stacked) object["stacked"].push_back(name(card));
    object["format"] = number(format_of(setup));
    object["shuffle"] = shuffle_name;
    object["rules"] = sorted(rules_json(setup.rules, format_of(setup)));
    object["started_by"] = name(setup.started_by);
    if (setup.origin) object["origin"] = {{"receipt", setup.origin->receipt}, {"round", setup.origin->round}};
    return object;
}

Json game_start_json(const Record& record) {
    Json object;
    FieldTexts texts;
    for_each_field(record.event, texts, [&](const FieldDefinition& field, const Value& value) {
        object[std::string(field.name)] = value.type == Value::Type::text ? Json(value.text) : Json(value.number);
    });
    object.update(setup_json(*record.event.setup));
    if (record.seal) object["seal"] = seal_text(*record.seal);
    if (record.signature) object["signature"] = hex_text(*record.signature);
    return object;
}

/// A log has millions of these, so they are written as a stream and never built as objects. Valid until the next call.
std::string_view plain_line(const Record& record) {
    thread_local rapidjson::StringBuffer line;
    thread_local rapidjson::Writer<rapidjson::StringBuffer> writer;
    line.Clear();
    writer.Reset(line);
    const auto write_text = [&](std::string_view text) {
        writer.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    };
    const auto write_raw = [&](std::string_view json, rapidjson::Type type) {
        writer.RawValue(json.data(), json.size(), type);
    };

    writer.StartObject();
    FieldTexts texts;
    for_each_field<fields_as_people_read_them>(record.event, texts,
                                               [&](const FieldDefinition& field, const Value& value) {
                                                   write_text(field.name);
                                                   if (field.is_users_text) {
                                                       write_raw(json_line(value.text), rapidjson::kStringType);
                                                   } else if (field.type == Value::Type::text) {
                                                       write_text(value.text);
                                                   }
                                                   if (field.type == Value::Type::number) writer.Int64(value.number);
                                                   if (field.type == Value::Type::flag) writer.Bool(true);
                                                   if (field.type == Value::Type::list)
                                                       write_raw(value.text, rapidjson::kArrayType);
                                               });
    if (record.seal) {
        write_text("seal");
        write_text(seal_text(*record.seal));
    }
    if (record.signature) {
        write_text("signature");
        write_text(hex_text(*record.signature));
    }
    writer.EndObject();
    return {line.GetString(), line.GetSize()};
}

}  // namespace

std::string log_line(const Record& record) {
    std::string line;
    append_log_line(line, record);
    return line;
}

void append_log_line(std::string& text, const Record& record) {
    if (record.event.setup) {
        text += json_line(game_start_json(record));
    } else {
        text += plain_line(record);
    }
}

std::string player_line(const Record& record) {
    if (!record.event.setup)
        return log_line({.event = as_player_sees(record.event), .seal = record.seal, .signature = record.signature});
    Json object = game_start_json(record);
    object.erase("seed");
    if (object.contains("stacked")) object["stacked"] = true;
    return json_line(object);
}

std::string write_canonical(const Setup& setup) { return canonical_json(setup_json(setup)); }

std::string write_canonical(const Event& game_start) { return canonical_json(game_start_json({.event = game_start})); }

std::string write_canonical(const std::string& text) { return canonical_json(text); }

// But for game_start and a client seed, events hold only numbers and short words of our own, which need no escapes.
// Whoever records or reads a game writes each of them out once, so they go through this writer and not through a JSON
// library.

namespace {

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

}  // namespace

void append_canonical_line(std::string& text, const Event& event) {
    if (event.setup) {
        text.append(canonical_game_start(event)).push_back('\n');
        return;
    }

    constexpr std::size_t room_for_a_field = 40;
    constexpr std::size_t room_for_escapes = longest_client_seed * std::string_view(R"(\u0000)").size();
    constexpr std::size_t room = field_count * room_for_a_field + room_for_escapes;
    std::array<char, room> line;  // NOLINT(*-member-init): only what is written is read
    LineWriter writer(line);
    FieldTexts texts;
    for_each_field<fields_by_name>(event, texts, [&](const FieldDefinition& field, const Value& value) {
        writer.put(",\"");
        writer.put(field.name);
        writer.put("\":");
        if (field.type == Value::Type::number) writer.put(value.number);
        if (field.type == Value::Type::flag) writer.put("true");
        if (field.type == Value::Type::list) writer.put(value.text);
        if (field.is_users_text) {
            writer.put(write_canonical(std::string(value.text)));
        } else if (field.type == Value::Type::text) {
            writer.put("\"");
            writer.put(value.text);
            writer.put("\"");
        }
    });
    writer.put("}\n");
    line.front() = '{';  // in place of the first comma
    text.append(line.data(), static_cast<std::size_t>(writer.end_of_text() - line.data()));
}

// One start costs the JSON library as much as ten rounds cost to read, and a file's thousands of games mostly differ
// only in seed and time. So the text around those two is remembered. A fair game's signatures cost more than its start,
// which is written out each time.

namespace {

struct AroundTheSeed {
    /// From the text for an empty seed.
    explicit AroundTheSeed(const std::string& text) {
        constexpr std::string_view key = R"("seed":)";
        const std::size_t value = text.find(key) + key.size();
        before = text.substr(0, value);
        after = text.substr(value + write_canonical(std::string()).size());
    }

    std::string with(const std::string& seed) const { return before + write_canonical(seed) + after; }

    /// Only a seed that needs no escapes.
    std::optional<std::string_view> seed_in(std::string_view text) const {
        if (text.size() < before.size() + after.size() + 2 || !text.starts_with(before) || !text.ends_with(after))
            return std::nullopt;
        const std::string_view quoted = text.substr(before.size(), text.size() - before.size() - after.size());
        const std::string_view seed = quoted.substr(1, quoted.size() - 2);
        const auto needs_escape = [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; };
        if (quoted.front() != '"' || quoted.back() != '"' || std::ranges::any_of(seed, needs_escape))
            return std::nullopt;
        return seed;
    }

    std::string before;
    std::string after;
};

struct KnownSetup {
    Setup without_seed;
    AroundTheSeed setup_text;
    AroundTheSeed game_start_text;  ///< As event 1, at the start of 1970.
    bool has_been_parsed = false;
};

std::deque<KnownSetup>& known_setups() {
    thread_local std::deque<KnownSetup> recent;
    return recent;
}

KnownSetup& known(Setup setup) {
    constexpr std::size_t most_kept = 16;
    setup.seed.clear();
    auto& recent = known_setups();
    if (const auto found = std::ranges::find(recent, setup, &KnownSetup::without_seed); found != recent.end())
        return *found;
    if (recent.size() == most_kept) recent.pop_back();
    const Event start{.seq = 1, .at = Timestamp{}, .setup = std::make_shared<const Setup>(setup)};
    recent.push_front({setup, AroundTheSeed(write_canonical(setup)), AroundTheSeed(write_canonical(start))});
    return recent.front();
}

}  // namespace

std::string canonical_setup(const Setup& setup) {
    return setup.house ? write_canonical(setup) : known(setup).setup_text.with(setup.seed);
}

std::string canonical_game_start(const Event& event) {
    if (event.setup->house || event != Event{.seq = 1, .at = event.at.value_or(Timestamp{}), .setup = event.setup})
        return write_canonical(event);
    static const std::string placeholder = time_text(Timestamp{});
    std::string text = known(*event.setup).game_start_text.with(event.setup->seed);
    return text.replace(text.find(placeholder), placeholder.size(), time_text(*event.at));
}

std::shared_ptr<const Setup> parse_canonical_setup(std::string_view text) {
    for (const KnownSetup& each : known_setups()) {
        const auto seed = each.has_been_parsed ? each.setup_text.seed_in(text) : std::nullopt;
        if (!seed || !is_valid_seed(*seed)) continue;
        auto setup = std::make_shared<Setup>(each.without_seed);
        setup->seed = *seed;
        return setup;
    }
    auto setup = parse_setup(text);
    if (canonical_setup(*setup) != text) throw Damage("'setup' is not in canonical form");
    if (!setup->house) known(*setup).has_been_parsed = true;
    return setup;
}

}  // namespace blackjack
