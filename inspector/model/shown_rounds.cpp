// The game around the cursor: the list of rounds, their mistakes and the timeline.
#include <fmt/format.h>

#include "model/shown.hpp"

namespace blackjack::inspector {
namespace {

ShownGrade round_grade(OpenGame& open_game, const Place& place) {
    const std::size_t decisions = place.round().action_letters(place.round().own_box()).size();
    if (decisions == 0) return {};
    const auto grades = open_game.grader().grades(place);
    if (!grades) return {Mark::ungraded};
    if (grades->size() != decisions) return {};
    ShownGrade shown{std::ranges::any_of(*grades, &Grade::is_mistake) ? Mark::mistake : Mark::right};
    for (const Grade& grade : *grades) {
        shown.cost += grade.cost();
        shown.severity = std::max(shown.severity, grade.severity());
    }
    return shown;
}

void add_result(OpenGame& open_game, const Place& place, ShownRound& shown) {
    const State& after = place.round().after;
    const Table& table = after.table;
    if (table.box_count > 1) {
        shown.hands = boxes_text(std::ssize(table.boxes));
    } else {
        for (const std::size_t index : hands_by_number(table.box(1)))
            shown.hands +=
                fmt::format("{}{}", shown.hands.empty() ? "" : "/", table.box(1).hands[index].cards.total().value());
    }
    shown.hands += fmt::format(" v {}", table.dealer_showing().total().value());
    if (after.setup && after.rules().betting) shown.bet = money_text(table.total_stake(place.round().own_box()));
    shown.grade = round_grade(open_game, place);
    if (!place.round().finished()) {
        shown.result = "open";
        return;
    }
    const Money net = table.net(place.round().own_box());
    shown.outcome = outcome_of(net);
    const bool money = after.setup && after.rules().betting && net != Money{};
    shown.result = money ? signed_money_text(net) : std::string(name(*shown.outcome));
}

}  // namespace

std::optional<Proof> proof_of(const ShoeRounds& shoe) {
    const CheckedRound& last = shoe.rounds.back();
    const Proof proof = last.as_found().after.shoe.proof;
    return proof == Proof::not_yet || (proof == Proof::proved && last.shoe_is_sound()) ? std::optional(proof)
                                                                                       : std::nullopt;
}

RoundNumber last_known_round(const OpenGame& open_game) {
    if (!open_game.players_view()) return open_game.game().last_round();
    const Place& place = open_game.cursor().place();
    return place.round().number - (place.ends_round() ? 0 : 1);
}

std::vector<ShownRound> show_rounds(OpenGame& open_game, RoundNumber first, std::size_t count) {
    std::vector<ShownRound> rows;
    for (std::optional place = open_game.cache().at_round(first); place && rows.size() < count;
         place = open_game.cache().round_after(*place)) {
        const Round& round = place->round();
        if (round.records.front().event.kind == Kind::game_start) continue;
        ShownRound& row = rows.emplace_back(ShownRound{round.number});
        row.faulty = !place->checked().is_sound();
        if (row.faulty) {
            row.hands = "damaged";
            continue;
        }
        row.at = round.started();
        row.proof = proof_of(*place->shoe);
        const bool known = !open_game.players_view() || round.number <= last_known_round(open_game);
        // Where the next shoe starts hints at how many cards this round takes.
        const bool begun = known || round.number <= open_game.cursor().place().round().number;
        if (begun && starts_shoe(round.records.front().event)) row.starts_shoe = round.after.shoe.number;
        if (known) add_result(open_game, *place, row);
    }
    return rows;
}

ShownMistakes show_mistakes(const OpenGame& open_game) {
    const GradeSweep* const sweep = open_game.sweep();
    if (sweep == nullptr) return {};
    const bool is_grading = sweep->busy();
    const RoundNumber graded = sweep->rounds_graded();
    const RoundNumber finished = open_game.game().last_round() - (open_game.game().is_open() ? 1 : 0);
    if (last_known_round(open_game) < finished) return {.is_hidden = true};
    std::string extent = count_of(graded, "round");
    if (graded < finished) extent += is_grading ? " so far" : ", up to the damage";
    return {.scorecard = sweep->scorecard(), .extent = extent};
}

std::vector<TimelinePoint> show_timeline(const OpenGame& open_game) {
    std::vector<TimelinePoint> points;
    Results results = open_game.results();
    if (results.latest != results.samples.back()) results.samples.push_back(results.latest);
    for (const Tally& tally : results.samples) {
        if (tally.rounds() > last_known_round(open_game)) break;
        points.push_back(
            {tally.rounds(), in_chips(tally.net),
             open_game.sweep() != nullptr ? open_game.sweep()->without_luck(tally.rounds()) : std::nullopt});
    }
    return points;
}

}  // namespace blackjack::inspector
