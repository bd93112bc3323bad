#include "model/open_game.hpp"

#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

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

namespace {

constexpr RoundNumber most_rounds_graded_unasked = 2000;

}  // namespace

OpenGame::OpenGame(GameFile file, std::optional<GameId> game, Yardstick yardstick, Wake wake)
    : yardstick_(std::move(yardstick)),
      wake_(std::move(wake)),
      cache_(std::move(file), game),
      cursor_(cache_),
      grader_(yardstick_, wake_),
      results_(cache_.game(), wake_) {
    if (cache_.game().start().is_sound() && cache_.game().last_round() <= most_rounds_graded_unasked)
        grade_whole_game();
}

bool OpenGame::players_view() const {
    const Round& round = cursor_.place().round();
    return secrets().hides_hole_card(round) && (sight() == Sight::player || round.number > 0);
}

bool OpenGame::refresh() {
    const bool was_at_end = cursor_.at_end();
    if (!cache_.refresh()) return false;
    cursor_.reload();
    if (was_at_end) cursor_.go_to_event(game().events());
    results_.extend_to(game());
    if (sweep_) sweep_->extend_to(game());
    return true;
}

std::optional<std::string> OpenGame::collect_results() {
    if (const auto failure = grader_.failure(); failure && !std::exchange(has_told_of_failure_, true))
        throw Error(*failure);
    if (hunt_ && !hunt_->busy()) return finish_hunt();
    if (wants_retry_ && !sweep_->busy()) return begin_retry();
    return std::nullopt;
}

std::optional<std::string> OpenGame::finish_hunt() {
    const auto [seq, went_round] = std::exchange(hunt_, nullptr)->take();
    if (!seq) return "No graded decision of this game is a mistake.";
    go_to_decision(*seq);
    if (went_round == 0) return std::nullopt;
    return went_round > 0 ? "There is no later mistake: this is the first."
                          : "There is no earlier mistake: this is the last.";
}

bool OpenGame::busy() const {
    return results_.busy() || grader_.busy() || waits_for_grades() || (sweep_ && sweep_->busy());
}

void OpenGame::go_to(std::string_view target) {
    const std::string text = replace_all(replace_all(lower_case(target), " ", ""), ",", "");
    const std::size_t digits = std::min(text.find_first_of("0123456789"), text.size());
    const std::string_view word = std::string_view(text).substr(0, digits);
    const auto number = parse_integer(text.substr(digits));
    const auto is = [&](std::string_view unit) { return number && unit.starts_with(word); };
    const auto require_within = [&](std::int64_t last, std::string_view unit) {
        if (*number < 1 || *number > last)
            throw Error(fmt::format("There is no {} {}: the game has {}.", unit, *number, count_of(last, unit)));
    };
    if (is("round")) {
        require_within(game().last_round(), "round");
        cursor_.go_to_round(*number);
    } else if (is("event")) {
        require_within(game().events(), "event");
        cursor_.go_to_event(*number);
    } else if (is("shoe")) {
        require_within(cache_.at_event(game().events()).round().after.shoe.number, "shoe");
        cursor_.go_to_shoe(*number);
    } else {
        throw Error("Give a round such as 12, an event such as e345, or a shoe such as s3.");
    }
}

void OpenGame::what_if(const Command& command) {
    if (cursor_.place().checked().awaits_disclosure())
        throw Error("A what-if needs the cards to come, and this shoe's secret has not been disclosed.");
    if (game().is_dealt(Dealt::by_shoe) && std::holds_alternative<StartRound>(command) &&
        needs_new_shoe(cursor_.state()))
        throw Error("In a fair game of format 2 a what-if ends with its shoe.");
    if (in_open_round() && players_view() && !game().is_dealt(Dealt::by_move))
        throw Error("This round is still open, and a what-if would show its cards. Press V first to see them.");
    cursor_.place().checked().sound_with_its_shoe();  // nothing plays on from damage
    const State state = cursor_.state();
    if (std::holds_alternative<Action>(command) &&
        (!state.setup || legal_actions(state.rules(), state.table).empty())) {
        throw Error("A what-if starts at a decision: step to one first.");
    }
    cursor_.what_if(command);
}

void OpenGame::hunt_mistake(int direction) {
    game().start().sound();
    call_off_waits();
    const Seq decision_at_cursor = std::min(cursor_.place().seq(), game().events()) + 1;
    hunt_ = std::make_unique<Pending<NearestMistake>>(
        wake_, std::bind_front(nearest_mistake, game(), decision_at_cursor, direction, yardstick_));
}

void OpenGame::grade_whole_game() {
    game().start().sound();
    if (!sweep_) sweep_ = std::make_unique<GradeSweep>(game(), yardstick_, wake_);
}

void OpenGame::ask_for_retry() {
    grade_whole_game();
    call_off_waits();
    wants_retry_ = true;
}

void OpenGame::call_off_waits() {
    hunt_.reset();
    wants_retry_ = false;
}

std::optional<std::string> OpenGame::begin_retry() {
    wants_retry_ = false;
    if (const auto failure = sweep_->failure()) throw Error(*failure);
    const Scorecard scorecard = sweep_->scorecard();
    if (scorecard.costliest().empty()) return "The finished rounds of this game have no mistake to retry.";
    retry_.emplace(scorecard.costliest());
    go_to_decision(retry_->mistake().seq);
    return std::nullopt;
}

std::optional<std::string> OpenGame::go_on_with_retry() {
    if (!retry_->go_on()) return end_retry();
    go_to_decision(retry_->mistake().seq);
    return std::nullopt;
}

std::string OpenGame::end_retry() { return std::exchange(retry_, std::nullopt)->score(); }

}  // namespace blackjack::inspector
