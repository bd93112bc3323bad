#include "tools/json/bot_lines.hpp"

#include "engine/wording/notation.hpp"
#include "store/format/json.hpp"

namespace blackjack {
namespace {

template <typename Items>
Json names_of(const Items& items) {
    Json names = Json::array();
    for (const auto item : items) names.push_back(name(item));
    return names;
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
    return json_line(prompt);
}

std::string bet_prompt_json() { return json_line({{"kind", "prompt"}, {"legal", Json::array({"bet"})}}); }

std::string error_json(std::string_view message) { return json_line({{"kind", "error"}, {"message", message}}); }

std::string receipt_json(const Receipt& receipt) {
    return json_line({{"kind", "receipt"}, {"receipt", receipt_text(receipt)}});
}

}  // namespace blackjack
