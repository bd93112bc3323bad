// What a player who disputes a round is told: where the chips went, and where a card came from.
#include <blackjack/game.hpp>
#include <blackjack/narration.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace blackjack {

std::array<std::string, Statement::columns.size()> statement_cells(const Statement& statement) {
    return {money_text(statement.staked), money_text(statement.added), signed_money_text(statement.won),
            money_text(statement.returned())};
}

std::string balance_text(const State& before, const State& after, std::optional<BoxNumber> only) {
    if (!before.balance || !after.balance || (only && !after.setup->is_players(*only))) return "";
    const bool covers_more = only && !after.setup->own_box && after.table.boxes.size() > 1;
    return fmt::format("Balance {} before, {} after{}", money_text(*before.balance), money_text(*after.balance),
                       covers_more ? " (all boxes)" : "");
}

std::vector<std::string> statement_lines(const State& before, const State& after, std::optional<BoxNumber> only) {
    std::vector<std::string> lines;
    for (const TableBox& box : after.table.boxes) {
        if (only.value_or(box.number) != box.number) continue;
        auto cells = statement_cells(Statement::of(box));
        for (std::size_t column = 0; column < cells.size(); ++column)
            cells[column] = fmt::format("{} {}", Statement::columns[column], cells[column]);
        const auto number = after.table.box_count > 1 ? std::optional(box.number) : std::nullopt;
        lines.push_back(fmt::format("{}: {}", hand_title(number, std::nullopt), fmt::join(cells, ", ")));
    }
    if (only && lines.empty()) lines.push_back(fmt::format("Box {} had no stake in this round", *only));
    if (std::string balance = balance_text(before, after, only); !balance.empty()) lines.push_back(std::move(balance));
    return lines;
}

std::vector<std::string> drawing_sentences(const State& before, const Event& event) {
    if (!before.is_dealt(Dealt::by_move) || !(event.card || event.face_down)) return {};
    if (event.face_down)
        return {
            "Nobody knows the hole card yet, not even the house. It is drawn anew at each move, and kept only by "
            "the one that turns it over."};
    const Draws draws = evolve(before, event).draws;
    const Pick pick = event.kind == Kind::reveal ? draws.face_down_pick : draws.last_pick;
    const bool player_signs = before.setup->player.has_value();
    return {
        fmt::format("The house's secret for move {}, fixed before the game, and the player's {} picked number {} of "
                    "the {} cards that could come: {}.",
                    with_commas(pick.move), player_signs ? "signature" : "seed", pick.place, pick.among,
                    with_symbol(*event.card)),
        player_signs ? "The player signed the move, and the house its cards."
                     : "The house signed the move. The player did not, so nothing proves who gave the seed."};
}

}  // namespace blackjack
