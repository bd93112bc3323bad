// The round at the cursor, in words.
#include <fmt/format.h>

#include "model/shown.hpp"

namespace blackjack::inspector {
namespace {

constexpr Voice voice{with_symbol};

Story story_of(const State& before, const Record& record, const Round& round, Secrets secrets) {
    if (!record.unreadable.empty()) return {"This event is damaged", record.unreadable};
    return tell(before, secrets.shown(record.event, round), voice);
}

const Fault* fault_at(const Place& place, Seq seq) {
    const std::vector<Fault>& faults = place.checked().faults();
    const auto found = std::ranges::find(faults, seq, &Fault::seq);
    return found == faults.end() ? nullptr : &*found;
}

ShownGrade grade_of(const Event& event, const std::optional<std::vector<Grade>>& grades) {
    if (!action_of(event)) return {};
    if (!grades) return {Mark::ungraded};
    const auto grade = std::ranges::find(*grades, event.seq, &Grade::seq);
    if (grade == grades->end()) return {};
    return {grade->is_mistake() ? Mark::mistake : Mark::right, grade->cost(), grade->severity()};
}

void add_branch(const OpenGame& open_game, State state, std::vector<ShownEvent>& shown) {
    const Branch& branch = *open_game.cursor().branch();
    for (std::size_t index = 0; index < (open_game.players_view() ? branch.shown : branch.events.size()); ++index) {
        const Event& event = branch.events[index];
        shown.push_back({.seq = event.seq,
                         .text = event_text(state, {event}, open_game.cursor().place().round(), open_game.secrets()),
                         .current = index + 1 == branch.shown,
                         .yet_to_come = index >= branch.shown,
                         .in_branch = true});
        apply(state, event);
    }
}

void add_fault(const State& before, const Round& round, const Fault& fault, Secrets secrets, ShownRecord& shown) {
    shown.fault = secrets.shown(fault, round.is_closed);
    const Exhibit& recorded = shown.fault->recorded;
    const Exhibit& expected = shown.fault->expected;
    if (recorded.event && expected.event) {
        shown.recorded = event_text(before, {*recorded.event}, round, secrets);
        shown.expected = event_text(before, {*expected.event}, round, secrets);
    }
    if (shown.recorded != shown.expected) return;
    shown.recorded = line_in_words(exhibit_text(recorded), exhibit_text(expected));
    shown.expected = line_in_words(exhibit_text(expected), exhibit_text(recorded));
}

/// The signatures were checked with the round.
void add_drawing(const State& before, const Event& event, ShownRecord& shown) {
    shown.drawing = drawing_sentences(before, event);
    if (shown.drawing.empty() || event.face_down) return;
    const State after = evolve(before, event);
    const Setup& setup = *after.setup;
    if (event.kind != Kind::reveal || after.draws.face_down_pick.move == after.draws.moves)
        shown.evidence = {{"secret", hex_text(after.draws.secret)},
                          {setup.player ? "signature" : "seed", printable(after.shoe.client_seed)}};
    if (setup.player) shown.evidence.emplace_back("player's key", hex_text(*setup.player));
    shown.evidence.emplace_back("house's key", hex_text(setup.house->key));
}

}  // namespace

std::string event_text(const State& before, const Record& record, const Round& round, Secrets secrets) {
    const std::string text = story_of(before, record, round, secrets).headline;
    const bool draws = record.event.kind == Kind::hit || record.event.kind == Kind::double_down;
    return draws && record.event.card ? text + " → " + with_symbol(*record.event.card) : text;
}

std::vector<ShownEvent> show_events(OpenGame& open_game) {
    const Place& place = open_game.cursor().place();
    const bool branched = open_game.cursor().branch().has_value();
    const auto grades = open_game.grader().grades(place);
    std::vector<ShownEvent> shown;
    State state = place.round().before;
    for (const Record& record : place.round().records) {
        const Seq seq = record.event.seq;
        if (seq > place.seq() && open_game.players_view()) break;
        shown.push_back({.seq = seq,
                         .text = event_text(state, record, place.round(), open_game.secrets()),
                         .current = seq == place.seq() && !branched,
                         .yet_to_come = seq > place.seq(),
                         .faulty = fault_at(place, seq) != nullptr,
                         .grade = grade_of(record.event, grades),
                         .box = record.event.box});
        if (record.unreadable.empty()) apply(state, record.event);
        if (seq == place.seq() && branched) add_branch(open_game, state, shown);
    }
    return shown;
}

ShownRecord show_record(const OpenGame& open_game) {
    Cursor previous = open_game.cursor();
    const auto& branch = open_game.cursor().branch();
    const Place& place = open_game.cursor().place();
    const Record record = branch ? Record{branch->events[branch->shown - 1]} : place.record();
    const State before =
        (branch || place.record_index > 0) && previous.step(-1) ? previous.state() : place.round().before;

    ShownRecord shown{story_of(before, record, place.round(), open_game.secrets())};
    shown.damage = damage_text(place.checked().damage());
    if (record.unreadable.empty())
        shown.row = line_in_words(open_game.secrets().shown_line({record.event}, place.round()));
    if (record.seal && shown.damage.empty()) shown.seal = receipt_text(*record.receipt());
    if (const auto house = open_game.game().house(); house && !shown.seal.empty()) shown.signer = hex_text(*house);
    if (const Fault* fault = branch ? nullptr : fault_at(place, record.event.seq))
        add_fault(before, place.round(), *fault, open_game.secrets(), shown);
    if (!branch && place.checked().is_sound()) add_drawing(before, record.event, shown);
    return shown;
}

ShownStatement show_statement(const OpenGame& open_game) {
    const CheckedRound& checked = open_game.cursor().place().checked();
    const Round& round = checked.as_found();
    if (open_game.cursor().branch() || !round.finished() || last_known_round(open_game) < round.number) return {};
    ShownStatement shown{.is_among_boxes = round.after.table.box_count > 1, .is_damaged = !checked.is_sound()};
    std::ranges::transform(round.after.table.boxes, std::back_inserter(shown.boxes), Statement::of);
    if (checked.shoe_is_sound()) shown.balance = balance_text(round.before, round.after, open_game.box());
    return shown;
}

ShownDecision show_decision(OpenGame& open_game) {
    const Place& place = open_game.cursor().place();
    if (!place.checked().shoe_is_sound()) return {.legal = {}, .rests_on_damage = true};
    const bool branched = open_game.cursor().branch().has_value();
    const std::vector<Grade> grades =
        branched ? std::vector<Grade>() : open_game.grader().grades(place).value_or(std::vector<Grade>());
    const PlayerView view = player_view(open_game.cursor().state());
    ShownDecision shown{.legal = view.legal, .pending = !view.legal.empty()};
    const auto show_values = [&](const Grade& grade) {
        shown.values = grade.values;
        shown.advised = grade.advised;
        shown.hint = note_text(grade);
    };
    if (const auto advice = is_solvable(view) ? open_game.grader().advice(view) : std::nullopt) show_values(*advice);

    // All cards shows what is about to be played; the player's view knows only what has been.
    const Seq horizon = place.seq() + (shown.pending && !open_game.players_view() ? 1 : 0);
    const auto last =
        std::find_if(grades.rbegin(), grades.rend(), [&](const Grade& grade) { return grade.seq <= horizon; });
    if (last == grades.rend()) return shown;
    shown.comment = grade_text_in_chips(*last);
    shown.severity = last->severity();
    shown.note = note_text(*last);
    if (!shown.pending) {
        shown.legal = last->values.actions();
        show_values(*last);
    }
    if (!shown.pending || last->seq > place.seq()) shown.played = last->chosen;
    return shown;
}

// The words under the table.

namespace {

std::string result_text(Money net) { return replace_all(signed_money_text(net), "-", "−"); }

Story of_decision(const PlayerView& view, const Story& last_event) {
    const auto box = view.rules.boxes > 1 ? std::optional(view.box) : std::nullopt;
    const auto hand = view.hands.size() > 1 ? std::optional(view.hands[view.active].number) : std::nullopt;
    return {fmt::format("{} play: {}", box || hand ? hand_title(box, hand) + " to" : "To",
                        situation_text(Situation::of(view.hand(), view.dealer, view.legal))),
            last_event.sentence()};
}

/// Nothing if there was only one bet, for then its own settlement says more.
std::optional<Story> of_several_results(const Table& table) {
    std::map<Outcome, std::int64_t> hands;
    std::optional<Money> insurance;
    std::int64_t bets = 0;
    for (const TableBox& box : table.boxes) {
        for (const PlayerHand& hand : box.hands) ++hands[hand.result.value_or(Settlement{}).outcome];
        if (box.insurance_result) insurance = insurance.value_or(Money{}) + box.insurance_result->net;
        bets += std::ssize(box.hands) + (box.insurance_result ? 1 : 0);
    }
    if (bets < 2) return std::nullopt;
    std::vector<std::string> parts;
    for (const auto& [outcome, verb] :
         {std::pair(Outcome::win, "won"), {Outcome::lose, "lost"}, {Outcome::push, "pushed"}}) {
        if (hands[outcome] > 0) parts.push_back(fmt::format("{} {}", count_of(hands[outcome], "hand"), verb));
    }
    if (insurance) parts.push_back("insurance " + result_text(*insurance));
    return Story{table.net() == Money{} ? "The round comes out even" : "The round comes to " + result_text(table.net()),
                 list_of(parts) + "."};
}

/// Nothing unless each of these rounds was played to its end, is sound and may be shown.
std::optional<Money> recorded_net(OpenGame& open_game, RoundNumber first, RoundNumber last) {
    Money net;
    for (RoundNumber number = first; number <= last; ++number) {
        const Place place = open_game.cache().at_round(number);
        const Round& round = place.round();
        if (number > last_known_round(open_game) || round.number != number || !place.checked().is_sound() ||
            !round.finished())
            return std::nullopt;
        net += round.after.table.net(round.own_box());
    }
    return net;
}

std::string what_if_result(OpenGame& open_game) {
    const Branch& branch = *open_game.cursor().branch();
    State state = open_game.cursor().place().state();
    const RoundNumber first = state.round;
    Money net;
    for (const Event& event : std::span(branch.events).first(branch.shown)) {
        const bool was_open = state.table.open;
        apply(state, event);
        if (was_open && !state.table.open) net += state.table.net(state.setup->own_box);
    }
    const auto recorded = recorded_net(open_game, first, state.round);
    std::string text = result_text(net);
    if (recorded) text += recorded == net ? ", the same as was played" : " instead of " + result_text(*recorded);
    return fmt::format("What if{}{}: {}", state.is_dealt(Dealt::by_move) ? ", as an illustration" : "",
                       state.round > first ? ", over " + count_of(state.round - first + 1, "round") : "", text);
}

}  // namespace

Story show_heading(OpenGame& open_game) {
    const Cursor& cursor = open_game.cursor();
    const Story event = show_record(open_game).story;
    Story of_event{event.headline, event.detail.empty() ? "" : event.detail + "."};
    if (!cursor.place().checked().is_sound()) return of_event;

    const State state = cursor.state();
    if (const PlayerView view = player_view(state); !view.legal.empty()) return of_decision(view, event);
    if (state.table.open || cursor.history().back().kind != Kind::settle) return of_event;
    const auto results = of_several_results(state.table);
    if (cursor.branch()) return {what_if_result(open_game), results ? results->detail : event.sentence()};
    return results.value_or(of_event);
}

}  // namespace blackjack::inspector
