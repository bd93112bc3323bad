// Checks a record against the engine: the choices are read from it, and everything else must follow.
#pragma once

#include <optional>
#include <string>

#include "blackjack/game.hpp"

namespace blackjack {

struct Difference {
    std::optional<Event> expected;  ///< Empty where the rules expect no one event, such as at a choice.
    std::string reason;
    bool only_card = false;  ///< The play is right, but the shoe had another card, or another secret.
};

/// What is wrong if event `seq` comes straight after event `previous`.
std::optional<std::string> out_of_order(Seq previous, Seq seq);

class Replay {
public:
    Replay() = default;
    explicit Replay(State start) : state_(std::move(start)) {}

    /// How the next recorded event differs from the engine's, if it does. Times are inputs, so they never differ.
    /// The replay then follows the record, right or wrong.
    std::optional<Difference> step(const Event& recorded);

    /// `step` without the comparison.
    void follow(const Event& recorded);

    /// What is missing if the record ends here. It may end between rounds or at a choice, but not inside an action.
    std::optional<Difference> finish() const;

    /// For a fair game: what the record has of the shoe that is about to be shuffled.
    void take_cards_from(std::shared_ptr<const CardSource> cards) { state_.cards = std::move(cards); }

    const State& state() const { return state_; }

private:
    std::optional<Difference> compare(const Event& recorded) const;
    std::optional<Difference> compare_with_request(const Event& recorded, std::variant<Event, Refusal> requested) const;
    std::optional<Event> next_due() const;

    State state_;
    bool just_shuffled_ = false;
    std::optional<Card> true_hole_card_;  ///< In a fair game, as a disclosed shoe has it.
};

}  // namespace blackjack
