#include <fmt/ranges.h>

#include "engine/text.hpp"
#include "store/search/query.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

RoundQuery parse_query(const std::string& text) {
    try {
        return RoundQuery(text);
    } catch (const QueryError& error) {
        if (error.length == 0) throw;
        const auto width = [&](std::size_t start, std::size_t length) {
            return printable(text.substr(start, length)).size();
        };
        throw Error(fmt::format("{}\n  {}\n  {}{}", error.what(), printable(text),
                                std::string(width(0, error.start), ' '),
                                std::string(width(error.start, error.length), '^')));
    }
}

void print_match(GameId game, const Round& round, bool json) {
    const Table& table = round.after.table;
    const CardStyle style = json ? with_letters : narrator().card;
    const std::string player =
        for_each_hand(table, [&](const PlayerHand& hand) { return cards_text(hand.cards, style); });
    const std::string dealer = cards_text(table.dealer_showing(), style);
    const std::string outcome =
        for_each_hand(table, [](const PlayerHand& hand) { return hand.result ? name(hand.result->outcome) : "open"; });
    const std::string reason =
        for_each_hand(table, [](const PlayerHand& hand) { return hand.result ? name(hand.result->reason) : "open"; });
    const bool stacked = round.after.setup && !round.after.setup->stacked.empty();
    if (!json) {
        say("game {} round {}: {} against {}: {}{}", number(game), round.number, player, dealer,
            round.finished() ? paint(ink_for(outcome_of(table.net())), fmt::format("{} ({})", outcome, reason))
                             : "open",
            stacked ? " (stacked)" : "");
        return;
    }
    JsonObject match =
        JsonObject().set("game", number(game)).set("round", round.number).set("shoe", round.after.shoe.number);
    match.set("at", time_text(round.started()))
        .set("player", player)
        .set("dealer", dealer)
        .set("actions", round.action_letters());
    if (round.finished()) {
        match.set("outcome", outcome).set("reason", reason).set("net", table.net().hundredths);
    } else {
        match.set("open", true);
    }
    say("{}", (stacked ? match.set("stacked", true) : match).text());
}

}  // namespace

Status run_find(const Options& options) {
    const RoundQuery query = parse_query(fmt::format("{}", fmt::join(options.operands, " ")));
    const Database database = Database::open_to_read(options.db);
    constexpr RoundNumber rounds_between_flushes = 10'000;  // matches show as they are found, even through a pipe
    std::int64_t matches = 0;
    for (const GameId game : chosen_games(database, options.game)) {
        RoundReader rounds(database.read(game));
        while (const Round* round = rounds.next()) {
            round->require_readable();
            if (round->number % rounds_between_flushes == 0) flush_output();
            if (!query.matches(*round)) continue;
            ++matches;
            print_match(game, *round, options.json);
        }
    }
    if (!options.json && (matches == 0 || output_is_terminal())) warn(count_of(matches, "round") + " found");
    return Status::fine;
}

}  // namespace blackjack
