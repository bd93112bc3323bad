#include <blackjack/game.hpp>
#include <blackjack/json.hpp>
#include <blackjack/table_api.hpp>

#include "engine/dealing/crypto.hpp"
#include "store/record/members.hpp"

namespace blackjack {
namespace {

Json table_json(const TableOffer& table) {
    return Json::object({{"name", table.name},
                         {"rules", rules_json(table.rules)},
                         {"bankroll", table.limits.bankroll},
                         {"min_bet", table.limits.min_bet},
                         {"max_bet", table.limits.max_bet}});
}

/// A later server may say more of a table. What a game is held to is its own start.
TableOffer read_table(JsonValue value) {
    if (!value.is_object()) throw Error("a table is not an object");
    Members members;
    for (const auto member : simdjson::dom::object(value)) {
        if (!member.value.is_null()) members.add(member.key, member.value);
    }
    TableOffer table{std::string(members.take_text("name")), read_rules(members.take_object("rules"), Format::three),
                     take_limits(members)};
    validate_table(table.setup(""));
    return table;
}

}  // namespace

const TableOffer& HouseOffer::table(std::string_view table_name) const {
    const auto found = std::ranges::find(tables, table_name, &TableOffer::name);
    if (found != tables.end()) return *found;
    std::vector<std::string_view> names;
    names.reserve(tables.size());
    for (const TableOffer& each : tables) names.emplace_back(each.name);
    throw Error(fmt::format("there is no table {}: choose {}", quote(table_name), printable(one_of(names))));
}

bool MoveRequest::is_recorded_as(const Event& event) const {
    return starts_move(event) && event.client_seed == client_seed && move_text(event) == move;
}

std::string json_text(const HouseOffer& offer) {
    return Json::object({{"house", hex_text(offer.house)}, {"tables", Json::list(offer.tables, table_json)}}).text();
}

std::string json_text(const GameRequest& request) {
    return Json::object(
               {{"table", request.table}, {"player", hex_text(request.player)}, {"label", unless_empty(request.label)}})
        .text();
}

std::string json_text(const MoveRequest& request) {
    return Json::object(
               {{"after", receipt_text(request.after)}, {"move", request.move}, {"client_seed", request.client_seed}})
        .text();
}

HouseOffer parse_house_offer(std::string_view text) {
    Members members(parse_object(text));
    HouseOffer offer;
    members.take_hex("house", offer.house.bytes, HexCase::lower);
    for (const JsonValue table : simdjson::dom::array(members.take("tables", Members::Type::ARRAY)))
        offer.tables.push_back(read_table(table));
    if (offer.tables.empty()) throw Error("it has no tables");
    return offer;
}

GameRequest parse_game_request(std::string_view text) {
    Members members(parse_object(text));
    GameRequest request{.table = std::string(members.take_text("table"))};
    members.take_hex("player", request.player.bytes, HexCase::lower);
    request.label = take_label(members);
    members.require_nothing_left();
    if (has_small_order(request.player)) throw Error(message(Fault{Fault::Code::weak_player_key}));
    validate_table(TableOffer{}.setup(request.label));
    return request;
}

MoveRequest parse_move_request(std::string_view text) {
    Members members(parse_object(text));
    const std::string_view after = members.take_text("after");
    MoveRequest request{parse_receipt(after), std::string(members.take_text("move"))};
    Signature signature;
    members.take_hex("client_seed", signature.bytes, HexCase::lower);
    request.client_seed = hex_text(signature);
    members.require_nothing_left();
    if (after != receipt_text(request.after)) throw Error("'after' is not SEQ:SEAL in lower case, with no signature");
    if (!parse_move(request.move, "", {}))
        throw Error(quote(request.move) +
                    " is not a move: give a choice such as 'hit', or a bet in hundredths such as 'bet 500'");
    return request;
}

}  // namespace blackjack
