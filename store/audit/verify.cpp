#include <optional>
#include "blackjack/verify.hpp"
#include <fmt/format.h>
#include "blackjack/error.hpp"
#include <blackjack/game.hpp>
#include <blackjack/work.hpp>
#include "store/record/fields.hpp"
#include "store/games/auditor.hpp"
#include <blackjack/games.hpp>
#include "store/sqlite/queries.hpp"
#include <blackjack/system.hpp>
#include <blackjack/verify.hpp>
#include <algorithm>
#include <map>
#include <utility>
#include "store/record/sources.hpp"

namespace blackjack {
namespace {

// A shoe depends only on the seed and its number, so a long seeded game can be audited on every core.

inline constexpr Seq events_in_a_part = 32'768;

/// The report that one audit from end to end would give, if the game is seeded and without a fault. Otherwise
/// nothing: only that one audit can say which faults follow from others.
std::optional<GameReport> audit_in_parts(const Database& database, GameId game, const std::optional<Receipt>& receipt);

constexpr Seq most_parts = 10'000;  // a damaged game can claim any length

/// Where one part ends and the next begins. The later takes it on trust, so the earlier must arrive at just this.
struct Seam {
    Event shuffle;
    Checkpoint before;
};

struct Part {
    std::optional<Seam> from{};
    std::optional<Seam> to{};
};

class PartAuditor {
public:
    PartAuditor(const Database& database, const Game& game, const std::optional<Receipt>& receipt)
        : database_(database),
          game_(game.id()),
          events_(game.events()),
          setup_(game.start().sound().after.setup),
          receipt_(receipt) {}

    std::optional<GameReport> operator()(const Part& part) const {
        Auditor auditor(game_, Sealing::required, receipt_);
        SeqRange range{.last = part.to ? part.to->shuffle.seq : events_};
        if (part.from) {
            auditor.skip_to(state_before_shoe(setup_, part.from->shuffle), part.from->before);
            range.first = part.from->shuffle.seq;
        }
        Checkpoint last;
        const auto records = read_range(for_another_thread(database_), game_, range, format_of(*setup_));
        while (const Record* record = records->next()) {
            auditor.check(*record);
            if (auditor.has_faults()) return std::nullopt;
            if (record->seal && record->tally) last = {*record->receipt(), *record->tally};
        }
        if (!part.to) auditor.finish();
        if (auditor.has_faults() || (part.to && !has_reached(*part.to, auditor.state(), last))) return std::nullopt;
        return auditor.report();
    }

private:
    bool has_reached(const Seam& seam, const State& state, const Checkpoint& last) const {
        return last.receipt.seq == seam.shuffle.seq - 1 && last.receipt == seam.before.receipt &&
               last.tally == seam.before.tally &&
               state == evolve(state_before_shoe(setup_, seam.shuffle), seam.shuffle);
    }

    const Database& database_;
    GameId game_;
    Seq events_;
    std::shared_ptr<const Setup> setup_;
    std::optional<Receipt> receipt_;
};

std::optional<GameReport> audit_long_game(const Database& database, const Game& game,
                                          const std::optional<Receipt>& receipt) {
    std::optional<GameReport> whole = GameReport{};
    const PartAuditor audit_part(database, game, receipt);
    InOrder<std::optional<GameReport>> parts([&](std::optional<GameReport> part) {
        if (part) {
            part->rounds += whole->rounds;
            part->holds_receipt = part->holds_receipt || whole->holds_receipt;
            part->events = game.events();
            if (!part->receipt) part->receipt = whole->receipt;
            report_progress(fmt::format("checking game {}", number(game.id())), part->rounds, game.last_round());
        }
        whole = std::move(part);
        return whole.has_value();
    });

    const Seq step = std::max(events_in_a_part, game.events() / most_parts);
    Part part;
    for (Seq left = game.events() - step; left > 0 && whole; left -= step) {
        const auto shuffle = shuffle_at_or_before(database, game.id(), game.events() - left);
        if (!shuffle || (part.from && shuffle->seq <= part.from->shuffle.seq)) continue;
        part.to = {*shuffle, checkpoint_at_or_before(database, game.id(), shuffle->seq - 1).value_or(Checkpoint{})};
        parts.add(audit_part, part);
        part = {.from = part.to};
    }
    parts.add(audit_part, part);
    parts.finish();
    return whole;
}

}  // namespace

std::optional<GameReport> audit_in_parts(const Database& database, GameId game, const std::optional<Receipt>& receipt) {
    try {
        const Game long_game(database, game, Sealing::required);
        return long_game.is_fair() ? std::nullopt : audit_long_game(database, long_game, receipt);
    } catch (const Damage&) {
        return std::nullopt;
    }
}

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
