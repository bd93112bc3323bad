#include "store/audit/verify.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include <blackjack/work.hpp>
#include "store/audit/audit_in_parts.hpp"
#include "store/record/sources.hpp"
#include "store/games/auditor.hpp"
#include "store/rounds/game_file.hpp"
#include "store/sqlite/queries.hpp"
#include "store/system/in_order.hpp"

namespace blackjack {
namespace {

void require_house(Report& report, const PublicKey& house) {
    for (GameReport& game : report.games) {
        if (game.house == house) continue;
        ++game.fault_counts[Check::signature];
        report.faults.push_back({.check = Check::signature,
                                 .game = game.game,
                                 .message = game.house ? "it names another house than the one you gave"
                                                       : "it is not a fair game, so no house has signed it",
                                 .recorded = game.house ? hex_text(*game.house) : "",
                                 .expected = hex_text(house)});
    }
}

void require_receipt(Report& report, const Receipt& receipt, const std::optional<PublicKey>& known_house) {
    if (const auto holder = std::ranges::find_if(report.games, &GameReport::holds_receipt);
        holder != report.games.end()) {
        const auto fault = fault_of_held_receipt(receipt, holder->house);
        if (!fault) return;
        report.faults.push_back(*fault);
        for (GameReport& game : report.games) game.holds_receipt = false;
        return;
    }
    std::vector<PublicKey> houses;
    if (known_house) houses.push_back(*known_house);
    for (const GameReport& game : report.games) {
        if (!known_house && game.house && (houses.empty() || houses.back() != game.house))
            houses.push_back(*game.house);
    }
    std::ranges::move(faults_of_stray_receipt(receipt, houses), std::back_inserter(report.faults));
}

void hold_to(const VerifyOptions& options, Report& report) {
    if (options.house) require_house(report, *options.house);
    if (options.receipt) require_receipt(report, *options.receipt, options.house);
}

Fault unsigned_receipt_fault(const Receipt& receipt) {
    return {.check = Check::signature,
            .message = "the signature on this receipt is not the house's",
            .recorded = signed_receipt_text(receipt)};
}

/// Games, each with its last event.
using Group = std::vector<std::pair<GameId, Seq>>;

Report audit_group(const Database& database, const Group& games, const std::optional<Receipt>& receipt) {
    Report report;
    for (const auto& [game, events] : games) {
        if (auto sound = events > 2 * events_in_a_part ? audit_in_parts(database, game, receipt) : std::nullopt) {
            report.games.push_back(std::move(*sound));
        } else {
            audit(read_range(database, game, {.last = events}), Auditor(game, Sealing::required, receipt), report);
        }
    }
    return report;
}

Report audit_games(const Database& database, std::span<const GameId> games, const std::optional<Receipt>& receipt) {
    Report report;
    report.games.reserve(games.size());
    const auto take = [&](Report more) {
        std::ranges::move(more.games, std::back_inserter(report.games));
        std::ranges::move(more.faults, std::back_inserter(report.faults));
        if (games.size() > 1) report_progress("checking the games", report.games.size(), games.size());
        return true;
    };
    const auto on_another_thread = [&](const Group& group) {
        return audit_group(for_another_thread(database), group, receipt);
    };

    InOrder<Report> running(take);
    Group group;
    for (Seq gathered = 0; const GameId game : games) {
        if (gathered >= events_in_a_part) {
            running.add(on_another_thread, std::exchange(group, {}));
            gathered = 0;
        }
        gathered += std::clamp<Seq>(group.emplace_back(game, last_seq(database, game)).second, 1, events_in_a_part);
    }
    Report last = audit_group(database, group, receipt);
    running.finish();
    take(std::move(last));
    return report;
}

}  // namespace

std::optional<Fault> fault_of_held_receipt(const Receipt& receipt, const std::optional<PublicKey>& house) {
    if (!receipt.signature || (house && is_signed_by(*house, receipt))) return std::nullopt;
    return unsigned_receipt_fault(receipt);
}

std::vector<Fault> faults_of_stray_receipt(const Receipt& receipt, std::span<const PublicKey> houses) {
    Fault stray{
        .check = Check::receipt,
        .message =
            "no sound chain leads to this receipt: its game has been cut short, rewritten or deleted, or was never "
            "in this file",
        .expected = receipt_text(receipt)};
    if (!receipt.signature) return {stray};
    const auto signer =
        std::ranges::find_if(houses, [&](const PublicKey& house) { return is_signed_by(house, receipt); });
    if (signer != houses.end()) {
        stray.message = fmt::format(
            "the house signed a history which this file does not hold: the receipt's signature is good under the key "
            "{}, and no sound chain leads to it",
            hex_text(*signer));
    } else if (houses.empty()) {
        stray.message += "; and no house's key is at hand to check its signature";
    } else {
        return {stray, unsigned_receipt_fault(receipt)};
    }
    return {stray};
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
    Report report = audit_games(database, games, options.receipt);
    hold_to(options, report);
    for (Fault& fault : file_faults(database)) {
        if (!options.game || !fault.game) report.faults.push_back(std::move(fault));
    }
    return report;
}

Report without_secrets(Report report, Sight sight) {
    std::map<GameId, Seq> open_after;
    for (const GameReport& game : report.games) {
        const Seq last_sealed = game.receipt ? game.receipt->seq : 0;
        if (!game.house && (game.open || game.events > last_sealed)) open_after[game.game] = last_sealed;
    }
    for (Fault& fault : report.faults) {
        const auto game = fault.game ? open_after.find(*fault.game) : open_after.end();
        if (game != open_after.end()) fault = Secrets(sight, true).shown(fault, fault.seq <= game->second);
    }
    return report;
}

Report verify_log(const std::filesystem::path& log, const VerifyOptions& options) {
    Report report;
    audit(read_log(log), Auditor(GameId{1}, Sealing::optional, options.receipt), report);
    hold_to(options, report);
    return report;
}

}  // namespace blackjack
