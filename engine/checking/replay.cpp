#include "engine/checking/replay.hpp"

#include <fmt/format.h>

#include "engine/rules/decide.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/rules/play_rules.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {
namespace {

std::optional<Command> command_behind(const State& state, const Event& recorded) {
    if (!state.setup) {
        if (!recorded.setup) return std::nullopt;
        return StartGame{*recorded.setup, recorded.at.value_or(Timestamp{})};
    }
    if (!state.table.open) return command_behind_round(recorded);
    if (recorded.refill) return Action::hit;  // whichever action follows, it needs a card
    return action_of(recorded);
}

std::optional<Difference> difference(const Event& recorded, const Event& expected) {
    if (recorded == expected) return std::nullopt;
    Event with_recorded_card = expected;
    with_recorded_card.card = recorded.card;
    if (recorded.card && expected.card && with_recorded_card == recorded) {
        return Difference{expected,
                          recorded.kind == Kind::reveal ? "this is not the card that was dealt face down"
                                                        : "the shoe has another card here",
                          true};
    }
    return Difference{expected, "the rules give another event here"};
}

}  // namespace

std::optional<std::string> out_of_order(Seq previous, Seq seq) {
    if (seq == previous + 1) return std::nullopt;
    if (seq <= previous) return fmt::format("event {} cannot come after event {}", seq, previous);
    if (seq == previous + 2) return fmt::format("event {} is missing", seq - 1);
    return fmt::format("events {} to {} are missing", previous + 1, seq - 1);
}

std::optional<Difference> Replay::compare(const Event& recorded) const {
    if (state_.setup) {
        if (auto forced = forced_event(state_.rules(), state_.table)) {
            return difference(recorded, next_towards(state_, std::move(*forced)));
        }
    }
    const auto command = command_behind(state_, recorded);
    if (!command && !state_.setup) return Difference{std::nullopt, "a game begins with game_start"};
    if (!command) {
        const std::string choices = choices_text(legal_actions(state_.rules(), state_.table));
        return Difference{std::nullopt, fmt::format("it is the player's turn to {}", choices)};
    }
    if (just_shuffled_ && state_.table.open && !takes_card(recorded.kind)) {
        return Difference{std::nullopt, "the shoe was refilled though no card was needed"};
    }
    auto requested = requested_event(state_, *command);
    if (auto* refusal = std::get_if<Refusal>(&requested)) return Difference{std::nullopt, std::move(refusal->reason)};
    return difference(recorded, next_towards(state_, std::get<Event>(std::move(requested))));
}

std::optional<Difference> Replay::step(const Event& recorded) {
    auto found = compare(recorded);
    if (const auto problem = found ? out_of_order(state_.seq, recorded.seq) : std::nullopt) found->reason = *problem;
    follow(recorded);
    return found;
}

void Replay::follow(const Event& recorded) {
    apply(state_, recorded);
    just_shuffled_ = is_shuffle(recorded.kind);
}

std::optional<Difference> Replay::finish() const {
    constexpr const char* cut_short = "the record ends in the middle of an action";
    if (!state_.setup) return Difference{std::nullopt, "the record has no game_start"};
    if (auto forced = forced_event(state_.rules(), state_.table)) {
        return Difference{next_towards(state_, std::move(*forced)), cut_short};
    }
    if (just_shuffled_) return Difference{std::nullopt, cut_short};
    return std::nullopt;
}

}  // namespace blackjack
