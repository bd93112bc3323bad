#include "store/audit/audit_in_parts.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/evolve.hpp"
#include <blackjack/work.hpp>
#include "store/format/formats.hpp"
#include "store/games/auditor.hpp"
#include "store/rounds/game.hpp"
#include "store/sqlite/queries.hpp"
#include "store/system/in_order.hpp"

namespace blackjack {
namespace {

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

}  // namespace blackjack
