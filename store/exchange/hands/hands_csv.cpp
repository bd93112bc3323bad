#include "store/exchange/hands/hands_csv.hpp"

#include <fmt/format.h>

#include <blackjack/text.hpp>
#include "engine/text/time.hpp"
#include <blackjack/notation.hpp>
#include "store/files/csv.hpp"

namespace blackjack {

std::string csv_amount(Money money) { return replace_all(money_text(money), ",", ""); }

std::string hands_header(const Rules& rules) {
    return fmt::format("round,at,player,dealer,actions,outcome,reason,stake,net,seed{}\n",
                       rules.boxes > 1 ? ",box" : "");
}

std::string hands_line(RoundNumber round, Timestamp started, const Table& table, const BoxView& box,
                       std::string_view actions, std::string_view seed) {
    Cells cells{std::to_string(round), time_text(started), hands_text(box),   cards_text(table.dealer),
                std::string(actions),  outcomes_text(box), reasons_text(box), csv_amount(box.stake),
                csv_amount(box.net()), as_csv_text(seed)};
    if (table.box_count() > 1) cells.push_back(std::to_string(box.number));
    return csv_line(cells);
}

}  // namespace blackjack
