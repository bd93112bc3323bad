#include "model/file_audit.hpp"

#include <blackjack/narration.hpp>
#include <blackjack/search.hpp>
#include <blackjack/verify.hpp>
#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

std::string faults_text(const AuditReport& report) {
    const Fault& first = report.faults.front();
    const auto faulty_games = std::ranges::count(report.games, Verdict::faulty, &AuditedGame::verdict);
    const std::string all = with_commas(std::ssize(report.games));
    if (first.check() == Check::receipt || first.code == Fault::Code::receipt_not_signed) return "RECEIPT FAILS";
    if (report.games.size() == 1 && first.round > 0) return "DAMAGE in round " + with_commas(first.round);
    if (faulty_games == 0 || report.games.size() == 1) return "DAMAGE in the file";
    if (faulty_games > 1) return fmt::format("DAMAGE in {} of {} games", with_commas(faulty_games), all);
    return fmt::format("DAMAGE in game {} of {}",
                       number(std::ranges::find(report.games, Verdict::faulty, &AuditedGame::verdict)->game), all);
}

}  // namespace

bool AuditReport::has_game(Verdict wanted) const {
    return std::ranges::find(games, wanted, &AuditedGame::verdict) != games.end();
}

Verdict AuditReport::verdict() const {
    if (!faults.empty()) return Verdict::faulty;
    if ((!is_finished && !is_catching_up) || is_out_of_date || has_game(Verdict::checking)) return Verdict::checking;
    if (has_game(Verdict::unsealed)) return Verdict::unsealed;
    if (has_game(Verdict::unproved)) return Verdict::unproved;
    return has_game(Verdict::verified) ? Verdict::verified : Verdict::empty;
}

std::string AuditReport::text() const {
    const std::string all = count_of(std::ssize(games), "game");
    if (is_out_of_date) return "CHANGED: open it again";
    if (is_unreadable) return "THE FILE CANNOT BE READ";
    switch (verdict()) {
    case Verdict::faulty: return faults_text(*this) + (is_finished || is_catching_up ? "" : ", still checking");
    case Verdict::checking: return fmt::format("CHECKING {}: {:.0f}%", all, 100 * progress);
    case Verdict::unsealed: return "UNSEALED: " + all;
    case Verdict::unproved:
        return fmt::format(
            "{} NOT YET PROVED{}{}",
            upper_case(count_of(std::ranges::count(games, Verdict::unproved, &AuditedGame::verdict), "shoe")),
            games.size() > 1 ? " in " + all : "", receipt_holds.value_or(false) ? "; the receipt holds" : "");
    case Verdict::empty: return games.empty() ? "NO GAMES YET" : "NOTHING TO VERIFY";
    case Verdict::verified: break;
    }
    return fmt::format("VERIFIED: {}{}{}{}", games.size() > 1 ? "all " : "", all,
                       receipt_holds.value_or(false) ? " and the receipt" : "",
                       is_by_additions ? ", then each new round" : "");
}

namespace {

Verdict verdict_on(const GameReport& game) {
    if (!game.fault_counts.empty()) return Verdict::faulty;
    if (game.events < 2) return Verdict::empty;
    if (!game.sealed) return Verdict::unsealed;
    return game.undisclosed_shoe ? Verdict::unproved : Verdict::verified;
}

constexpr std::size_t most_faults_in_a_file = 50'000;  // past this, only the first of each game is listed
constexpr std::chrono::milliseconds shortest_rest(300);

}  // namespace

FileAudit::FileAudit(GameFile file, Wake wake) : file_(std::move(file)), job_(std::move(wake)) {
    for (const GameId game : file_.games()) report_.games.push_back({game});
    found_.change([&](Found& found) {
        for (const AuditedGame& game : report_.games) found.games[game.game] = game;
    });
    check_everything();
}

void FileAudit::note_write() { owes_additions_ = report_.is_by_additions = true; }

std::optional<Clock::time_point> FileAudit::next_check() const {
    if (busy()) return std::nullopt;
    if (owes_additions_) return found_.seen().additions_due;
    return report_.is_by_additions ? std::optional(found_.seen().whole_check_due) : std::nullopt;
}

void FileAudit::keep_up(Clock::time_point moment) {
    owes_additions_ = false;
    if (report_.is_by_additions && moment >= found_.seen().whole_check_due) return check_everything();
    post();
    report_.is_catching_up = true;
}

void FileAudit::check_everything() {
    report_.is_by_additions = false;
    ++request_.whole_checks;
    post();
}

void FileAudit::post() {
    ++request_.number;
    report_.is_finished = report_.is_catching_up = false;
    job_.post([this, request = request_](const Watch& watch) { run(request, watch); });
}

void FileAudit::check_receipt(const std::optional<Receipt>& receipt) {
    if (!receipt && !request_.receipt) return;
    request_.receipt = receipt;
    post();
}

bool FileAudit::collect() {
    report_.progress = job_.progress();
    if (!found_.collect()) return false;
    const Found& found = found_.seen();
    report_.games.clear();
    for (const auto& [id, game] : found.games) report_.games.push_back(game);
    report_.is_finished = found.last_request_done == request_.number;

    report_.receipt_holds = found.receipt_holds;
    report_.is_unreadable = found.is_unreadable;
    report_.faults.clear();
    for (const auto& [game, faults] : found.game_faults) std::ranges::copy(faults, std::back_inserter(report_.faults));
    std::ranges::copy(found.file_faults, std::back_inserter(report_.faults));
    return true;
}

void FileAudit::run(const Request& request, const Watch& watch) {
    const Clock::time_point began = Clock::now();
    const bool is_whole = std::exchange(whole_checks_begun_, request.whole_checks) != request.whole_checks;
    if (is_whole) checked_.clear();
    std::vector<GameReport> earlier;
    earlier.reserve(checked_.size());
    for (const auto& [id, game] : checked_) earlier.push_back(game);
    faults_listed_ = 0;
    Report report;
    bool is_unreadable = false;
    try {
        const GameFile file = file_.reopened();
        const std::vector<GameId> games = file.games();
        found_.change([&](Found& found) {
            const auto is_gone = [&](const auto& entry) { return !std::ranges::binary_search(games, entry.first); };
            std::erase_if(found.games, is_gone);
            std::erase_if(found.game_faults, is_gone);
            for (const GameId game : games) found.games.try_emplace(game, AuditedGame{game});
        });
        const auto on_game = std::bind_front(&FileAudit::take_in, this);
        if (games.empty() && !request.receipt) {
            report.faults = file.faults();  // `verify` refuses such a file
        } else {
            report = verify(file, {.receipt = request.receipt, .earlier = earlier, .on_game = on_game}, watch);
        }
        std::erase_if(report.faults, [&](const Fault& fault) {
            return fault.game && checked_.contains(*fault.game) && fault.code != Fault::Code::game_below_one;
        });
    } catch (const Error& error) {
        report.faults = {{.detail = error.what()}};
        is_unreadable = dynamic_cast<const Damage*>(&error) == nullptr;
    }
    found_.change([&](Found& found) {
        found.last_request_done = request.number;
        found.file_faults = report.faults;
        found.is_unreadable = is_unreadable;
        const bool holds = std::ranges::any_of(report.games, &GameReport::holds_receipt);
        found.receipt_holds = request.receipt ? std::optional(holds) : std::nullopt;
        const Clock::time_point ended = Clock::now();
        found.additions_due = ended + shortest_rest + (is_whole ? Clock::duration() : 2 * (ended - began));
        if (is_whole) found.whole_check_due = ended + shortest_rest + 10 * (ended - began);
    });
}

void FileAudit::take_in(const GameReport& game, const Round* start, std::span<const Fault> faults) {
    const std::scoped_lock lock(taking_in_);
    AuditedGame row{.game = game.game,
                    .verdict = verdict_on(game),
                    .tally = game.tally,
                    .is_open = game.open,
                    .result = game.tally.net,
                    .bets = game.bets};
    for (const auto& [check, count] : game.fault_counts) row.fault_count += count;
    if (start != nullptr) {
        const std::string rules = kind_of_game_text(*start->after.setup);
        row.rules = rule_texts_.try_emplace(rules, std::make_shared<const std::string>(rules)).first->second;
        row.started = start->started();
        row.label = start->after.setup->label;
        row.result = game.tally.players_net(*start->after.setup);
    }
    const auto first =
        faults.first(std::min(faults.size(), faults_listed_ < most_faults_in_a_file ? most_faults_listed : 1));
    std::vector<Fault> listed(first.begin(), first.end());
    for (Fault& fault : listed)
        fault.recorded = fault.expected = {};  // they may be secret, and are shown with the round
    faults_listed_ += listed.size();
    if (game.last_seq != 0) checked_[game.game] = game;
    found_.change([&](Found& found) {
        found.games[game.game] = row;
        found.game_faults.erase(game.game);
        if (!listed.empty()) found.game_faults[game.game] = std::move(listed);
    });
}

}  // namespace blackjack::inspector
