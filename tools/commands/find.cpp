#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include <fmt/ranges.h>

#include "engine/text/text.hpp"
#include "store/rounds/search/query.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

constexpr Seq events_per_stretch = 100'000;
constexpr Seq most_stretches = 10'000;  // a damaged game can claim any length
constexpr std::size_t most_threads = 8;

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

std::string match_line(GameId game, const Round& round, bool json) {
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
        return fmt::format("game {} round {}: {} against {}: {}{}", number(game), round.number, player, dealer,
                           round.finished()
                               ? paint(ink_for(outcome_of(table.net())), fmt::format("{} ({})", outcome, reason))
                               : "open",
                           stacked ? " (stacked)" : "");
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
    return (stacked ? match.set("stacked", true) : match).text();
}

/// The lines for the matching rounds that begin in this range of events.
std::vector<std::string> search(const Options& options, const RoundQuery& query, const GameSummary& game,
                                SeqRange range) {
    std::vector<std::string> lines;
    RoundReader rounds = read_from_shoe(Database::open_to_read(options.db), game, range.first);
    while (const Round* round = rounds.next()) {
        const Seq start = round->records.front().event.seq;
        if (start > range.last) break;
        if (start < range.first) continue;
        round->require_readable();
        if (query.matches(*round)) lines.push_back(match_line(game.game, *round, options.json));
    }
    return lines;
}

}  // namespace

Status run_find(const Options& options) {
    const RoundQuery query = parse_query(fmt::format("{}", fmt::join(options.operands, " ")));
    const Database database = Database::open_to_read(options.db);
    // Stretches of the record are searched side by side, and printed in order as each is done.
    const std::size_t threads = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_threads);
    std::deque<std::future<std::vector<std::string>>> running;
    std::int64_t matches = 0;
    const auto print_until = [&](std::size_t still_running) {
        for (; running.size() > still_running; running.pop_front()) {
            for (const std::string& line : running.front().get()) {
                say("{}", line);
                ++matches;
            }
            flush_output();
        }
    };
    for (const GameId id : chosen_games(database, options.game)) {
        const GameSummary game = database.summary(id);
        const Seq stretch = std::max(events_per_stretch, game.events / most_stretches);
        for (Seq done = 0; done < game.events;) {
            const Seq first = done + 1;
            done += std::min(stretch, game.events - done);
            running.push_back(std::async(std::launch::async, search, std::cref(options), std::cref(query), game,
                                         SeqRange{first, done}));
            print_until(threads);
        }
    }
    print_until(0);
    if (!options.json && (matches == 0 || output_is_terminal())) warn(count_of(matches, "round") + " found");
    return Status::fine;
}

}  // namespace blackjack
