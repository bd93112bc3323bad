#include <ranges>

#include <blackjack/narration.hpp>
#include <blackjack/verify.hpp>

#include "store/games/auditor.hpp"
#include "store/games/seam.hpp"
#include "store/record/sources.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

using Code = Fault::Code;

constexpr Seq events_in_a_part = 32'768;
constexpr Seq most_parts = 10'000;  // a damaged game can claim any length

/// Where a check can begin.
struct ShoeStart {
    Event shuffle;
    Seam before;
};

/// From a shoe's start or the game's, to the shuffle of another or the game's end.
struct Part {
    std::optional<ShoeStart> from{};
    std::optional<ShoeStart> to{};
};

/// `each` is called after every record.
template <typename Each>
void audit(Lookahead records, Auditor& auditor, Each each) {
    while (const Record* record = records.next()) {
        auditor.check(*record, records);
        each(*record);
    }
}

/// The check of one stored game.
class GameCheck {
public:
    GameCheck(const Database& database, GameId game, Seq last, Sealing sealing, const VerifyOptions& options,
              Watch watch)
        : database_(database),
          game_(game),
          last_(last),
          sealing_(sealing),
          options_(options),
          watch_(std::move(watch)) {}

    /// `earlier` may be null, and otherwise has no fault.
    void run(const GameReport* earlier, Report& report) {
        Report own;
        try {
            const bool is_long = earlier == nullptr && last_ > 2 * events_in_a_part && sealing_ != Sealing::none;
            if (is_long || earlier != nullptr || options_.on_game) read_start();
            const auto sound = is_long && start_ && !start_->after.is_fair() ? in_parts() : std::nullopt;
            own = sound ? Report{{*sound}} : in_one_go(earlier);
        } catch (const Damage& damage) {
            own.games = {{.game = game_, .all_events_read = false, .fault_counts = {{Check::file, 1}}}};
            own.faults = {{.game = game_, .detail = damage.what()}};
        }
        own.games.front().last_seq = last_;
        tell(own.games.front(), own.faults);
        report.games.push_back(std::move(own.games.front()));
        std::ranges::move(own.faults | std::views::reverse, std::back_inserter(report.faults));
    }

private:
    std::optional<ShoeStart> shoe_start_at_or_before(Seq seq) const {
        const auto shuffle = shuffle_at_or_before(database_, game_, seq);
        if (!shuffle) return std::nullopt;
        return ShoeStart{*shuffle, seam_at(database_, game_, state_before_shoe(start_->after.setup, *shuffle))};
    }

    Lookahead records_of(const Database& database, const Part& part, Auditor& auditor) const {
        const Seq last = part.to ? part.to->shuffle.seq : last_;
        if (!part.from) return Lookahead(read_range(database, game_, {.last = last}));
        const auto& setup = start_->after.setup;
        const Seam& seam = part.from->before;
        auditor.skip_to(seam.state, seam.checkpoint);
        return Lookahead(read_range(database, game_, {part.from->shuffle.seq, last}, format_of(*setup)), setup,
                         seam.checkpoint.receipt);
    }

    void read_start() {
        RoundReader reader(read_range(database_, game_, {.last = 1}), game_, sealing_);
        if (const CheckedRound* first = reader.next(); first != nullptr && first->is_sound()) start_ = first->sound();
    }

    void tell(const GameReport& game, std::span<const Fault> faults) const {
        if (options_.on_game) options_.on_game(game, start_ ? &*start_ : nullptr, faults);
    }

    Report in_one_go(const GameReport* earlier) {
        Auditor auditor(game_, sealing_, options_.receipt);
        Part part;
        if (earlier != nullptr && start_) {
            auditor.take_over(*earlier);
            part.from = shoe_start_at_or_before(earlier->last_seq);
        }
        bool has_told = false;
        audit(records_of(database_, part, auditor), auditor, [&](const Record& record) {
            if (record.event.seq % 256 == 1) watch_.report("checking the game", record.event.seq, last_);
            if (auditor.has_faults() && !std::exchange(has_told, true)) tell(auditor.report(), auditor.faults());
        });
        auditor.finish();
        return {{auditor.report()}, auditor.take_faults()};
    }

    /// A seeded shoe depends only on its number, so a long game can be checked on every core. It gives nothing at any
    /// fault: only one check from end to end can say which faults follow from others.
    std::optional<GameReport> in_parts() try {
        std::optional<GameReport> whole = GameReport{};
        InOrder<std::optional<GameReport>> parts([&](std::optional<GameReport> part) {
            if (part && whole) {
                part->holds_receipt = part->holds_receipt || whole->holds_receipt;
                if (!part->receipt) part->receipt = whole->receipt;
                for (const Money bet : {whole->bets.least, whole->bets.most}) part->bets.add(bet);
                watch_.report("checking the game", part->events, last_);
            }
            if (whole) whole = std::move(part);
        });
        const Seq step = std::max(events_in_a_part, last_ / most_parts);
        Part part;
        for (Seq left = last_ - step; left > 0 && whole; left -= step) {
            const auto seam = shoe_start_at_or_before(last_ - left);
            if (!seam || (part.from && seam->shuffle.seq <= part.from->shuffle.seq)) continue;
            parts.add([this, own = Part{part.from, seam}] { return sound_part(own); });
            part.from = seam;
        }
        parts.add([this, part] { return sound_part(part); });
        parts.finish();
        return whole;
    } catch (const Damage&) {
        return std::nullopt;
    }

    /// The next part takes its seam on trust, so this one must arrive at just that.
    std::optional<GameReport> sound_part(const Part& part) const {
        Auditor auditor(game_, sealing_, options_.receipt);
        Checkpoint last;
        audit(records_of(for_another_thread(database_), part, auditor), auditor, [&](const Record& record) {
            if (record.seal && record.tally) last = {*record.receipt(), *record.tally};
        });
        if (!part.to) auditor.finish();
        const auto has_reached = [&](const ShoeStart& next) {
            const Checkpoint& stored = next.before.checkpoint;
            return last.receipt.seq == next.shuffle.seq - 1 && last.receipt == stored.receipt &&
                   last.tally == stored.tally && auditor.state() == evolve(next.before.state, next.shuffle);
        };
        if (auditor.has_faults() || (part.to && !has_reached(*part.to))) return std::nullopt;
        return auditor.report();
    }

    const Database& database_;
    GameId game_;
    Seq last_;
    Sealing sealing_;
    const VerifyOptions& options_;
    Watch watch_;
    std::optional<Round> start_;  ///< Read only where it is needed, and kept only if it is sound.
};

/// A game that is to be checked up to its last event.
struct Task {
    GameId game;
    Seq last;
    const GameReport* earlier;
};

Report check_games(const GameFile& file, std::span<const GameId> games, const VerifyOptions& options,
                   const Watch& watch) {
    const auto holders =
        options.receipt && !options.earlier.empty() ? file.games_with(*options.receipt) : std::vector<GameId>();
    const auto check = [&](const Database& database, const std::vector<Task>& tasks) {
        Report found;
        for (const auto& [game, last, earlier] : tasks)
            GameCheck(database, game, last, file.sealing(), options, games.size() > 1 ? watch.quiet() : watch)
                .run(earlier, found);
        return found;
    };
    Report report;  // it is gathered backwards
    const auto take = [&](Report more) {
        std::ranges::move(more.games, std::back_inserter(report.games));
        std::ranges::move(more.faults, std::back_inserter(report.faults));
        if (games.size() > 1) watch.report("checking the games", report.games.size(), games.size());
    };
    InOrder<Report> running(take);
    std::vector<Task> group;
    for (Seq gathered = 0; const GameId game : games | std::views::reverse) {
        if (gathered >= events_in_a_part) {
            running.add(
                [&, tasks = std::exchange(group, {})] { return check(for_another_thread(file.database()), tasks); });
            gathered = 0;
        }
        const Seq last = file.events_in(game);
        const auto earlier = std::ranges::lower_bound(options.earlier, game, {}, &GameReport::game);
        const bool is_known =
            earlier != options.earlier.end() && earlier->game == game && std::ranges::count(holders, game) == 0;
        if (is_known && earlier->last_seq == last) continue;
        const bool goes_on = is_known && earlier->fault_counts.empty() && earlier->last_seq < last;
        group.push_back({game, last, goes_on ? &*earlier : nullptr});
        gathered += std::clamp<Seq>(last, 1, events_in_a_part);
    }
    Report oldest = check(file.database(), group);
    running.finish();
    take(std::move(oldest));
    std::ranges::reverse(report.games);
    std::ranges::reverse(report.faults);
    return report;
}

void require_house(Report& report, const PublicKey& house) {
    for (GameReport& game : report.games) {
        if (game.house == house) continue;
        ++game.fault_counts[Check::signature];
        report.faults.push_back({.code = game.house ? Code::other_house : Code::no_house,
                                 .game = game.game,
                                 .recorded = {game.house ? hex_text(*game.house) : ""},
                                 .expected = {hex_text(house)}});
    }
}

/// The given one, or else all that the file names.
std::vector<PublicKey> houses_that_may_sign(const Report& report, const VerifyOptions& options) {
    if (options.house) return {*options.house};
    std::vector<PublicKey> houses;
    for (const auto games : {std::span(report.games), options.earlier}) {
        for (const GameReport& game : games) {
            if (game.house && (houses.empty() || houses.back() != game.house)) houses.push_back(*game.house);
        }
    }
    return houses;
}

void require_receipt(Report& report, const Receipt& receipt, const VerifyOptions& options) {
    const Fault not_signed{.code = Code::receipt_not_signed, .recorded = {signed_receipt_text(receipt)}};
    if (const auto holder = std::ranges::find_if(report.games, &GameReport::holds_receipt);
        holder != report.games.end()) {
        if (!receipt.signature || (holder->house && is_signed_by(*holder->house, receipt))) return;
        report.faults.push_back(not_signed);
        for (GameReport& game : report.games) game.holds_receipt = false;
        return;
    }
    Fault& stray = report.faults.emplace_back(Fault{.code = Code::stray_receipt, .expected = {receipt_text(receipt)}});
    if (!receipt.signature) return;
    const std::vector<PublicKey> houses = houses_that_may_sign(report, options);
    const auto signer =
        std::ranges::find_if(houses, [&](const PublicKey& house) { return is_signed_by(house, receipt); });
    if (signer != houses.end()) {
        stray.code = Code::stray_receipt_signed;
        stray.detail = hex_text(*signer);
    } else if (houses.empty()) {
        stray.code = Code::stray_receipt_unchecked;
    } else {
        report.faults.push_back(not_signed);
    }
}

void hold_to(const VerifyOptions& options, Report& report) {
    if (options.house) require_house(report, *options.house);
    if (options.receipt) require_receipt(report, *options.receipt, options);
}

}  // namespace

Report verify(const GameFile& file, const VerifyOptions& options, const Watch& watch) {
    std::vector<GameId> games = file.games(options.game);
    if (games.empty() && !options.receipt)
        throw Error(display_name(file.path()) + " holds no games, so there is nothing to verify");
    if (options.game && options.receipt) {
        const auto holders = file.games_with(*options.receipt);
        if (!holders.empty() && std::ranges::count(holders, *options.game) == 0) games.push_back(holders.front());
    }
    Report report = check_games(file, games, options, watch);
    hold_to(options, report);
    for (Fault& fault : file.faults()) {
        if (!options.game || !fault.game) report.faults.push_back(std::move(fault));
    }
    return report;
}

Report verify(const Database& database, const VerifyOptions& options, const Watch& watch) {
    return verify(GameFile(database.connection()->name(), database), options, watch);
}

Report verify_log(const std::filesystem::path& log, const VerifyOptions& options, const Watch& watch) {
    Auditor auditor(GameId{1}, Sealing::optional, options.receipt);
    audit(Lookahead(read_log(log, watch)), auditor, [](const Record&) {});
    auditor.finish();
    Report report{{auditor.report()}, auditor.take_faults()};
    report.games.front().last_seq = auditor.state().seq;
    hold_to(options, report);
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

Report verify_database(const std::filesystem::path& file, const VerifyOptions& options, Sight sight,
                       const Watch& watch) try {
    return without_secrets(verify(GameFile::open_database(file, watch), options, watch), sight);
} catch (const Damage& damage) {
    return {.faults = {{.detail = damage.what()}}};
}

Report verify_file(const std::filesystem::path& file, const VerifyOptions& options, Sight sight, const Watch& watch) {
    return GameFile::is_database(file) ? verify_database(file, options, sight, watch)
                                       : verify_log(file, options, watch);
}

}  // namespace blackjack
