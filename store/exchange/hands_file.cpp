#include "store/exchange/hands_file.hpp"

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

std::string hands_header() { return "round,at,player,dealer,actions,outcome,reason,stake,net,seed\n"; }

std::string hands_line(RoundNumber round, Timestamp started, const Table& table, std::string_view actions,
                       std::string_view seed) {
    const auto chips = [](Money money) { return replace_all(money_text(money), ",", ""); };
    const std::array<std::string, 10> cells{
        std::to_string(round), time_text(started),  hands_text(table),  cards_text(table.dealer), std::string(actions),
        outcomes_text(table),  reasons_text(table), chips(table.stake), chips(table.net()),       as_csv_text(seed)};
    return csv_line(cells);
}

HandsReader::HandsReader(const std::filesystem::path& file)
    : csv_(file, is_header, "the columns player, dealer and outcome"),
      player_(*column(csv_.header(), "player")),
      dealer_(*column(csv_.header(), "dealer")),
      outcome_(*column(csv_.header(), "outcome")),
      actions_(column(csv_.header(), "actions")) {
    for (const std::string_view title : {"player", "dealer", "outcome", "actions"}) {
        if (std::ranges::count(csv_.header(), title, as_identifier) > 1) {
            throw csv_.error(fmt::format("two columns are called {}: rename one", title));
        }
    }
}

std::optional<HandsRow> HandsReader::next() {
    while (const auto cells = csv_.next()) {
        if ((*cells)[player_].empty() && (*cells)[dealer_].empty() && (*cells)[outcome_].empty())
            continue;  // a note or a sum
        HandsRow row{.line = csv_.line()};
        try {
            row.hand = parse(*cells);
        } catch (const Error& error) {
            row.unreadable = error.what();
        }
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
