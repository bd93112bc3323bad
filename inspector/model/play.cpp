#include "model/play.hpp"

#include <blackjack/system.hpp>
#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

std::size_t place_of(BoxNumber box) { return static_cast<std::size_t>(box - 1); }

Money next_round_figure(Money bet, int direction) {
    constexpr auto steps = std::to_array<std::int64_t>(
        {1, 2, 5, 10, 15, 20, 25, 50, 75, 100, 200, 500, 1000, 5000, 10'000, 100'000, largest_bet_in_chips});
    const std::int64_t chips = bet.hundredths / one_chip.hundredths;
    const auto place = direction > 0 ? std::ranges::upper_bound(steps, chips) - steps.begin()
                                     : std::ranges::lower_bound(steps, chips) - steps.begin() - 1;
    return one_chip * steps[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(place, 0, std::ssize(steps) - 1))];
}

}  // namespace

Play::Play(Recorder recorder, const Yardstick& yardstick, Wake wake)
    : game_(std::move(recorder)), job_(std::move(wake)) {
    const Rules& rules = setup().rules;
    const std::vector<Money> last_stakes = stakes_on(game_.state().table);
    if (setup().own_box) neighbours_ = best_chart(rules);
    if (game_.awaits() == Awaited::client_seed) game_.give_client_seed(random_seed());
    play_other_boxes();
    offer(last_stakes.empty() ? stakes_for(rules, one_chip, std::nullopt) : last_stakes);
    job_.post([this, rules, yardstick](const Watch&) {
        const auto plan = (yardstick.kind() == Yardstick::Kind::perfect ? Yardstick() : yardstick).plan_for(rules);
        plan_.with([&](std::shared_ptr<const Plan>& shared) { shared = plan; });
    });
}

std::vector<Money> Play::stakes() const {
    std::vector<Money> stakes = stakes_for(setup().rules, one_chip, std::nullopt);
    for (const auto& [box, typed] : bets_) {
        const auto chips = typed.text().empty() ? 0 : parse_integer(typed.text());
        if (!chips) throw Error(fmt::format("{} is not a bet: give whole chips.", quote(typed.text())));
        stakes[place_of(box)] = one_chip * *chips;
    }
    return stakes;
}

void Play::offer(std::vector<Money> stakes) {
    stakes = cut_to_limits(game_.state(), std::move(stakes));
    for (BoxNumber box = 1; box <= setup().rules.boxes; ++box) {
        const std::int64_t chips = stakes[place_of(box)].hundredths / one_chip.hundredths;
        if (setup().is_players(box)) bets_.insert_or_assign(box, TypedNumber(std::to_string(chips)));
    }
}

void Play::choose_box(std::optional<BoxNumber> box) {
    chosen_box_ = bets_.size() > 1 ? box : std::nullopt;
    for (auto& [each, typed] : bets_) typed = TypedNumber(typed.text());
}

void Play::step_box(int direction) {
    const int choices = setup().rules.boxes + 1;
    const BoxNumber box = (chosen_box_.value_or(0) - direction + choices) % choices;
    choose_box(box == 0 ? std::nullopt : std::optional(box));
}

void Play::type(std::string_view key) {
    for (auto& [box, typed] : bets_) {
        if (takes_bets() && chosen_box_.value_or(box) == box) typed.type(key);
    }
}

void Play::change_bet(int direction) {
    if (!takes_bets()) return;
    std::vector<Money> changed = stakes();
    const Money least = setup().limits.min_bet.value_or(one_chip);
    for (const auto& [box, typed] : bets_) {
        Money& bet = changed[place_of(box)];
        if (chosen_box_.value_or(box) != box || (direction < 0 && bet == Money{})) continue;
        bet = chosen_box_ && direction < 0 && bet <= least ? Money{} : next_round_figure(bet, direction);
    }
    offer(changed);
}

void Play::deal() {
    choose_box(chosen_box_);  // so that a bet which is refused is typed over
    record(StartRound{stakes(), now()});
}

void Play::record(const Command& command) {
    submit(command);
    shows_hint = false;
    play_other_boxes();
    if (!game_.state().table.open) offer(stakes_on(game_.state().table));
}

void Play::submit(const Command& command) {
    if (setup().is_dealt(Dealt::by_move)) game_.give_client_seed(random_seed());  // so the house can foresee no card
    throw_if_refused(game_.submit(command));
}

void Play::play_other_boxes() {
    while (neighbours_ && game_.awaits() == Awaited::action) {
        const PlayerView view = player_view(game_.state());
        if (view.box == setup().own_box) return;
        submit(neighbours_->choose(view));
    }
}

}  // namespace blackjack::inspector
