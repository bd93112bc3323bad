#include "store/exchange/hands/hands_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "engine/text/time.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {
namespace {

std::optional<std::size_t> column(const Cells& header, std::string_view title) {
    const auto found = std::ranges::find(header, title, as_identifier);
    if (found == header.end()) return std::nullopt;
    return static_cast<std::size_t>(found - header.begin());
}

bool is_header(const Cells& cells) {
    return column(cells, "player") && column(cells, "dealer") && column(cells, "outcome");
}

}  // namespace

std::string hands_header(const Rules& rules) {
    return fmt::format("round,at,player,dealer,actions,outcome,reason,stake,net,seed{}\n",
                       rules.boxes > 1 ? ",box" : "");
}

std::string hands_line(RoundNumber round, Timestamp started, const Table& table, const BoxView& box,
                       std::string_view actions, std::string_view seed) {
    const auto chips = [](Money money) { return replace_all(money_text(money), ",", ""); };
    Cells cells{std::to_string(round), time_text(started), hands_text(box),   cards_text(table.dealer),
                std::string(actions),  outcomes_text(box), reasons_text(box), chips(box.stake),
                chips(box.net()),      as_csv_text(seed)};
    if (table.box_count() > 1) cells.push_back(std::to_string(box.number));
    return csv_line(cells);
}

HandsReader::HandsReader(const std::filesystem::path& file, const Rules& rules)
    : csv_(file, is_header, "the columns player, dealer and outcome"),
      player_(*column(csv_.header(), "player")),
      dealer_(*column(csv_.header(), "dealer")),
      outcome_(*column(csv_.header(), "outcome")),
      actions_(column(csv_.header(), "actions")),
      box_(rules.boxes > 1 ? column(csv_.header(), "box") : std::nullopt),
      round_(column(csv_.header(), "round")) {
    for (const std::string_view title : {"player", "dealer", "outcome", "actions", "box"}) {
        if (title == "box" && !box_) continue;
        if (std::ranges::count(csv_.header(), title, as_identifier) > 1) {
            throw csv_.error(fmt::format("two columns are called {}: rename one", title));
        }
    }
}

std::vector<HandsRow> HandsReader::next_round() {
    std::vector<HandsRow> rows;
    if (!waiting_) waiting_ = next_row();
    while (waiting_ &&
           (rows.empty() || (waiting_->hand.box > rows.back().hand.box && waiting_->round == rows.back().round))) {
        rows.push_back(std::move(*waiting_));
        waiting_ = box_ ? next_row() : std::nullopt;
    }
    return rows;
}

std::optional<HandsRow> HandsReader::next_row() {
    while (const auto cells = csv_.next()) {
        if ((*cells)[player_].empty() && (*cells)[dealer_].empty() && (*cells)[outcome_].empty())
            continue;  // a note or a sum
        HandsRow row{.line = csv_.line(), .round = round_ ? (*cells)[*round_] : ""};
        const std::int64_t box = box_ ? parse_integer((*cells)[*box_]).value_or(0) : 1;
        try {
            if (box < 1 || box > most_boxes)
                throw Error(fmt::format("the box cannot be {}: use 1 to {}", quote((*cells)[*box_]), most_boxes));
            row.hand = parse(*cells);
        } catch (const Error& error) {
            row.unreadable = error.what();
        }
        row.hand.box = static_cast<BoxNumber>(std::clamp<std::int64_t>(box, 1, most_boxes));
        return row;
    }
    return std::nullopt;
}

ForeignHand HandsReader::parse(const Cells& cells) const {
    ForeignHand hand;
    for (const std::string_view cards : split(cells[player_], "|")) hand.player.push_back(parse_cards(cards));
    hand.dealer = parse_cards(cells[dealer_]);
    if (actions_) hand.actions = parse_actions(cells[*actions_]);
    for (const std::string_view word : split(cells[outcome_], "|")) {
        const auto outcome = parse_outcome(word);
        if (!outcome) throw Error(fmt::format("unknown outcome {}: use win, lose or push", quote(word)));
        hand.outcomes.push_back(*outcome);
    }
    if (hand.player.empty()) throw Error("the player's cards are missing");
    if (hand.dealer.empty()) throw Error("the dealer's cards are missing");
    if (hand.outcomes.empty()) throw Error("the outcome is missing");
    return hand;
}

}  // namespace blackjack
