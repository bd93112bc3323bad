#include "engine/game/replay.hpp"

#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

using Code = Fault::Code;

std::optional<Command> command_behind(const State& state, const Event& recorded) {
    if (!state.setup) {
        if (!recorded.setup) return std::nullopt;
        return StartGame{*recorded.setup, recorded.at.value_or(Timestamp{})};
    }
    if (!state.table.open) return command_behind_round(recorded);
    if (recorded.refill) return Action::hit;  // whichever action follows, it needs a card
    const auto action = action_of(recorded);
    if (!action || recorded.client_seed.empty()) return action;
    return Choose{*action, recorded.client_seed};
}

std::optional<Fault> difference_from(const State& state, const Event& recorded, Event& expected) {
    if (state.is_dealt(Dealt::by_move) && starts_move(expected)) expected.secret = recorded.secret;
    make_next(state, expected);
    // What the dealing does not know is taken from the record. Its shoe then says that it is not proved.
    if (takes_card(expected.kind) && !expected.card && !expected.face_down) expected.card = recorded.card;
    if (expected.kind == Kind::disclose) expected.secret = recorded.secret ? recorded.secret : expected.secret;
    if (recorded == expected) return std::nullopt;

    Fault fault{.code = Code::other_event, .expected = Exhibit::of(expected)};
    if (expected.kind == Kind::disclose && recorded.kind != Kind::disclose) fault.code = Code::disclosure_due;
    if (std::exchange(expected.card, recorded.card) && recorded.card && recorded == expected)
        fault.code = recorded.kind == Kind::reveal ? Code::other_hole_card : Code::other_card;
    return fault;
}

std::optional<Fault> difference(const State& state, const Event& recorded, std::variant<Event, Refusal> requested) {
    if (auto* wanted = std::get_if<Event>(&requested)) return difference_from(state, recorded, *wanted);
    return fault_of(std::get<Refusal>(requested));
}

}  // namespace

StartRound command_behind_round(const Event& start) {
    return {start.stakes.empty() && start.stake ? std::vector{*start.stake} : start.stakes,
            start.at.value_or(Timestamp{}), start.client_seed};
}

State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle) {
    // The shoe before counts as disclosed, so that a new one is due and nothing else is.
    const Shoe spent{.number = shuffle.shoe.value_or(1) - 1, .disclosed = true};
    return {.setup = std::move(setup), .seq = shuffle.seq - 1, .round = shuffle.round - 1, .shoe = spent};
}

std::optional<Fault> Replay::compare(const Event& recorded) const {
    if (auto due = due_event(state_)) return difference_from(state_, recorded, *due);
    if (recorded.kind == Kind::disclose) return difference(state_, recorded, requested_disclosure(state_));
    const auto command = command_behind(state_, recorded);
    if (!command && !state_.setup) return Fault{Code::start_not_first};
    if (!command) return Fault{.code = Code::choice_due, .choices = legal_actions(state_.rules(), state_.table)};
    if (just_shuffled_ && state_.table.open && !takes_card(recorded.kind)) return Fault{Code::needless_refill};
    return difference(state_, recorded, requested_event(state_, *command));
}

std::optional<Fault> Replay::step(const Event& recorded) {
    auto found = compare(recorded);
    if (auto disorder = found ? fault_of_order(state_.seq, recorded.seq) : std::nullopt) {
        disorder->expected = found->expected;
        found = disorder;
    }
    if (!found && state_.is_fair()) found = dealing_of(state_).objection_to(recorded);
    follow(recorded);
    return found;
}

void Replay::follow(const Event& recorded) {
    just_shuffled_ = is_shuffle(recorded.kind);
    apply(state_, recorded);
}

std::optional<Fault> Replay::finish() const {
    if (!state_.setup) return Fault{Code::no_start};
    auto due = due_event(state_);
    if (!due) return just_shuffled_ ? std::optional(Fault{Code::cut_short}) : std::nullopt;
    make_next(state_, *due);
    return Fault{.code = due->kind == Kind::disclose ? Code::disclosure_due : Code::cut_short,
                 .expected = Exhibit::of(*due)};
}

}  // namespace blackjack
