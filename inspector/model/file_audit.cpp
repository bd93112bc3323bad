#include "inspector/model/file_audit.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <blackjack/text.hpp>
#include <ranges>
#include <blackjack/narration.hpp>
#include <blackjack/verify.hpp>

namespace blackjack::inspector {
namespace {

std::string faults_text(const AuditReport& report) {
    const Fault& first = report.faults.front();
    const auto faulty_games = std::ranges::count(report.games, Verdict::faulty, &AuditedGame::verdict);
    const std::string all = with_commas(std::ssize(report.games));
    if (first.check == Check::receipt || (first.check == Check::signature && !first.game && first.seq == 0))
        return "RECEIPT FAILS";
    if (report.games.size() == 1 && first.round > 0) return "FAULT in round " + with_commas(first.round);
    if (faulty_games == 0 || report.games.size() == 1) return "FAULT in the file";
    if (faulty_games > 1) return fmt::format("FAULTS in {} of {} games", with_commas(faulty_games), all);
    return fmt::format("FAULT in game {} of {}",
                       number(std::ranges::find(report.games, Verdict::faulty, &AuditedGame::verdict)->game), all);
}

}  // namespace

bool AuditReport::has_game(Verdict wanted) const {
    return std::ranges::find(games, wanted, &AuditedGame::verdict) != games.end();
}

Verdict AuditReport::verdict() const {
    if (!faults.empty()) return Verdict::faulty;
    if (!is_finished || is_out_of_date) return Verdict::checking;
    if (has_game(Verdict::unsealed)) return Verdict::unsealed;
    if (has_game(Verdict::unproved)) return Verdict::unproved;
    return has_game(Verdict::verified) ? Verdict::verified : Verdict::empty;
}

std::string AuditReport::text() const {
    const std::string all = count_of(std::ssize(games), "game");
    if (is_out_of_date) return "CHANGED: open it again";
    switch (verdict()) {
    case Verdict::faulty: return faults_text(*this) + (is_finished ? "" : ", still checking");
    case Verdict::checking: return fmt::format("CHECKING {}: {:.0f}%", all, 100 * progress);
    case Verdict::unsealed: return "UNSEALED: " + all;
    case Verdict::unproved:
        return fmt::format(
            "{} NOT YET PROVED{}{}",
            upper_case(count_of(std::ranges::count(games, Verdict::unproved, &AuditedGame::verdict), "shoe")),
            games.size() > 1 ? " in " + all : "", receipt_holds.value_or(false) ? "; the receipt holds" : "");
    case Verdict::empty: return "NOTHING TO VERIFY";
    case Verdict::verified: break;
    }
    return fmt::format("VERIFIED{}: {}{}{}", is_by_additions ? " as it grows" : "", games.size() > 1 ? "all " : "", all,
                       receipt_holds.value_or(false) ? " and the receipt" : "");
}

namespace {

constexpr std::size_t most_faults_in_a_file = 50'000;  // past this, only the first of each game is listed

}  // namespace

FileAudit::FileAudit(GameFile file, Wake wake) : file_(std::move(file)), worker_(std::move(wake)) {
    for (const GameId game : file_.games()) report_.games.push_back({game});
    found_.change([&](Found& found) { found.games = report_.games; });
    post();
}

void FileAudit::check_everything() {
    report_.is_by_additions = false;
    ++request_.whole_checks;
    post();
}

void FileAudit::check_what_is_new() {
    report_.is_by_additions = true;
    post();
}

void FileAudit::post() {
    ++request_.number;
    report_.is_finished = false;
    worker_.post_instead([this, request = request_] { run(request); });
}

void FileAudit::check_receipt(const Receipt& receipt) {
    request_.receipt = receipt;
    post();
}

bool FileAudit::collect() {
    if (!found_.collect()) return false;
    const Found& found = found_.seen();
    report_.games = found.games;
    report_.is_finished = found.last_request_done == request_.number;
    report_.progress = found.progress;
    report_.receipt_holds = found.receipt_holds;
    report_.faults.clear();
    for (const auto& [game, faults] : found.game_faults) std::ranges::copy(faults, std::back_inserter(report_.faults));
    std::ranges::copy(found.file_faults, std::back_inserter(report_.faults));
    return true;
}

void FileAudit::run(const Request& request) {
    std::vector<Fault> file_faults;
    std::optional<bool> receipt_holds;
    try {
        const GameFile file = file_.reopened();
        const std::vector<Task> tasks =
            plan(file, std::exchange(whole_checks_begun_, request.whole_checks) != request.whole_checks);
        double all_events = 1;
        for (const Task& task : tasks) all_events += static_cast<double>(task.events - task.from.events);

        double events_done = 0;
        for (const Task& task : tasks | std::views::reverse) {
            check_game(file, task, [&](Seq reached) {
                const double share = (events_done + static_cast<double>(reached - task.from.events)) / all_events;
                found_.change([&](Found& found) { found.progress = std::clamp(share, 0.0, 1.0); });
            });
            events_done += static_cast<double>(task.events - task.from.events);
            if (!worker_.keep_going()) return;
        }
        file_faults = file.faults();
        if (request.receipt) {
            const std::vector<Fault> faults = faults_of(file, *request.receipt);
            receipt_holds = faults.empty();
            std::ranges::copy(faults, std::back_inserter(file_faults));
        }
    } catch (const std::exception& error) {
        file_faults.push_back({.message = error.what()});
    }
    found_.change([&](Found& found) {
        found.last_request_done = request.number;
        found.file_faults = file_faults;
        found.receipt_holds = receipt_holds;
    });
}

std::vector<FileAudit::Task> FileAudit::plan(const GameFile& file, bool everything) {
    const std::vector<AuditedGame> known = found_.with([](const Found& found) { return found.games; });
    std::vector<AuditedGame> games;
    std::vector<Task> tasks;
    for (const GameId id : file.games()) {
        const auto before = std::ranges::lower_bound(known, id, {}, &AuditedGame::game);
        const AuditedGame& game =
            games.emplace_back(before != known.end() && before->game == id ? *before : AuditedGame{id});
        const Seq events = file.events_in(id);
        if (!everything && game.verdict != Verdict::checking && events == game.events) continue;
        const bool can_go_on = !everything && game.verdict != Verdict::faulty && events > game.events;
        tasks.push_back({games.size() - 1, can_go_on ? game : AuditedGame{id}, events});
    }
    found_.change([&](Found& found) {
        found.games = std::move(games);
        found.progress = 0;
        std::erase_if(found.game_faults, [&](const auto& entry) {
            return !std::ranges::binary_search(found.games, entry.first, {}, &AuditedGame::game);
        });
    });
    faults_listed_ = 0;
    return tasks;
}

void FileAudit::check_game(const GameFile& file, const Task& task, const std::function<void(Seq)>& show_progress) {
    AuditedGame game = task.from;
    std::vector<Fault> faults;
    const auto publish = [&](Verdict unless_faulty) {
        game.verdict = faults.empty() ? unless_faulty : Verdict::faulty;
        found_.change([&](Found& found) {
            found.games[task.index] = game;
            found.game_faults.erase(game.game);
            if (!faults.empty()) found.game_faults[game.game] = faults;
        });
    };

    bool is_unproved = game.verdict == Verdict::unproved;
    try {
        const bool goes_on = game.events > 0;
        RoundReader rounds =
            goes_on ? file.game(game.game).rounds_from_shoe_of(game.events) : file.rounds_of(game.game, task.events);
        Seq reached = task.events;
        while (const CheckedRound* round = rounds.next()) {
            const Seq last = round->as_found().last_seq();
            // A disclosure can show up a round that was sound until then.
            if (goes_on && last <= task.from.events && round->is_sound()) continue;
            is_unproved = round->awaits_disclosure();
            const bool was_sound = faults.empty();
            take_in(*round, game, faults);
            if (was_sound && !faults.empty()) publish(Verdict::checking);
            reached = std::max(reached, last);
            show_progress(last);
            if (!worker_.keep_going()) return;
        }
        game.events = reached;
    } catch (const Error& error) {
        ++game.fault_count;
        faults.push_back({.game = game.game, .message = error.what()});
    }
    const Verdict if_sealed = is_unproved ? Verdict::unproved : Verdict::verified;
    const Verdict if_played = file.is_sealed() ? if_sealed : Verdict::unsealed;
    publish(game.events < 2 ? Verdict::empty : if_played);
}

void FileAudit::take_in(const CheckedRound& round, AuditedGame& game, std::vector<Fault>& faults) {
    game.fault_count += std::ssize(round.faults());
    for (const Fault& fault : round.faults()) {
        if (!faults.empty() && (faults.size() == most_faults_listed || faults_listed_ >= most_faults_in_a_file)) break;
        ++faults_listed_;
        // What was recorded and expected may be secret, and is shown with the round.
        faults.push_back({fault.check, game.game, fault.round, fault.seq, fault.line, fault.message});
    }
    if (!round.is_sound()) return;

    const Round& sound = round.sound();
    game.is_open = sound.after.table.open;
    if (sound.finished() && sound.number > game.tally.rounds()) game.tally.add(sound.after.table.net());
    if (sound.number != 0) return;
    const std::string rules = kind_of_game_text(*sound.after.setup);
    game.rules = rule_texts_.try_emplace(rules, std::make_shared<const std::string>(rules)).first->second;
    game.started = sound.started();
}

std::vector<Fault> FileAudit::faults_of(const GameFile& file, const Receipt& receipt) {
    for (const GameId game : file.games_with(receipt)) {
        if (!leads_to(file, game, receipt)) continue;
        const auto fault = fault_of_held_receipt(receipt, file.game(game).house());
        return fault ? std::vector{*fault} : std::vector<Fault>();
    }
    std::vector<PublicKey> houses;
    for (const GameId game : receipt.signature ? file.games() : std::vector<GameId>()) {
        if (const auto house = file.game(game).house()) houses.push_back(*house);
    }
    return faults_of_stray_receipt(receipt, houses);
}

bool FileAudit::leads_to(const GameFile& file, GameId game, const Receipt& receipt) {
    for (RoundReader rounds = file.rounds_of(game); const CheckedRound* round = rounds.next();) {
        if (!round->matches_seal() || !worker_.keep_going()) return false;
        if (round->as_found().holds(receipt)) return true;
    }
    return false;
}

}  // namespace blackjack::inspector
