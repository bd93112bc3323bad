#include "inspector/model/shown/retry.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>

namespace blackjack::inspector {

void Retry::try_action(Action action) {
    if (answer_) throw Error("That one is answered: Enter goes on.");
    const ActionSet legal = mistake().values.actions();
    if (!legal.contains(action)) throw Error(fmt::format("The choice here is {}.", choices_text(legal)));
    answer_ = mistake();
    answer_->chosen = action;
    ++tries_;
    if (!answer_->is_mistake()) ++solved_;
}

bool Retry::go_on() {
    if (number() == count()) return false;
    ++index_;
    answer_.reset();
    return true;
}

std::string Retry::score() const {
    if (tries_ == 0) return "No position was tried.";
    return fmt::format("You found the right play in {} of {}.", with_commas(solved_), count_of(tries_, "position"));
}

}  // namespace blackjack::inspector
