#include "store/audit/verify.hpp"

#include <algorithm>
#include <map>

#include "blackjack/error.hpp"
#include "store/log/log_reader.hpp"
#include "store/rounds/auditor.hpp"
#include "store/rounds/game_file.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

void require_receipt(Report& report, const std::optional<Receipt>& receipt) {
    if (receipt && std::ranges::none_of(report.games, &GameReport::holds_receipt))
        report.faults.push_back(receipt_fault(*receipt));
}

}  // namespace

Fault receipt_fault(const Receipt& receipt) {
    return {.check = Check::receipt,
            .message =
                "no sound chain leads to this receipt: its game has been cut short, rewritten or deleted, or was never "
                "in this file",
            .expected = receipt_text(receipt)};
}

Report verify(const Database& database, const VerifyOptions& options) {
    std::vector<GameId> games = options.game ? std::vector{*options.game} : database.games();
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

Report without_secrets(Report report, Sight sight) {
    std::map<GameId, Seq> open_after;
    for (const GameReport& game : report.games) {
        const Seq last_sealed = game.receipt ? game.receipt->seq : 0;
        if (game.open || game.events > last_sealed) open_after[game.game] = last_sealed;
    }
    for (Fault& fault : report.faults) {
        const auto game = fault.game ? open_after.find(*fault.game) : open_after.end();
        if (game != open_after.end()) fault = Secrets(sight, true).shown(fault, fault.seq <= game->second);
    }
    return report;
}

Report verify_log(const std::filesystem::path& log, std::optional<Receipt> receipt) {
    LogReader records(log);
    Report report;
    audit(records, Auditor(GameId{1}, Sealing::optional, receipt), report);
    require_receipt(report, receipt);
    return report;
}

}  // namespace blackjack
