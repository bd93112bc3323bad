#include "model/open_game.hpp"

#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

namespace blackjack::inspector {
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
    return secrets().hides_hole_card(round) && (sight_ == Sight::player || round.number > 0);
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
    call_off_hunt();
    const Seq decision_at_cursor = std::min(cursor_.place().seq(), game().events()) + 1;
    hunt_ = std::make_unique<Pending<NearestMistake>>(
        wake_, std::bind_front(nearest_mistake, game(), decision_at_cursor, direction, yardstick_));
}

void OpenGame::grade_whole_game() {
    game().start().sound();
    if (!sweep_) sweep_ = std::make_unique<GradeSweep>(game(), yardstick_, wake_);
}

void OpenGame::keep_to_box(std::optional<BoxNumber> box) {
    const int boxes = game().setup().rules.boxes;
    if (box > boxes) throw Error(fmt::format("There is no box {}: this table has {}.", *box, boxes_text(boxes)));
    box_ = boxes > 1 ? box : std::nullopt;
}

}  // namespace blackjack::inspector
