#include "store/rounds/auditor.hpp"

#include <fmt/format.h>

#include "engine/rules/event_traits.hpp"
#include "store/format/event_json.hpp"

namespace blackjack {
namespace {

constexpr std::size_t most_faults = 100;

std::string stored_form(const Tally& tally) {
    return fmt::format("wins {}, losses {}, pushes {}, net {}", tally.wins, tally.losses, tally.pushes,
                       tally.net.hundredths);
}

}  // namespace

void Auditor::skip_to(State state, const Checkpoint& checkpoint) {
    replay_ = Replay(std::move(state));
    chain_.continue_from(checkpoint.receipt.seal);
    tally_ = checkpoint.tally;
}

void Auditor::check(const Record& record) {
    if (++report_.events == 1 && sealing_ == Sealing::optional && record.unreadable.empty())
        report_.sealed = record.seal.has_value();
    last_line_ = record.line;
    if (record.unreadable.empty()) {
        check_play(record);
        check_chain(record);
    } else {
        add_fault(Check::file, record, "this is no readable event: " + record.unreadable);
    }
}

void Auditor::check_play(const Record& record) {
    const Event& event = record.event;
    const bool has_rules = state().setup != nullptr;
    if (has_rules && (event.kind == Kind::round_start || starts_shoe(event)) && !state().table.open)
        round_astray_ = false;
    if (const auto difference = replay_.step(event)) {
        const bool repeats = round_astray_ || (difference->only_card && shoe_astray_);
        if (!repeats) {
            add_fault(difference->only_card ? Check::cards : Check::rules, record, difference->reason, log_line(event),
                      difference->expected ? log_line(*difference->expected) : "");
        }
        round_astray_ = round_astray_ || !difference->only_card;
        shoe_astray_ = shoe_astray_ || !difference->only_card;
        if (shoe_astray_) report_.all_cards_checked = false;
    }
    if (has_rules && starts_shoe(event)) shoe_astray_ = false;
    if (has_rules && event.kind == Kind::round_start) round_astray_ = false;
}

void Auditor::check_chain(const Record& record) {
    const bool needs_seal = is_sealed(record.event, state().table);
    if (needs_seal && record.event.kind == Kind::settle) {
        tally_.add(state().table.net());
        ++report_.rounds;
    }
    if (!report_.sealed) {
        if (record.seal) add_fault(Check::chain, record, "this event has a seal, but game_start has none");
        return;
    }
    chain_.add(record.event);
    if (!needs_seal && !record.seal) return;

    const Seal computed = chain_.close();
    if (!record.seal) {
        add_fault(Check::chain, record, "the seal is missing", "", seal_text(computed));
        return;
    }
    if (!needs_seal) {
        add_fault(Check::chain, record, "there is a seal here, but the round is not over");
    } else if (*record.seal != computed) {
        add_fault(Check::chain, record, "the seal does not match the events", seal_text(*record.seal),
                  seal_text(computed));
    }
    if (*record.seal != computed) chain_.continue_from(*record.seal);
    report_.receipt = {record.event.seq, *record.seal};
    if (chain_intact_ && report_.receipt == receipt_) report_.holds_receipt = true;
    check_tally(record);
}

void Auditor::check_tally(const Record& record) {
    if (!record.tally || *record.tally == tally_) return;
    // After a fault in the play the count is in doubt, so it starts afresh from the stored one.
    if (faults_.empty())
        add_fault(Check::file, record, "the running tally is wrong", stored_form(*record.tally), stored_form(tally_));
    if (faults_.back().check != Check::file) tally_ = *record.tally;
}

void Auditor::add_fault(Check check, const Record& record, std::string message, std::string recorded,
                        std::string expected) {
    if (check == Check::chain || !record.unreadable.empty()) chain_intact_ = false;
    if (faults_.size() >= most_faults) return;
    const RoundNumber round = record.unreadable.empty() || record.event.round > 0 ? record.event.round : state().round;
    const auto game = record.line > 0 ? std::nullopt : std::optional(report_.game);
    faults_.push_back({check, game, round, record.event.seq, record.line, std::move(message), std::move(recorded),
                       std::move(expected)});
}

std::vector<Fault> Auditor::faults() const {
    const auto missing = replay_.finish();
    if (!missing || (!faults_.empty() && (round_astray_ || !state().setup))) return faults_;
    Auditor ended = *this;
    ended.add_fault(Check::rules, {.event = {.seq = state().seq, .round = state().round}, .line = last_line_},
                    missing->reason, "", missing->expected ? log_line(*missing->expected) : "");
    return ended.faults_;
}

GameReport Auditor::report() const {
    GameReport report = report_;
    report.open = state().table.open;
    report.stacked = state().setup && !state().setup->stacked.empty();
    if (state().setup) report.origin = state().setup->origin;
    return report;
}

std::string fault_text(const Fault& fault) {
    if (fault.line > 0) return fmt::format("line {} (round {}): {}", fault.line, fault.round, fault.message);
    if (!fault.game) return fault.message;
    if (fault.seq == 0 && fault.round == 0) return fmt::format("game {}: {}", number(*fault.game), fault.message);
    return fmt::format("game {}, round {}, event {}: {}", number(*fault.game), fault.round, fault.seq, fault.message);
}

}  // namespace blackjack
