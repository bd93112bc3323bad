#include "inspector/model/file_audit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <blackjack/text.hpp>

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

}  // namespace blackjack::inspector
