#include "tools/json/bot_lines.hpp"

#include <blackjack/notation.hpp>
#include <blackjack/json.hpp>
#include "tools/cli/reports.hpp"
#include "tools/json/values_json.hpp"

namespace blackjack {
namespace {

Json box_json(BoxNumber number, Money stake, const PlayerHands& hands) {
    Json cards = Json::array();
    for (const PlayerHand& hand : hands) cards.push_back(names_of(hand.cards));
    return {{"box", number}, {"stake", stake.hundredths}, {"hands", cards}};
}

Json table_json(const PlayerView& view) {
    if (view.boxes.empty()) return Json::array({box_json(1, view.stake, view.hands)});
    Json boxes = Json::array();
    for (BoxNumber number = 1; const TableBox& box : view.boxes) {
        if (!box.hands.empty()) boxes.push_back(box_json(number, box.stake, box.hands));
        ++number;
    }
    return boxes;
}

}  // namespace

std::string action_prompt_json(const PlayerView& view) {
    Json prompt{{"kind", "prompt"},
                {"legal", names_of(to_list(view.legal))},
                {"total", view.hand().total().value()},
                {"soft", view.hand().total().soft()},
                {"cards", names_of(view.hand())},
                {"dealer", names_of(view.dealer)},
                {"dealer_total", view.dealer.total().value()}};
    if (view.hands.size() > 1) prompt["hand"] = view.hands[view.active].number;
    if (view.rules.boxes > 1) prompt["box"] = view.box;
    prompt["table"] = table_json(view);
    return json_line(prompt);
}

std::string bet_prompt_json(const BetQuestion& question) {
    Json prompt{{"kind", "prompt"}, {"legal", Json::array({"bet"})}, {"new_shoe", question.new_shoe_is_due}};
    if (question.rules.boxes > 1) prompt["boxes"] = question.rules.boxes;
    if (question.rules.boxes > 1 && question.own_box) prompt["box"] = *question.own_box;
    return json_line(prompt);
}

std::string client_seed_prompt_json() {
    return json_line({{"kind", "prompt"}, {"legal", Json::array({"client_seed"})}});
}

std::string grade_line_json(const Grade& grade) {
    Json line{{"kind", "grade"}};
    line.update(grade_json(grade));
    return json_line(line);
}

std::string error_json(std::string_view message) { return json_line({{"kind", "error"}, {"message", message}}); }

std::string receipt_json(const Receipt& receipt) {
    Json line{{"kind", "receipt"}};
    add_receipt(line, receipt);
    return json_line(line);
}

}  // namespace blackjack
