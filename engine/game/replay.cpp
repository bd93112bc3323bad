#include "engine/game/replay.hpp"

#include <fmt/format.h>

#include <blackjack/game.hpp>
#include <blackjack/event.hpp>
#include <blackjack/play_rules.hpp>
#include "engine/dealing/dealing.hpp"
#include <blackjack/notation.hpp>

namespace blackjack {
namespace {

constexpr const char* not_disclosed = "the shoe has ended, but its secret is not disclosed";

std::optional<Command> command_behind(const State& state, const Event& recorded) {
    if (!state.setup) {
        if (!recorded.setup) return std::nullopt;
        return StartGame{*recorded.setup, recorded.at.value_or(Timestamp{})};
    }
    if (!state.table.open) return command_behind_round(recorded);
    if (recorded.refill) return Action::hit;  // whichever action follows, it needs a card
    return action_of(recorded);
}

std::optional<Difference> plain_difference(const Event& recorded, const Event& expected) {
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

std::optional<Difference> difference(const Event& recorded, const Event& expected) {
    if (expected.kind != Kind::disclose) return plain_difference(recorded, expected);
    if (recorded.kind != Kind::disclose) return Difference{expected, not_disclosed};
    Event with_recorded_secret = expected;
    with_recorded_secret.secret = recorded.secret;  // the source of the cards is the judge of that
    return plain_difference(recorded, with_recorded_secret);
}

}  // namespace

std::optional<std::string> out_of_order(Seq previous, Seq seq) {
    if (seq == previous + 1) return std::nullopt;
    if (seq <= previous) return fmt::format("event {} cannot come after event {}", seq, previous);
    if (seq == previous + 2) return fmt::format("event {} is missing", seq - 1);
    return fmt::format("events {} to {} are missing", previous + 1, seq - 1);
}

std::optional<Event> Replay::next_due() const {
    if (!state_.setup) return std::nullopt;
    auto due = due_event(state_);
    if (!due) return std::nullopt;
    if (due->kind == Kind::reveal && true_hole_card_) due->card = true_hole_card_;
    return next_towards(state_, std::move(*due));
}

std::optional<Difference> Replay::compare(const Event& recorded) const {
    if (const auto due = next_due()) return difference(recorded, *due);
    if (recorded.kind == Kind::disclose) return compare_with_request(recorded, requested_disclosure(state_));
    const auto command = command_behind(state_, recorded);
    if (!command && !state_.setup) return Difference{std::nullopt, "a game begins with game_start"};
    if (!command) {
        const std::string choices = choices_text(legal_actions(state_.rules(), state_.table));
        return Difference{std::nullopt, fmt::format("it is the player's turn to {}", choices)};
    }
    if (just_shuffled_ && state_.table.open && !takes_card(recorded.kind)) {
        return Difference{std::nullopt, "the shoe was refilled though no card was needed"};
    }
    return compare_with_request(recorded, requested_event(state_, *command));
}

std::optional<Difference> Replay::compare_with_request(const Event& recorded,
                                                       std::variant<Event, Refusal> requested) const {
    if (auto* refusal = std::get_if<Refusal>(&requested)) return Difference{std::nullopt, std::move(refusal->reason)};
    return difference(recorded, next_towards(state_, std::get<Event>(std::move(requested))));
}

std::optional<Difference> Replay::step(const Event& recorded) {
    auto found = compare(recorded);
    if (const auto problem = found ? out_of_order(state_.seq, recorded.seq) : std::nullopt) found->reason = *problem;
    if (!found && state_.cards) {
        if (std::string objection = state_.cards->objection_to(recorded); !objection.empty())
            found = Difference{std::nullopt, std::move(objection), true};
    }
    follow(recorded);
    return found;
}

void Replay::follow(const Event& recorded) {
    just_shuffled_ = is_shuffle(recorded.kind);
    if (!recorded.face_down || recorded.card || !state_.cards) {
        apply(state_, recorded);
        return;
    }
    // The play is held to the card that the record will reveal, so that a false one is a fault of the cards alone.
    true_hole_card_ = state_.shoe.is_known() ? state_.shoe.next_card() : std::nullopt;
    Event with_card = recorded;
    with_card.card = state_.cards->revealed_after(recorded);
    apply(state_, with_card);
}

std::optional<Difference> Replay::finish() const {
    constexpr const char* cut_short = "the record ends in the middle of an action";
    if (!state_.setup) return Difference{std::nullopt, "the record has no game_start"};
    if (auto due = next_due()) return Difference{due, due->kind == Kind::disclose ? not_disclosed : cut_short};
    if (just_shuffled_) return Difference{std::nullopt, cut_short};
    return std::nullopt;
}

}  // namespace blackjack
