#include "inspector/model/jobs/results.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "store/audit/verify.hpp"

namespace blackjack::inspector {

std::string AuditStatus::text() const {
    switch (verdict) {
    case Verdict::checking: return fmt::format("CHECKING {:.0f}%", 100 * progress);
    case Verdict::verified: return "VERIFIED";
    case Verdict::unsealed: return "UNSEALED";
    case Verdict::empty: return "NOTHING TO VERIFY";
    case Verdict::faulty: break;
    }
    if (faults.front().check == Check::receipt) return "RECEIPT FAILS";
    return faults.front().round > 0 ? "FAULT in round " + with_commas(faults.front().round) : "FAULT in the file";
}

void Results::add(const CheckedRound& round) {
    constexpr std::size_t most_samples = 1200;
    ends_at_damage = ends_at_damage || !round.is_sound();
    if (ends_at_damage || !round.sound().finished()) return;
    latest.add(round.sound().after.table.net());
    if (latest.rounds() % stride_ == 0) samples.push_back(latest);
    if (samples.size() < most_samples) return;
    stride_ *= 2;
    std::erase_if(samples, [&](const Tally& sample) { return sample.rounds() % stride_ != 0; });
}

Audit::Audit(GameFile file, const Game& game, std::optional<Receipt> receipt, Wake wake)
    : file_(std::move(file)), receipt_(receipt), worker_(std::move(wake)) {
    extend_to(game);
}

void Audit::extend_to(const Game& game) {
    wanted_ = game.events();
    worker_.post_instead([this, game] { check(game); });
}

AuditStatus Audit::status() const {
    const bool finished = finished_.copy() == wanted_;  // read first: the status is published before it
    AuditStatus status = status_.copy();
    if (const auto failure = worker_.failure()) status.faults.push_back({.message = *failure});
    if (!finished) status.verdict = Verdict::checking;
    if (!status.faults.empty()) status.verdict = Verdict::faulty;
    return status;
}

void Audit::check(const Game& game) {
    const GameFile file = file_.reopened();
    for (RoundReader rounds = file.same_game(game).rounds_from_shoe_of(checked_.value_or(1));
         const CheckedRound* round = rounds.next();) {
        if (checked_ && round->as_found().last_seq() <= *checked_) continue;
        checked_ = round->as_found().last_seq();
        take_in(*round);
        status_.with([&](AuditStatus& status) {
            status.progress = std::clamp(static_cast<double>(*checked_) / static_cast<double>(game.events()), 0.0, 1.0);
            if (!round->faults().empty()) status.faults = faults_;
        });
        if (!worker_.keep_going()) return;
    }
    publish(game, file.faults());
}

void Audit::take_in(const CheckedRound& round) {
    for (const Fault& fault : round.faults()) {
        if (faults_.size() < most_faults_listed) faults_.push_back(fault);
    }
    const auto receipt = round.as_found().receipt();
    chain_intact_ = chain_intact_ && (round.matches_seal() || (!receipt && round.is_sound()));
    receipt_holds_ = receipt_holds_ || (chain_intact_ && receipt && receipt == receipt_);
    results_.with([&](Results& results) { results.add(round); });
}

void Audit::publish(const Game& game, const std::vector<Fault>& file_faults) {
    AuditStatus status{
        .verdict = game.is_sealed() ? Verdict::verified : Verdict::unsealed, .progress = 1, .faults = faults_};
    status.faults.insert(status.faults.end(), file_faults.begin(), file_faults.end());
    if (game.events() < 2) status.verdict = Verdict::empty;
    if (receipt_) status.receipt_holds = receipt_holds_;
    if (receipt_ && !receipt_holds_) status.faults.push_back(receipt_fault(*receipt_));
    status_.with([&](AuditStatus& shared) { shared = std::move(status); });
    finished_.with([&](Seq& finished) { finished = game.events(); });
}

}  // namespace blackjack::inspector
