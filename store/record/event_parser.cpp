#include "store/record/event_json.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "blackjack/error.hpp"
#include <blackjack/game.hpp>
#include <blackjack/rules.hpp>
#include "engine/dealing/shuffle.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>
#include "store/record/fields.hpp"
#include "store/record/seal.hpp"

namespace blackjack {
namespace {

using Json = nlohmann::json;

constexpr int deepest_nesting = 8;

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

/// JSON has one kind of number: 25.0 is 25, to our schemas and to the seals' canonical form.
void make_whole_if_it_is(Json& value) {
    if (!value.is_number_float()) return;
    const auto number = value.get<double>();
    if (number != std::trunc(number) || std::abs(number) > static_cast<double>(largest_number)) return;
    value = number < 0 ? Json(static_cast<std::int64_t>(number)) : Json(static_cast<std::uint64_t>(number));
}

/// A discarded value unless all of the text is JSON. The library would take a NUL for its end.
Json parse_whole(std::string_view text, const Json::parser_callback_t& watch = nullptr) {
    return Json::parse(text.find('\0') == std::string_view::npos ? text : "", watch, false);
}

Json parse_shallow(std::string_view text) {
    return parse_whole(
        text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) { return depth <= deepest_nesting; });
}

/// Keys come out in lower case.
Json parse_object(std::string_view text) {
    std::size_t keys = 0;
    const auto watch = [&](int depth, Json::parse_event_t event, Json& parsed) {
        if (depth > deepest_nesting) throw Damage("its JSON is nested too deeply");
        if (event == Json::parse_event_t::key) ++keys;
        if (event == Json::parse_event_t::value) make_whole_if_it_is(parsed);
        if (event != Json::parse_event_t::object_end) return true;
        const auto& members = parsed.get_ref<Json::object_t&>();
        if (std::ranges::any_of(members,
                                [](const auto& member) { return std::ranges::any_of(member.first, is_capital); })) {
            Json lowered;
            for (const auto& [key, value] : members) lowered[lower_case(key)] = value;
            parsed = std::move(lowered);
        }
        keys -= parsed.size();
        return true;
    };
    Json object = parse_whole(text, watch);
    if (!object.is_object()) throw Damage("it is not a whole JSON object");
    if (keys != 0) throw Damage("a key stands twice");  // readers disagree on which one counts
    return object;
}

/// Removes the member, so that whatever is left at the end is unknown.
Json take(Json& object, const std::string& key, bool (Json::*has_type)() const noexcept) {
    const auto member = object.find(key);
    if (member == object.end()) throw Damage(fmt::format("'{}' is missing", key));
    if (!((*member).*has_type)()) throw Damage(fmt::format("'{}' holds the wrong type of value", key));
    Json value = std::move(*member);
    object.erase(member);
    return value;
}

std::string take_text(Json& object, const std::string& key) {
    return take(object, key, &Json::is_string).get<std::string>();
}

void require_nothing_left(const Json& object) {
    if (!object.empty()) throw Damage(fmt::format("unknown field {}", quote(object.begin().key())));
}

/// "as" and "10♥" as they are stored; anything else unchanged.
std::string tidy_card(const std::string& text) {
    if (card_from_name(text)) return text;
    try {
        const auto cards = parse_cards(text);
        return cards.size() == 1 && cards[0].suit ? with_letters({cards[0].rank, *cards[0].suit}) : text;
    } catch (const Error&) {
        return text;
    }
}

Rules take_rules(Json object, Format format) {
    Rules rules;
    for (const RuleValue& rule : rule_values(rules, format)) {
        const std::string key(rule.key);
        const auto has_type = rule.type == RuleType::flag ? &Json::is_boolean : &Json::is_number_integer;
        set_rule(rules, key, rule.type == RuleType::word ? take_text(object, key) : take(object, key, has_type).dump());
    }
    require_nothing_left(object);
    return rules;
}

std::vector<Card> read_stacked(const Json& list) {
    if (list.empty()) throw Damage("'stacked' is empty");
    std::vector<Card> cards;
    for (const Json& item : list) {
        const auto card = item.is_string() ? card_from_name(tidy_card(item.get<std::string>())) : std::nullopt;
        if (!card) throw Damage(fmt::format("'stacked' cannot hold {}", quote(item.dump())));
        cards.push_back(*card);
    }
    return cards;
}

Origin take_origin(Json object) {
    const auto round = take(object, "round", &Json::is_number_unsigned).get<std::uint64_t>();
    if (round < 1 || round > largest_number) throw Damage(fmt::format("the origin's round cannot be {}", round));
    const Receipt receipt = parse_receipt(take_text(object, "receipt"));
    if (receipt.signature) throw Damage("the origin's receipt cannot have a signature");
    require_nothing_left(object);
    return {static_cast<RoundNumber>(round), receipt_text(receipt)};
}

template <typename Bytes>
Bytes take_hex(Json& object, const std::string& key) {
    const auto value = from_hex<Bytes>(lower_case(take_text(object, key)));
    if (!value) throw Damage(fmt::format("'{}' is not {} hex digits", key, 2 * Bytes{}.bytes.size()));
    return *value;
}

House take_house(Json& object) {
    return {take_hex<PublicKey>(object, "house"), take_hex<Salt>(object, "salt"),
            take_hex<ShoeSecret>(object, "commitment")};
}

void refuse_newer_game(const Json& object) {
    const auto format = object.find("format");
    if (format != object.end() && format->is_number_integer()) refuse_if_newer(format->get<std::int64_t>());
}

std::shared_ptr<const Setup> take_setup(Json& object) {
    try {
        const auto format = take(object, "format", &Json::is_number_integer).get<Format>();
        if (format < Format::one) throw Damage(fmt::format("'format' cannot be {}", number(format)));
        if (const std::string shuffle = take_text(object, "shuffle"); lower_case(shuffle) != shuffle_name) {
            throw Damage("unknown shuffle " + quote(shuffle));
        }
        Setup setup;
        if (format >= fair_games_since && object.contains("house")) {
            setup.house = take_house(object);
        } else {
            setup.seed = take_text(object, "seed");
        }
        setup.rules = take_rules(take(object, "rules", &Json::is_object), format);
        const std::string starter = take_text(object, "started_by");
        const auto started_by = from_name<StartedBy>(lower_case(starter));
        if (!started_by) throw Damage("'started_by' cannot be " + quote(starter));
        setup.started_by = *started_by;
        if (object.contains("stacked")) setup.stacked = read_stacked(take(object, "stacked", &Json::is_array));
        if (object.contains("origin")) setup.origin = take_origin(take(object, "origin", &Json::is_object));
        validate(setup);
        if (format_of(setup) != format) throw Damage("'format' is higher than the game needs");
        return std::make_shared<const Setup>(std::move(setup));
    } catch (const Error& error) {
        throw Damage(error.what());  // a setup that no game could have started from is damage, not bad input
    }
}

std::string tidy_text(const FieldDefinition& definition, const std::string& text) {
    const Field field = definition.field;
    if (definition.is_users_text) return text;
    if (field == Field::card) return tidy_card(text);
    if (field == Field::at) return upper_case(text);
    if (const auto outcome = field == Field::outcome ? parse_outcome(text) : std::nullopt)
        return std::string(name(*outcome));
    return lower_case(text);
}

void take_fields(Json& object, Format format, SealsAndTimes times, Event& event) {
    Row row;
    std::array<std::string, field_count> texts;
    for (auto member = object.begin(); member != object.end();) {
        const auto* const definition = std::ranges::find(all_fields, member.key(), &FieldDefinition::name);
        if (definition == all_fields.end()) {
            ++member;
            continue;
        }
        const Field field = definition->field;
        Value& value = row[field] = {Value::Type::other};
        if (member->is_string()) {
            value = {Value::Type::text, 0,
                     texts[static_cast<std::size_t>(field)] = tidy_text(*definition, member->get_ref<std::string&>())};
        } else if (member->is_number_integer() && !(member->is_number_unsigned() && member->get<std::int64_t>() < 0)) {
            value = {Value::Type::number, member->get<std::int64_t>()};
        } else if (member->is_array()) {
            value = {Value::Type::list, 0, texts[static_cast<std::size_t>(field)] = member->dump()};
        } else if (member->is_boolean() && member->get<bool>()) {
            value = {Value::Type::flag};
        }
        member = object.erase(member);
    }
    const bool has_time =
        row[Field::kind].text == name(Kind::game_start) || row[Field::kind].text == name(Kind::round_start);
    if (times == SealsAndTimes::ignore && has_time && !parse_time(row[Field::at].text)) {
        row[Field::at] = {Value::Type::text, 0, "1970-01-01T00:00:00Z"};
    }
    read_fields(row, format, event);
}

}  // namespace

void read_log_line(std::string_view line, Format format, SealsAndTimes seals_and_times, Record& record) {
    record = {};
    if (!read_plain_line(line, format, seals_and_times, record)) record = parse_log_line(line, format, seals_and_times);
}

Record parse_log_line(std::string_view line, Format format, SealsAndTimes seals_and_times) {
    Record record;
    try {
        Json object = parse_object(line);
        refuse_newer_game(object);
        if (seals_and_times == SealsAndTimes::ignore) object.erase("seal");
        take_fields(object, format, seals_and_times, record.event);
        if (object.contains("seal")) {
            record.seal = parse_seal(take_text(object, "seal"));
            if (!record.seal) throw Damage("'seal' is not 64 hex digits");
        }
        if (record.event.kind == Kind::game_start) record.event.setup = take_setup(object);
        if ((record.event.setup ? format_of(*record.event.setup) : format) >= fair_games_since) {
            if (seals_and_times == SealsAndTimes::ignore) object.erase("signature");
            if (object.contains("signature")) record.signature = take_hex<Signature>(object, "signature");
        }
        require_nothing_left(object);
    } catch (const Damage& damage) {
        record.unreadable = damage.what();
    }
    return record;
}

std::optional<std::string> json_string(std::string_view line, std::string_view key) {
    const Json object = parse_shallow(line);
    const auto member = object.find(std::string(key));
    return member != object.end() && member->is_string() ? std::optional(member->get<std::string>()) : std::nullopt;
}

std::optional<std::string> json_member(std::string_view line, std::string_view key) {
    Json object = parse_shallow(line);
    const auto member = object.find(std::string(key));
    if (member == object.end()) return std::nullopt;
    if (member->is_string()) return member->get<std::string>();
    for (Json& number : *member) make_whole_if_it_is(number);  // a number alone is a range of one
    if (member->is_number_integer() || member->is_array()) return member->dump();
    return std::nullopt;
}

std::shared_ptr<const Setup> parse_setup(std::string_view json) {
    Json object = parse_object(json);
    refuse_newer_game(object);
    auto setup = take_setup(object);
    require_nothing_left(object);
    return setup;
}

}  // namespace blackjack
