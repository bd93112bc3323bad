#include "blackjack/verify.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "store/rounds/auditor.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

void audit(RecordSource& records, Auditor auditor, Report& report) {
    while (const Record* record = records.next()) auditor.check(*record);
    report.games.push_back(auditor.report());
    std::ranges::move(auditor.faults(), std::back_inserter(report.faults));
}

void require_receipt(Report& report, const std::optional<Receipt>& receipt) {
    if (receipt && std::ranges::none_of(report.games, &GameReport::holds_receipt))
        report.faults.push_back(receipt_fault(*receipt));
}

}  // namespace

std::vector<Fault> file_faults(const Database& database) {
    std::vector<Fault> faults;
    std::int64_t previous = 0;
    for (const GameId game : database.games()) {
        if (number(game) < 1) {
            faults.push_back({.game = game, .message = "games are numbered from 1"});
            continue;
        }
        if (number(game) - 1 > previous) {
            faults.push_back({.game = GameId{previous + 1},
                              .message = fmt::format("it is missing, though there is a game {}", number(game))});
        }
        previous = number(game);
    }
    for (const std::string& trigger : broken_triggers(database)) {
        faults.push_back({.message = fmt::format(
                              "the trigger {}, which keeps rows immutable, has been dropped or altered", trigger)});
    }
    return faults;
}

Fault receipt_fault(const Receipt& receipt) {
    return {.check = Check::receipt,
            .message =
                "no sound chain leads to this receipt: its game has been cut short, rewritten or deleted, or was never "
                "in this file",
            .expected = receipt_text(receipt)};
}

Report verify(const Database& database, const VerifyOptions& options) {
    std::vector<GameId> games = chosen_games(database, options.game);
    if (games.empty() && !options.receipt)
        throw Error(file_name(database) + " holds no games, so there is nothing to verify");
    if (options.game && options.receipt) {
        const auto holders = games_with_seal(database, *options.receipt);
        if (!holders.empty() && std::ranges::find(holders, *options.game) == holders.end())
            games.push_back(holders.front());
    }
    Report report;
    for (const GameId game : games)
        audit(*database.read(game), Auditor(game, Sealing::required, options.receipt), report);
    require_receipt(report, options.receipt);
    for (Fault& fault : file_faults(database)) {
        if (!options.game || !fault.game) report.faults.push_back(std::move(fault));
    }
    return report;
}

Report verify_log(RecordSource& log, std::optional<Receipt> receipt) {
    Report report;
    audit(log, Auditor(GameId{1}, Sealing::optional, receipt), report);
    require_receipt(report, receipt);
    return report;
}

}  // namespace blackjack
