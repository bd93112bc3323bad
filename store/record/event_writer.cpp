#include "store/record/event_json.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "blackjack/player_view.hpp"
#include "engine/dealing/shuffle.hpp"
#include "store/record/fields.hpp"
#include "store/format/formats.hpp"
#include <blackjack/json.hpp>
#include "store/record/seal.hpp"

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

}  // namespace blackjack
