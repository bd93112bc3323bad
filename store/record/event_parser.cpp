#include <forward_list>

#include <blackjack/game.hpp>
#include <blackjack/notation.hpp>

#include "engine/dealing/shuffle.hpp"
#include "store/record/event_json.hpp"
#include "store/record/fields.hpp"
#include "store/record/members.hpp"

namespace blackjack {
namespace {

using simdjson::dom::element_type;

/// "as" and "10♥" as they are stored; anything else unchanged.
std::string tidy_card(std::string_view text) {
    if (card_from_name(text)) return std::string(text);
    try {
        const auto cards = parse_cards(text);
        return cards.size() == 1 && cards[0].suit ? with_letters({cards[0].rank, *cards[0].suit}) : std::string(text);
    } catch (const Error&) {
        return std::string(text);
    }
}

std::vector<Card> read_stacked(simdjson::dom::array list) {
    std::vector<Card> cards;
    for (const JsonValue item : list) {
        const auto card = card_from_name(tidy_card(string_in(item).value_or("")));
        if (!card) throw Damage(fmt::format("'stacked' cannot hold {}", quote(text_of(item))));
        cards.push_back(*card);
    }
    if (cards.empty()) throw Damage("'stacked' is empty");
    return cards;
}

Origin read_origin(Members members) {
    const RoundNumber round = members.take_whole("round");
    if (round < 1 || round > largest_number) throw Damage(fmt::format("the origin's round cannot be {}", round));
    const Receipt receipt = parse_receipt(members.take_text("receipt"));
    if (receipt.signature) throw Damage("the origin's receipt cannot have a signature");
    members.require_nothing_left();
    return {round, receipt_text(receipt)};
}

HexCase hex_case_in(Format format, bool is_fair) {
    return is_fair && format >= Format::three ? HexCase::lower : HexCase::any;
}

House take_house(Members& members, Format format) {
    House house{.dealt = format >= Format::three ? Dealt::by_move : Dealt::by_shoe};
    members.take_hex("house", house.key.bytes, hex_case_in(format, true));
    members.take_hex("salt", house.salt.bytes, hex_case_in(format, true));
    members.take_hex("commitment", house.commitment.bytes, hex_case_in(format, true));
    return house;
}

void take_what_format_3_adds(Members& members, Setup& setup) {
    if (members.has("player")) members.take_hex("player", setup.player.emplace().bytes, HexCase::lower);
    setup.limits = take_limits(members);
    if (members.has("own_box")) {
        const std::int64_t box = members.take_whole("own_box");
        if (box < 1 || box > most_boxes) throw Damage(fmt::format("'own_box' cannot be {}", box));
        setup.own_box = static_cast<BoxNumber>(box);
    }
    setup.label = take_label(members);
}

std::shared_ptr<const Setup> take_setup(Members& members) try {
    const Format format{members.take_whole("format")};
    if (format < Format::one) throw Damage(fmt::format("'format' cannot be {}", number(format)));
    const std::string_view shuffle = members.take_text("shuffle");
    Setup setup;
    if (format >= fair_games_since && members.has("house")) setup.house = take_house(members, format);
    if (lower_case(shuffle) != shuffle_name(setup))
        throw Damage(fmt::format("unknown shuffle {}: this kind of game has {}", quote(shuffle), shuffle_name(setup)));
    if (!setup.house) setup.seed = members.take_text("seed");
    if (format >= Format::three) take_what_format_3_adds(members, setup);
    setup.rules = read_rules(members.take_object("rules"), format);
    const std::string_view starter = members.take_text("started_by");
    const auto started_by = from_name<StartedBy>(lower_case(starter));
    if (!started_by) throw Damage("'started_by' cannot be " + quote(starter));
    setup.started_by = *started_by;
    if (members.has("stacked")) setup.stacked = read_stacked(members.take("stacked", element_type::ARRAY));
    if (members.has("origin")) setup.origin = read_origin(members.take_object("origin"));
    validate(setup);
    if (format_of(setup) != format)
        throw Damage(fmt::format("'format' is {} than the game needs", format > format_of(setup) ? "higher" : "lower"));
    return std::make_shared<const Setup>(std::move(setup));
} catch (const Error& error) {
    throw Damage(error.what());  // a setup that no game could have started from is damage, not bad input
}

const FieldDefinition* field_named(std::string_view key) {
#pragma GCC unroll 32  // each name's length is then known to the compiler
    for (const FieldDefinition& definition : all_fields) {
        if (key == definition.name) return &definition;
    }
    return nullptr;
}

/// Text that has to be made goes into `room`.
Value value_for(const FieldDefinition& definition, JsonValue given, Format format,
                std::forward_list<std::string>& room) {
    if (const auto text = string_in(given)) {
        const auto tidied = [&](std::string tidy) {
            return Value{Value::Type::text, 0, room.emplace_front(std::move(tidy))};
        };
        const Field field = definition.field;
        if (field == Field::card && !card_from_name(*text)) return tidied(tidy_card(*text));
        if (field == Field::at && !parse_time(*text)) return tidied(upper_case(*text));
        if (const auto outcome = field == Field::outcome ? parse_outcome(*text) : std::nullopt)
            return {Value::Type::text, 0, name(*outcome)};
        if (field == Field::secret && hex_case_in(format, true) == HexCase::lower) return {Value::Type::text, 0, *text};
        const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
        if (field != Field::card && field != Field::at && !definition.is_users_text &&
            std::ranges::any_of(*text, is_capital))
            return tidied(lower_case(*text));
        return {Value::Type::text, 0, *text};
    }
    if (const auto whole = whole_number(given)) return {Value::Type::number, *whole};
    if (given.is_array()) return {Value::Type::list, 0, room.emplace_front(text_of(given))};
    return {given.is_bool() && given.get_bool().value_unsafe() ? Value::Type::flag : Value::Type::other};
}

void read_record(std::string_view line, Format format, SealsAndTimes seals_and_times, Record& record) {
    Row row;
    std::forward_list<std::string> room;
    Members rest;
    for (const auto member : parse_object(line)) {
        const FieldDefinition* definition = field_named(member.key);
        if (definition == nullptr) definition = field_named(lower_case(member.key));
        if (definition == nullptr) {
            rest.add(member.key, member.value);
        } else if (std::exchange(row[definition->field], value_for(*definition, member.value, format, room)).type !=
                   Value::Type::absent) {
            refuse_twin_key();
        }
    }
    rest.refuse_newer_game();

    const bool ignores = seals_and_times == SealsAndTimes::ignore;
    const std::string_view kind = row[Field::kind].text;
    if (ignores && (kind == name(Kind::game_start) || kind == name(Kind::round_start)) &&
        !parse_time(row[Field::at].text))
        row[Field::at] = {Value::Type::text, 0, "1970-01-01T00:00:00Z"};
    read_fields(row, format, record.event);
    if (record.event.kind == Kind::game_start) record.event.setup = take_setup(rest);
    if (record.event.setup) format = format_of(*record.event.setup);
    const HexCase hex_case = hex_case_in(format, rest.has("signature"));
    if (rest.has("seal")) ignores ? rest.drop("seal") : rest.take_hex("seal", record.seal.emplace(), hex_case);
    if (rest.has("signature") && format >= fair_games_since)
        ignores ? rest.drop("signature") : rest.take_hex("signature", record.signature.emplace().bytes, hex_case);
    rest.require_nothing_left();
}

}  // namespace

Record parse_log_line(std::string_view line, Format format, SealsAndTimes seals_and_times) {
    Record record;
    try {
        read_record(line, format, seals_and_times, record);
    } catch (const Damage& damage) {
        record.unreadable = damage.what();
        record.seal.reset();
        record.signature.reset();
    }
    return record;
}

std::shared_ptr<const Setup> parse_canonical_setup(std::string_view text) {
    Members members(parse_object(text));
    members.refuse_newer_game();
    auto setup = take_setup(members);
    members.require_nothing_left();
    if (canonical_setup(*setup) != text) throw Damage("'setup' is not in canonical form");
    return setup;
}

}  // namespace blackjack
