// The game around the cursor: the list of rounds and the timeline.
#include <algorithm>

#include <fmt/format.h>

#include "engine/rules/event_traits.hpp"
#include "engine/text/text.hpp"
#include "inspector/model/shown/shown.hpp"

namespace blackjack::inspector {
namespace {

ShownGrade round_grade(Board& board, const Place& place) {
    const std::size_t decisions = place.round().action_letters().size();
    if (decisions == 0) return {};
    const auto grades = board.grader().grades(place);
    if (!grades || grades->size() != decisions) return {Mark::ungraded};
    ShownGrade shown{std::ranges::any_of(*grades, &Grade::is_mistake) ? Mark::mistake : Mark::best};
    for (const Grade& grade : *grades) shown.cost += grade.cost();
    return shown;
}

void add_result(Board& board, const Place& place, ShownRound& shown) {
    const State& after = place.round().after;
    const Table& table = after.table;
    for (const PlayerHand& hand : table.hands)
        shown.hands += fmt::format("{}{}", shown.hands.empty() ? "" : "/", hand.cards.total().value());
    shown.hands += fmt::format(" v {}", table.dealer_showing().total().value());
    shown.grade = round_grade(board, place);
    shown.matches = board.search() != nullptr && board.search()->position(shown.number).has_value();
    if (!place.round().finished()) {
        shown.result = "open";
        return;
    }
    shown.outcome = outcome_of(table.net());
    const bool money = after.setup && after.rules().betting && table.net() != Money{};
    shown.result = money ? signed_money_text(table.net()) : std::string(name(*shown.outcome));
}

}  // namespace

RoundNumber last_known_round(const Board& board) {
    if (!board.players_view()) return board.game().last_round();
    const Place& place = board.cursor().place();
    return place.round().number - (place.ends_round() ? 0 : 1);
}

std::vector<ShownRound> show_rounds(Board& board, const AuditStatus& audit, RoundNumber first, std::size_t count) {
    std::vector<ShownRound> rows;
    for (std::optional place = board.tape().at_round(first); place && rows.size() < count;
         place = board.tape().round_after(*place)) {
        const Round& round = place->round();
        if (round.records.front().event.kind == Kind::game_start) continue;
        ShownRound& row = rows.emplace_back(ShownRound{round.number});
        row.faulty = std::ranges::find(audit.faults, round.number, &Fault::round) != audit.faults.end();
        const bool known = !board.players_view() || round.number <= last_known_round(board);
        // Where the next shoe starts hints at how many cards this round takes.
        const bool begun = known || round.number <= board.cursor().place().round().number;
        if (begun && starts_shoe(round.records.front().event)) row.starts_shoe = round.after.shoe.number;
        if (known) add_result(board, *place, row);
    }
    return rows;
}

std::vector<TimelinePoint> show_timeline(const Board& board) {
    std::vector<TimelinePoint> points;
    for (const Tally& tally : board.samples()) {
        if (tally.rounds() > last_known_round(board)) break;
        points.push_back({tally.rounds(), in_chips(tally.net),
                          board.sweep() != nullptr ? board.sweep()->without_luck(tally.rounds()) : std::nullopt});
    }
    return points;
}

}  // namespace blackjack::inspector
