#include <blackjack/conform_lines.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/json.hpp>

namespace blackjack {
namespace {

constexpr int deepest_nesting = 8;

Json with_spares(const TestCase& test, std::optional<Seat> seat) {
    std::vector<Card> cards = test.cards(seat);
    cards.insert(cards.end(), test.spares.begin(), test.spares.end());
    return names_of(cards);
}

Json expected_json(const TestCase& test) {
    Json expected{{"net", test.table.net().hundredths},
                  {"player", Json::array()},
                  {"dealer", names_of(test.table.dealer)},
                  {"legal", Json::array()}};
    for (const PlayerHand& hand : test.table.hands) expected["player"].push_back(names_of(hand.cards));
    for (const ActionSet legal : test.legal) expected["legal"].push_back(names_of(to_list(legal)));
    return expected;
}

using Likeness = bool (*)(const Json& ours, const Json& theirs);

template <Likeness Same>
bool same_list(const Json& ours, const Json& theirs) {
    return theirs.is_array() && std::ranges::equal(ours, theirs, Same);
}

/// A program may write "10h" for our "TH", or know no suits.
bool same_card(const Json& ours, const Json& theirs) {
    try {
        const auto cards = parse_cards(theirs.is_string() ? theirs.get<std::string>() : "");
        return cards.size() == 1 && cards[0].matches(*card_from_name(ours.get<std::string>()));
    } catch (const Error&) {
        return false;
    }
}

bool same_actions(const Json& ours, const Json& theirs) {
    const auto as_set = [](const Json& names) -> std::optional<ActionSet> {
        ActionSet actions;
        for (const Json& each : names) {
            const auto action = each.is_string() ? parse_action(each.get<std::string>()) : std::nullopt;
            if (!action) return std::nullopt;
            actions.add(*action);
        }
        return actions;
    };
    return theirs.is_array() && as_set(ours) == as_set(theirs);
}

/// A program that counts in fractions of a chip may be out by a rounding error.
bool same_net(const Json& ours, const Json& theirs) {
    return theirs.is_number() && std::abs(ours.get<double>() - theirs.get<double>()) < 1e-3;
}

std::string shown(const Json& value) {
    constexpr std::size_t longest = 300;
    const std::string text = value.is_string() ? value.get<std::string>() : json_line(value);
    return printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

}  // namespace

std::string case_line(std::int64_t id, const TestCase& test, Expected expected) {
    Json line{{"id", id},
              {"rules", rules_json(test.rules, newest_format)},
              {"stake", test.table.stake.hundredths},
              {"cards", with_spares(test, std::nullopt)},
              {"player_cards", with_spares(test, Seat::player)},
              {"dealer_cards", with_spares(test, Seat::dealer)},
              {"actions", names_of(test.actions())}};
    if (expected == Expected::given) line["expected"] = expected_json(test);
    return json_line(line);
}

std::vector<Mismatch> mismatches_in(std::string_view answer, std::int64_t id, const TestCase& test) {
    const Json theirs = Json::parse(
        answer, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) { return depth <= deepest_nesting; },
        false);
    if (!theirs.is_object())
        throw Error(fmt::format(
            "the answer {} is not a JSON object: anything else that the program prints must go to standard error",
            quote(answer)));
    if (theirs.contains("id") && theirs["id"] != id)
        throw Error(fmt::format("the answer is to case {}: each case takes one line in answer", shown(theirs["id"])));

    const Json ours = expected_json(test);
    const auto given = [&](const char* part) { return theirs.contains(part) && !theirs[part].is_null(); };
    if (given("error")) return {{"error", "a net of " + shown(ours["net"]), shown(theirs["error"])}};
    if (!given("net")) return {{"net", shown(ours["net"]), "(none given)"}};
    std::vector<Mismatch> mismatches;
    for (const auto& [part, is_same] :
         std::initializer_list<std::pair<const char*, Likeness>>{{"net", same_net},
                                                                 {"player", same_list<same_list<same_card>>},
                                                                 {"dealer", same_list<same_card>},
                                                                 {"legal", same_list<same_actions>}}) {
        if (given(part) && !is_same(ours[part], theirs[part]))
            mismatches.push_back({part, shown(ours[part]),
                                  shown(theirs[part].is_string() ? Json(json_line(theirs[part])) : theirs[part])});
    }
    return mismatches;
}

}  // namespace blackjack
