#include "inspector/model/jobs/audit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "store/log/log_reader.hpp"
#include "store/sqlite/queries.hpp"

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

Audit::Audit(Source source, const GameSummary& game, std::optional<Receipt> receipt, Wake wake)
    : source_(std::move(source)),
      game_(game.game),
      receipt_(receipt),
      auditor_(game_, source_.is_log() ? Sealing::optional : Sealing::required, receipt),
      worker_(std::move(wake)) {
    extend_to(game.events);
}

void Audit::extend_to(Seq last) {
    wanted_ = last;
    worker_.post_instead([this, last] { check_up_to(last); });
}

AuditStatus Audit::status() const {
    const bool finished = finished_.copy() == wanted_;  // read first: the status is published before it
    AuditStatus status = status_.copy();
    if (const auto failure = worker_.failure()) status.faults.push_back({.message = *failure});
    if (!finished) status.verdict = Verdict::checking;
    if (!status.faults.empty()) status.verdict = Verdict::faulty;
    return status;
}

void Audit::check_up_to(Seq last) {
    constexpr Seq events_between_reports = 4096;
    const Database database = source_.connect();
    SeqRange range{.last = last};
    if (checked_) range.first = *checked_ + 1;
    const auto records =
        source_.is_log() ? std::make_unique<LogReader>(source_.file) : read_range(database, game_, range);
    for (Seq count = checked_.value_or(0); const Record* record = records->next();) {
        auditor_.check(*record);
        if (++count % events_between_reports != 0) continue;
        status_.with([&](AuditStatus& status) {
            status.progress = std::min(1.0, static_cast<double>(count) / static_cast<double>(last));
            status.faults = auditor_.faults_so_far();
        });
        if (!worker_.keep_going()) return;
    }
    checked_ = last;

    std::vector<Fault> faults = auditor_.faults();
    std::ranges::move(file_faults(database), std::back_inserter(faults));
    publish(last, std::move(faults));
}

void Audit::publish(Seq last, std::vector<Fault> faults) {
    const GameReport report = auditor_.report();
    AuditStatus status{
        .verdict = report.sealed ? Verdict::verified : Verdict::unsealed, .progress = 1, .faults = std::move(faults)};
    if (report.events < 2) status.verdict = Verdict::empty;
    if (receipt_) status.receipt_holds = report.holds_receipt;
    if (receipt_ && !report.holds_receipt) status.faults.push_back(receipt_fault(*receipt_));
    status_.with([&](AuditStatus& shared) { shared = std::move(status); });
    finished_.with([&](Seq& finished) { finished = last; });
}

}  // namespace blackjack::inspector
