#include <blackjack/conform_lines.hpp>
#include <blackjack/error.hpp>
#include <blackjack/json.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "store/system/json_reader.hpp"

namespace blackjack {
namespace {

Json with_spares(const TestCase& test, std::optional<Seat> seat) {
    std::vector<Card> cards = test.cards(seat);
    cards.insert(cards.end(), test.spares.begin(), test.spares.end());
    return Json::list(cards);
}

Json hands_json(const TestCase& test) {
    return Json::list(test.box().hands, [](const PlayerHand& hand) { return Json::list(hand.cards); });
}

Json legal_json(const TestCase& test) {
    return Json::list(test.legal, [](ActionSet legal) { return Json::list(to_list(legal)); });
}

template <typename Ours, typename Same>
bool same_list(const Ours& ours, JsonValue theirs, Same same) {
    if (!theirs.is_array()) return false;
    const simdjson::dom::array list(theirs);
    return list.size() == ours.size() && std::equal(ours.begin(), ours.end(), list.begin(), same);
}

/// A program may write "10h" for our "TH", or know no suits.
bool same_card(Card ours, JsonValue theirs) try {
    const auto cards = parse_cards(string_in(theirs).value_or(""));
    return cards.size() == 1 && cards[0].matches(ours);
} catch (const Error&) {
    return false;
}

bool same_hand(const PlayerHand& ours, JsonValue theirs) { return same_list(ours.cards, theirs, same_card); }

bool same_actions(ActionSet ours, JsonValue theirs) {
    if (!theirs.is_array()) return false;
    ActionSet actions;
    for (const JsonValue each : simdjson::dom::array(theirs)) {
        const auto action = parse_action(string_in(each).value_or(""));
        if (!action) return false;
        actions.add(*action);
    }
    return actions == ours;
}

/// A program that counts in fractions of a chip may be out by a rounding error.
bool same_net(Money ours, JsonValue theirs) {
    return theirs.is_number() &&
           std::abs(static_cast<double>(ours.hundredths) - theirs.get_double().value_unsafe()) < 1e-3;
}

std::string shown(std::string_view text) {
    constexpr std::size_t longest = 300;
    return printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string as_words(JsonValue value) { return shown(string_in(value).value_or(text_of(value))); }

std::map<std::string_view, JsonValue> members_of(std::string_view answer) try {
    std::map<std::string_view, JsonValue> members;
    for (const auto member : parse_object(answer)) members[member.key] = member.value;
    return members;
} catch (const Damage& damage) {
    if (answer.starts_with('{'))
        throw Error(fmt::format("the answer {} cannot be read: {}", quote(answer), damage.what()));
    throw Error("the answer " + quote(answer) +
                " is not a JSON object: anything else that the program prints must go to standard error");
}

}  // namespace

std::string case_line(std::int64_t id, const TestCase& test, Expected expected) {
    Json line = Json::object({{"id", id},
                              {"rules", rules_json(test.rules)},
                              {"stake", test.box().stake},
                              {"cards", with_spares(test, std::nullopt)},
                              {"player_cards", with_spares(test, Seat::player)},
                              {"dealer_cards", with_spares(test, Seat::dealer)},
                              {"actions", Json::list(test.actions())}});
    if (expected == Expected::left_out) return line.text();
    const Json answer = Json::object({{"net", test.table.net()},
                                      {"player", hands_json(test)},
                                      {"dealer", Json::list(test.table.dealer)},
                                      {"legal", legal_json(test)}});
    return line.add({{"expected", answer}}).text();
}

std::vector<Mismatch> mismatches_in(std::string_view answer, std::int64_t id, const TestCase& test) {
    auto theirs = members_of(answer);
    if (theirs.contains("id") && whole_number(theirs["id"]) != id)
        throw Error("the answer is to case " + as_words(theirs["id"]) + ": each case takes one line in answer");
    std::erase_if(theirs, [](const auto& member) { return member.second.is_null(); });
    const Json net = test.table.net();
    if (theirs.contains("error")) return {{Mismatch::Part::error, "a net of " + net.text(), as_words(theirs["error"])}};
    if (!theirs.contains("net")) return {{Mismatch::Part::net, net.text(), "(none given)"}};

    std::vector<Mismatch> mismatches;
    const auto compare = [&](Mismatch::Part part, const Json& ours, const auto& is_same) {
        const auto given = theirs.find(name(part));
        if (given != theirs.end() && !is_same(given->second))
            mismatches.push_back({part, shown(ours.text()), shown(text_of(given->second))});
    };
    compare(Mismatch::Part::net, net, [&](JsonValue given) { return same_net(test.table.net(), given); });
    compare(Mismatch::Part::player, hands_json(test),
            [&](JsonValue given) { return same_list(test.box().hands, given, same_hand); });
    compare(Mismatch::Part::dealer, Json::list(test.table.dealer),
            [&](JsonValue given) { return same_list(test.table.dealer, given, same_card); });
    compare(Mismatch::Part::legal, legal_json(test),
            [&](JsonValue given) { return same_list(test.legal, given, same_actions); });
    return mismatches;
}

}  // namespace blackjack
