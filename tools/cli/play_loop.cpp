#include "cli/play_loop.hpp"

#include "cli/output.hpp"

namespace blackjack {
namespace {

// A strategy plays each batch while the last is written.
constexpr Seq events_per_batch = 16'000;
constexpr std::chrono::milliseconds longest_batch(100);

}  // namespace

void PlayLoop::play() {
    try {
        play_rounds();
    } catch (const Stopped&) {
        if (!orders_.strategy) throw;  // a strategy's last batch was nobody's move, and was never shown
    } catch (const std::exception&) {
        try {
            finish_commit();
        } catch (const std::exception&) {  // NOLINT(*-empty-catch): the first failure is the one to report
        }
        throw;
    }
    finish_commit();
}

void PlayLoop::play_rounds() {
    const Watch progress{.progress = watch(orders_.rounds.value_or(0)).progress};
    for (std::int64_t played = 0; played != orders_.rounds && !interrupted(); ++played) {
        if (game_.awaits() != Awaited::action && !deal(played)) break;
        if (!finish_round()) break;
        const bool batch_is_full = game_.state().seq - committed_seq_ >= events_per_batch;
        if (batch_is_full || !orders_.bet || Clock::now() - committed_at_ >= longest_batch) {
            commit_batch(batch_is_full && orders_.bet);
            if (orders_.shows_progress) progress.report("playing", played + 1, *orders_.rounds);
        }
    }
    commit_batch();
    if (orders_.script && !orders_.script->empty() && !interrupted() && !game_.ending()) {
        throw Error(fmt::format("{} left over after the last round, from '{}' on: raise --rounds or shorten --actions",
                                count_of(std::ssize(*orders_.script), "action"), name(orders_.script->front())));
    }
}

bool PlayLoop::deal(std::int64_t rounds_played) {
    const bool person_decides = !orders_.strategy && !orders_.script;
    if (game_.ending() || (prompter_ && prompter_->is_leaving())) return false;
    if (game_.awaits() == Awaited::client_seed && !get_first_client_seed()) return false;
    if (orders_.bet && person_decides && rounds_played > 0 && !prompter().ready_for_next_deal()) return false;
    const auto stakes = next_stakes();
    if (!stakes && orders_.script && !orders_.script->empty() && !interrupted())
        throw Error("no bet was given, so --actions has actions left over");
    if (!stakes) return false;
    step(StartRound{*stakes, now()});
    return true;
}

bool PlayLoop::get_first_client_seed() {
    const bool somebody_is_asked = (!orders_.strategy && !orders_.script) || !orders_.bet;
    if (somebody_is_asked && orders_.asked != Asked::piped_person) return prompter().ask_client_seed();
    return !game_.give_client_seed(random_seed());
}

std::optional<std::vector<Money>> PlayLoop::next_stakes() {
    const State& state = game_.state();
    if (orders_.strategy_bets) return cut_to_limits(state, orders_.strategy->stakes(player_view(state)));
    if (!orders_.bet) return prompter().bet(bet_question());
    if (orders_.cuts_bet) return cut_to_limits(state, *orders_.bet);
    const auto refusal = refusal_by_limits(state, *orders_.bet);
    if (!refusal || orders_.asked != Asked::keyboard) return orders_.bet;
    display_.complain(message(*refusal));
    return prompter().bet(bet_question());
}

BetQuestion PlayLoop::bet_question() const {
    const State& state = game_.state();
    BetQuestion question{state.rules(),          orders_.own_box,     needs_new_shoe(state),
                         stakes_on(state.table), state.setup->limits, state.balance};
    if (question.last.empty() || orders_.own_box)
        question.last.assign(static_cast<std::size_t>(state.rules().boxes), one_chip);
    if (const auto box = orders_.own_box)
        question.last[static_cast<std::size_t>(*box - 1)] = std::max(state.table.box(*box).stake, one_chip);
    question.last = cut_to_limits(state, question.last);
    return question;
}

bool PlayLoop::finish_round() {
    while (game_.awaits() == Awaited::action) {
        const auto action = next_action();
        if (!action) return false;
        step(*action);
    }
    return true;
}

std::optional<Action> PlayLoop::next_action() {
    const PlayerView view = player_view(game_.state());
    if (orders_.strategy) return orders_.strategy->choose(view);
    if (orders_.own_box && view.box != orders_.own_box) return orders_.neighbours->choose(view);
    if (!orders_.script) return prompter().action(view);
    if (orders_.script->empty()) return std::nullopt;
    const Action action = orders_.script->front();
    orders_.script->pop_front();
    return action;
}

void PlayLoop::step(const Command& command) {
    if (const auto refusal = batched_ != nullptr ? batched_->stage(command) : game_.submit(command)) {
        if (std::holds_alternative<StartRound>(command)) {
            commit_batch();  // the rounds before it count
            throw Refused(*refusal);
        }
        if (orders_.script || orders_.strategy)
            throw Error(fmt::format("round {}: {}", game_.state().round, message(*refusal)));
        display_.complain(message(*refusal));
    } else if (batched_ == nullptr) {
        show_committed();
    }
}

void PlayLoop::commit_batch(bool in_background) {
    finish_commit();
    const bool has_grown = std::exchange(committed_seq_, game_.state().seq) != game_.state().seq;
    if (batched_ != nullptr && has_grown && in_background) {
        under_way_ = std::make_unique<Commit>(std::vector{batched_});
        under_way_->begin(writer_);
    } else if (batched_ != nullptr && has_grown) {
        batched_->commit();
        show_committed();
    }
    committed_at_ = Clock::now();
}

void PlayLoop::finish_commit() {
    if (!under_way_) return;
    const std::unique_ptr<Commit> commit = std::move(under_way_);
    commit->finish();
    show_committed();
}

void PlayLoop::show_committed() {
    display_.show(game_.committed());
    if (orders_.strategy || orders_.script) flush_output();  // a prompt flushes for itself
}

Prompter& PlayLoop::prompter() {
    if (!prompter_) prompter_.emplace(game_, display_, orders_.asked, orders_.yardstick);
    return *prompter_;
}

}  // namespace blackjack
