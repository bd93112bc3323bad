#include "store/games/auditor.hpp"

#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "store/record/event_json.hpp"

namespace blackjack {
namespace {

using Code = Fault::Code;

std::string whole_tally_text(const Tally& tally) {
    return fmt::format("wins {}, losses {}, pushes {}, net {} chips", tally.wins, tally.losses, tally.pushes,
                       money_text(tally.net)) +
           (tally.own_net == Money{} ? "" : fmt::format(", own box {} chips", money_text(tally.own_net)));
}

bool is_at_the_cut(Kind kind) { return is_shuffle(kind) || kind == Kind::disclose; }

}  // namespace

void Auditor::skip_to(State state, const Checkpoint& checkpoint) {
    checks_play_ = state.shoe.number > 0;
    last_seq_ = report_.events = state.seq;
    report_.rounds = checkpoint.tally.rounds();
    replay_ = Replay(std::move(state));
    chain_.continue_from(checkpoint.receipt.seal);
    tally_ = checkpoint.tally;
}

void Auditor::take_over(const GameReport& earlier) {
    report_.client_seeds = earlier.client_seeds;
    report_.moves_with_old_seed = earlier.moves_with_old_seed;
    report_.shoes_ended_early = earlier.shoes_ended_early;
    report_.receipt = earlier.receipt;
    report_.bets = earlier.bets;
    counted_up_to_ = earlier.last_seq;
}

void Auditor::check(const Record& record, const Lookahead& source) {
    replay_.deal_by(source.dealing());
    if (++report_.events == 1 && sealing_ == Sealing::optional && record.unreadable.empty())
        report_.sealed = record.seal || (record.event.setup && record.event.setup->house);
    last_line_ = record.line;
    if (record.unreadable.empty()) {
        check_order(record);
        if (state().is_fair() && record.event.seq > counted_up_to_) note_seeds_and_shoes(record.event);
        check_secret(record);
        check_play(record);
        if (record.event.kind == Kind::round_start) note_bets();
        check_chain(record);
        if (state().setup) check_signature(record, source.signed_record().house_signed);
        if (state().setup && state().setup->player && report_.sealed)
            check_players_signature(record, source.signed_record().player_signed);
    } else {
        lose_track(record, fault_of_unreadable(record));
        last_seq_ = record.event.seq != 0 ? std::max<Seq>(record.event.seq, 0) : last_seq_ + 1;
    }
}

void Auditor::check_order(const Record& record) {
    const Seq previous = std::exchange(last_seq_, record.event.seq);
    if (const auto problem = fault_of_order(previous, record.event.seq)) lose_track(record, *problem);
}

void Auditor::lose_track(const Record& record, Fault fault) {
    add_fault(record, std::move(fault));
    chain_intact_ = report_.all_events_read = report_.all_cards_checked = false;
    round_astray_ = shoe_astray_ = true;
}

void Auditor::check_secret(const Record& record) {
    if (!state().is_dealt(Dealt::by_move)) return;
    if (!secrets_) secrets_.emplace(state().setup->house->commitment, state().draws.moves);
    if (starts_move(record.event) && !secrets_->check_next(record.event.secret))
        add_fault(record, Fault{Code::secret_not_next});
}

void Auditor::check_play(const Record& record) {
    const Event& event = record.event;
    if (!checks_play_) {
        replay_.follow(event);
        return;
    }

    const bool has_rules = state().setup != nullptr;
    const bool begins_round = event.kind == Kind::round_start || starts_shoe(event);
    if (has_rules && begins_round && !state().table.open && event.seq == state().seq + 1) round_astray_ = false;
    if (const auto difference = replay_.step(event)) note_difference(record, *difference);
    if (has_rules && starts_shoe(event)) shoe_astray_ = false;
    if (has_rules && event.kind == Kind::round_start) round_astray_ = false;
}

void Auditor::note_difference(const Record& record, Fault fault) {
    const Event& event = record.event;
    const Event* const expected = fault.expected.event.get();
    const bool only_card = fault.check() == Check::cards;
    const bool about_the_cut = event.kind == Kind::disclose ||
                               (expected != nullptr && is_at_the_cut(expected->kind) != is_at_the_cut(event.kind));
    const bool repeats = round_astray_ || (shoe_astray_ && (only_card || about_the_cut));
    fault.recorded = Exhibit::of(event);
    if (!repeats || fault.code == Code::false_secret) add_fault(record, std::move(fault));
    round_astray_ = round_astray_ || !only_card;
    shoe_astray_ = shoe_astray_ || !only_card;
    if (shoe_astray_) report_.all_cards_checked = false;
}

void Auditor::check_chain(const Record& record) {
    const bool needs_seal = is_sealed(record.event, state());
    if (record.event.kind == Kind::settle && !state().table.open) {
        tally_.add(state().table, state().setup ? state().setup->own_box : std::nullopt);
        ++report_.rounds;
    }
    if (!report_.sealed) {
        if (record.seal) add_fault(record, Code::seal_in_unsealed_log);
        return;
    }
    chain_.add(record.event);
    if (!needs_seal && !record.seal) return;

    const Seal computed = chain_.close();
    if (!record.seal) {
        add_fault(record, Code::seal_missing, "", hex_text(computed));
        return;
    }
    if (!needs_seal) {
        add_fault(record, Code::seal_inside_round);
    } else if (*record.seal != computed) {
        add_fault(record, Code::seal_differs, hex_text(*record.seal), hex_text(computed));
    }
    if (*record.seal != computed) chain_.continue_from(*record.seal);
    report_.receipt = record.receipt();
    if (chain_intact_ && report_.receipt == receipt_) report_.holds_receipt = true;
    check_tally(record);
}

void Auditor::check_signature(const Record& record, bool is_good) {
    const auto& house = state().setup->house;
    if (!house || !report_.sealed || !(record.seal || is_sealed(record.event, state()))) {
        if (record.signature) add_fault(record, Code::signature_misplaced);
    } else if (has_small_order(house->key)) {
        if (record.event.setup) add_fault(record, Code::weak_key);
    } else if (!record.signature) {
        add_fault(record, Code::signature_missing);
    } else if (record.seal && !is_good) {
        add_fault(record, Code::signature_false, hex_text(*record.signature));
    }
}

void Auditor::check_players_signature(const Record& record, bool is_good) {
    if (has_small_order(*state().setup->player)) {
        if (record.event.setup) add_fault(record, Code::weak_player_key);
    } else if (starts_move(record.event) && !is_good) {
        add_fault(record, {.code = Code::move_not_signed, .detail = move_text(record.event)});
    }
}

void Auditor::note_bets() {
    for (const TableBox& box : state().table.boxes) {
        if (state().setup && state().setup->is_players(box.number)) report_.bets.add(box.stake);
    }
}

void Auditor::note_seeds_and_shoes(const Event& event) {
    if (state().setup->player) return;
    if (starts_move(event) && !event.client_seed.empty() && event.client_seed == state().shoe.client_seed)
        ++report_.moves_with_old_seed;
    constexpr std::size_t most_seeds_listed = 100;
    std::vector<std::string>& seeds = report_.client_seeds;
    if (!event.client_seed.empty() && seeds.size() < most_seeds_listed &&
        std::ranges::find(seeds, event.client_seed) == seeds.end())
        seeds.push_back(event.client_seed);
    if (event.kind == Kind::disclose && !needs_new_shoe(state())) ++report_.shoes_ended_early;
}

void Auditor::check_tally(const Record& record) {
    if (!record.tally) return;
    if (tally_in_doubt_) tally_ = *record.tally;
    const bool is_inside_round =
        state().is_dealt(Dealt::by_move) && record.event.round > 0 && record.event.kind != Kind::settle;
    const RoundNumber finished = record.event.round - (is_inside_round ? 1 : 0);
    const bool is_wrong = *record.tally != tally_ || tally_.rounds() != finished;
    if (is_wrong && !tally_astray_ && !tally_in_doubt_) {
        const bool ours_is_better = *record.tally != tally_;
        add_fault(record, Code::wrong_tally, whole_tally_text(*record.tally),
                  ours_is_better ? whole_tally_text(tally_) : count_of(finished, "round") + " in all");
    }
    tally_astray_ = is_wrong;
    tally_in_doubt_ = false;
}

void Auditor::add_fault(const Record& record, Code code, std::string recorded, std::string expected) {
    add_fault(record, {.code = code, .recorded = {std::move(recorded)}, .expected = {std::move(expected)}});
}

void Auditor::add_fault(const Record& record, Fault fault) {
    if (fault.check() == Check::chain) chain_intact_ = false;
    if (secrets_ && (fault.code == Code::seal_differs || fault.check() == Check::file)) secrets_->lose_count();
    if (fault.check() != Check::signature) tally_in_doubt_ = true;
    ++report_.fault_counts[fault.check()];
    if (faults_.size() >= most_faults_listed) return;
    if (record.line == 0) fault.game = report_.game;
    fault.round = record.unreadable.empty() || record.event.round > 0 ? record.event.round : state().round;
    fault.seq = record.event.seq;
    fault.line = record.line;
    faults_.push_back(std::move(fault));
}

void Auditor::finish() {
    if (!checks_play_) return;
    const auto missing = replay_.finish();
    const bool repeats = !report_.fault_counts.empty() && (round_astray_ || !state().setup);
    if (!missing || repeats) return;
    add_fault({.event = {.seq = state().seq, .round = state().round}, .line = last_line_}, *missing);
}

GameReport Auditor::report() const {
    GameReport report = report_;
    report.tally = tally_;
    report.open = state().table.open;
    report.stacked = state().setup && !state().setup->stacked.empty();
    report.balance = state().balance;
    if (!state().setup) return report;
    report.origin = state().setup->origin;
    report.label = state().setup->label;
    if (!state().is_fair()) return report;
    report.house = state().setup->house->key;
    report.player = state().setup->player;
    if (state().is_dealt(Dealt::by_move)) {
        report.moves = state().draws.moves;
    } else if (state().shoe.number > 0 && !state().shoe.disclosed) {
        report.undisclosed_shoe = state().shoe.number;
    }
    return report;
}

}  // namespace blackjack
