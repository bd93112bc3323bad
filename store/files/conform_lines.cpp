#include <blackjack/conform_lines.hpp>
#include <blackjack/error.hpp>
#include <blackjack/json.hpp>
#include <blackjack/narration.hpp>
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
std::optional<Money> money_in(JsonValue value) {
    if (!value.is_number()) return std::nullopt;
    const double hundredths = value.get_double().value_unsafe();
    if (std::abs(hundredths) > static_cast<double>(largest_number) ||
        std::abs(hundredths - std::round(hundredths)) >= 1e-3)
        return std::nullopt;
    return Money{std::llround(hundredths)};
}

std::string shown(std::string_view text) {
    constexpr std::size_t longest = 300;
    return printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string as_words(JsonValue value) { return shown(string_in(value).value_or(text_of(value))); }

/// A list of cards or actions with spaces between them, and a list of such lists with bars.
std::string items_text(JsonValue value) {
    std::string text = replace_all(replace_all(text_of(value), "],[", " | "), ",", " ");
    std::erase_if(text, [](char letter) { return letter == '[' || letter == ']' || letter == '"'; });
    return text.empty() ? "nothing" : text;
}

std::string legal_difference(const TestCase& test, JsonValue theirs) {
    for (std::size_t index = 0; theirs.is_array() && index < test.legal.size(); ++index) {
        JsonValue own;
        if (theirs.at(index).get(own) == simdjson::SUCCESS && !same_actions(test.legal[index], own))
            return fmt::format("at choice {} your game allowed {}, and ours allows {}", index + 1,
                               replace_all(items_text(own), " ", ", "), choices_text(test.legal[index]));
    }
    return fmt::format("your game offered {}, and ours offers {}", items_text(theirs),
                       count_of(std::ssize(test.legal), "choice"));
}

std::string difference_text(Mismatch::Part part, const TestCase& test, JsonValue theirs) {
    using enum Mismatch::Part;
    if (part == legal) return legal_difference(test, theirs);
    if (part == player || part == dealer)
        return fmt::format("the {} had {} in your game, and has {} in ours",
                           part == player ? "player" : name(test.rules.opponent), items_text(theirs),
                           part == player ? hands_text(test.box()) : cards_text(test.table.dealer));
    const Money due = test.table.net();
    const auto money = money_in(theirs);
    if (!money) return fmt::format("your net is {}, which is no whole number of hundredths of a chip", text_of(theirs));
    return fmt::format("in your game the player {}, and in ours {}{}", net_text(*money, Tense::past),
                       net_text(due, Tense::present),
                       *money * one_chip.hundredths == due ? ": a hundred times as much, so check your unit" : "");
}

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

JudgedAnswer judge_answer(std::string_view line, std::int64_t id, const TestCase& test, Payouts payouts) {
    using enum Mismatch::Part;
    auto theirs = members_of(line);
    if (theirs.contains("id") && whole_number(theirs["id"]) != id)
        throw Error("the answer is to case " + as_words(theirs["id"]) + ": each case takes one line in answer");
    std::erase_if(theirs, [](const auto& member) { return member.second.is_null(); });
    const Money due = test.table.net();
    if (theirs.contains("error")) {
        const std::string why = as_words(theirs["error"]);
        return {{{error, "a net of " + Json(due).text(), why, "your game could not play it: " + why}}};
    }
    if (theirs.contains("skip") && text_of(theirs["skip"]) != "false") return {.skip = as_words(theirs["skip"])};
    if (!theirs.contains("net")) return {{{net, Json(due).text(), "(none given)", "your answer has no net"}}};

    const auto paid = money_in(theirs["net"]);
    JudgedAnswer answer{.is_rounded = paid && paid != due &&
                                      is_rounded_net(test.box(), in_chips(test.box().stake), in_chips(*paid))};
    const auto compare = [&](Mismatch::Part part, const Json& ours, const auto& is_same) {
        const auto given = theirs.find(name(part));
        if (given == theirs.end() || is_same(given->second)) return;
        answer.mismatches.push_back({part, shown(ours.text()), shown(text_of(given->second)),
                                     shown(difference_text(part, test, given->second))});
    };
    compare(answer.is_rounded ? rounded_net : net, due,
            [&](JsonValue /*given*/) { return paid == due || (answer.is_rounded && payouts == Payouts::whole_chips); });
    compare(player, hands_json(test), [&](JsonValue given) { return same_list(test.box().hands, given, same_hand); });
    compare(dealer, Json::list(test.table.dealer),
            [&](JsonValue given) { return same_list(test.table.dealer, given, same_card); });
    compare(legal, legal_json(test), [&](JsonValue given) { return same_list(test.legal, given, same_actions); });
    return answer;
}

}  // namespace blackjack
