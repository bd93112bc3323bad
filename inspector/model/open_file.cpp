#include "model/open_file.hpp"

#include <tuple>

#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

constexpr std::int64_t most_rounds_tested_unasked = 200'000;  // about a minute's work

std::int64_t rounds_in(const AuditReport& audit) {
    std::int64_t rounds = 0;
    for (const AuditedGame& game : audit.games) rounds += game.tally.rounds();
    return rounds;
}

}  // namespace

OpenFile::OpenFile(GameFile file, Yardstick yardstick, Wake wake)
    : file_(std::move(file)),
      yardstick_(std::move(yardstick)),
      wake_(std::move(wake)),
      watch_(file_.can_grow() || file_.is_log() ? std::make_unique<WriteWatch>(file_.path(), wake_) : nullptr),
      stamp_(file_.stamp()),
      audit_(file_, wake_) {
    games_.fill(audit(), {});
}

bool OpenFile::notice_writes(Clock::time_point moment) {
    const GameFile::Stamp before = std::exchange(stamp_, file_.stamp());
    if (file_.is_log()) {
        watch_->take_news();
        if (stamp_ != before) audit_.mark_out_of_date();
        return stamp_ != before;
    }
    if (stamp_ != before) audit_.note_write();
    if (watch_ && watch_->has_news()) audit_.look_for_additions();
    if (const auto due = next_check(); !due || moment < *due) return stamp_ != before;
    if (watch_) watch_->take_news();
    audit_.keep_up(moment);
    return true;
}

void OpenFile::collect() {
    const bool audit_has_news = audit_.collect();
    const bool statistics_have_news = statistics_ && statistics_->collect();
    if (audit_has_news || statistics_have_news)
        games_.fill(audit(), statistics_ ? statistics_->report() : StatisticsReport{});
}

void OpenFile::offer_statistics() {
    if (!statistics_ && !audit().has_game(Verdict::checking) && rounds_in(audit()) <= most_rounds_tested_unasked)
        start_statistics();
}

bool OpenFile::busy() const {
    return audit_.busy() || (statistics_ && statistics_->busy()) || (search_ && search_->busy());
}

void OpenFile::start_statistics() {
    statistics_.reset();
    statistics_ = std::make_unique<Statistics>(file_, yardstick_, wake_);
    statistics_stamp_ = stamp_;
    current_finding = 0;
}

void OpenFile::start_search(std::string query, Zone zone) {
    const auto receipt = receipt_in(query);
    search_ = query.empty() ? nullptr : std::make_unique<Search>(file_, RoundQuery(query, zone), yardstick_, wake_);
    query_ = std::move(query);
    audit_.check_receipt(receipt);
    tab = search_ ? Tab::matches : Tab::usual;
}

std::optional<std::size_t> OpenFile::current_fault() const {
    if (!current_fault_) return std::nullopt;
    const auto key = [](const Fault& fault) {
        return std::tie(fault.game, fault.seq, fault.line, fault.code, fault.detail);
    };
    const auto found = std::ranges::find(audit().faults, key(*current_fault_), key);
    if (found == audit().faults.end()) return std::nullopt;
    return found - audit().faults.begin();
}

std::string ShownFinding::title() const {
    std::string test_name = replace_all(std::string(name(test)), "_", " ");
    if (answer != Answer::finding) return test_name;
    return fmt::format("{}: {}", subject_of(game ? std::optional(number(*game)) : std::nullopt), test_name);
}

std::string ShownFinding::explanation() const {
    switch (answer) {
    case Answer::finding: return fmt::format("{} {}", what->sentence, rarity_sentence(p));
    case Answer::nothing_found: return what->sentence + " That is the oddest thing seen, and it is within chance.";
    case Answer::too_little: break;
    }
    return "Too little of the play bears on this: even a blatant cheat could pass.";
}

std::vector<ShownFinding> show_findings(const OpenFile& open_file) {
    std::vector<ShownFinding> shown;
    if (open_file.statistics() == nullptr || !open_file.statistics()->report().conclusion) return shown;
    const Conclusion& conclusion = *open_file.statistics()->report().conclusion;
    for (const Finding& finding : conclusion.findings) {
        const auto game = finding.game ? std::optional(GameId{*finding.game}) : std::nullopt;
        shown.push_back({finding.test, Answer::finding, game, finding.p, &finding.what});
    }
    for (const TestResult& result : conclusion.tests) {
        if (result.answer != Answer::finding)
            shown.push_back({result.test, result.answer, std::nullopt, result.p, &result.oddest});
    }
    return shown;
}

}  // namespace blackjack::inspector
