// A game's mistakes, set again one after another.
#pragma once

#include <optional>
#include <vector>

#include <blackjack/grading.hpp>

namespace blackjack::inspector {

class Retry {
public:
    /// There must be at least one.
    explicit Retry(std::vector<Grade> mistakes) : mistakes_(std::move(mistakes)) {}

    /// As it was made in the game.
    const Grade& mistake() const { return mistakes_[index_]; }
    /// The grade of this try, once it has been made.
    const std::optional<Grade>& answer() const { return answer_; }
    std::int64_t number() const { return static_cast<std::int64_t>(index_) + 1; }
    std::int64_t count() const { return std::ssize(mistakes_); }

    /// Throws Error if the action is not legal, or there has been an answer.
    void try_action(Action action);
    /// Says whether there was another.
    bool go_on();
    /// "You found the right play in 3 of 5 positions."
    std::string score() const;

private:
    std::vector<Grade> mistakes_;
    std::size_t index_ = 0;
    std::optional<Grade> answer_;
    std::int64_t tries_ = 0;
    std::int64_t solved_ = 0;
};

}  // namespace blackjack::inspector
