// The words under the table.
#include <map>

#include <fmt/format.h>

#include "engine/analysis/grading/remarks.hpp"
#include "engine/rules/evolve.hpp"
#include <blackjack/text.hpp>
#include "inspector/model/shown.hpp"

namespace blackjack::inspector {
namespace {

std::string result_text(Money net) { return replace_all(signed_money_text(net), "-", "−"); }

Story of_retry(const Retry& retry) {
    const Grade& mistake = retry.mistake();
    const std::string situation = situation_text(Situation::of(mistake));
    if (!retry.answer())
        return {fmt::format("Try again{}: {}", mistake.box ? fmt::format(" at box {}", *mistake.box) : "", situation),
                fmt::format("In round {} there was a better choice here. Which?", with_commas(mistake.round))};
    return {fmt::format("{}: the play is to {}", retry.answer()->is_mistake() ? "No" : "Right",
                        name(retry.answer()->is_mistake() ? mistake.advised : retry.answer()->chosen)),
            fmt::format("In the game: {}.", name(mistake.chosen))};
}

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
    for (const BoxView box : table.staked_boxes()) {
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
        net += round.after.table.net();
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
        if (was_open && !state.table.open) net += state.table.net();
    }
    const auto recorded = recorded_net(open_game, first, state.round);
    std::string text = result_text(net);
    if (recorded) text += recorded == net ? ", the same as was played" : " instead of " + result_text(*recorded);
    return fmt::format("What if{}: {}",
                       state.round > first ? ", over " + count_of(state.round - first + 1, "round") : "", text);
}

}  // namespace

Story show_heading(OpenGame& open_game) {
    if (const Retry* retry = open_game.retry()) return of_retry(*retry);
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
