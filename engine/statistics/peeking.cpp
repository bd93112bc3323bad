#include <cmath>
#include <numeric>

#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

#include "engine/statistics/tests.hpp"

namespace blackjack {
namespace {

template <typename Value>
double after_one_card(Total total, Value value) {
    static const ByPoints chances = chances_in(CardCounts::of_decks(1));
    double sum = 0;
    for (const int points : all_points) sum += chances[points] * value(total.plus(points));
    return sum;
}

}  // namespace

std::optional<double>& RoughOdds::slot(Known& known, Total player, Total opponent) {
    const auto index = [](Total total) { return 2 * static_cast<std::size_t>(total.value()) + (total.soft() ? 1 : 0); };
    return known[index(player)][index(opponent)];
}

double RoughOdds::stand(Total player, Total opponent) {
    if (player.bust()) return -1;
    if (!opponent_draws(rules_, opponent)) return in_chips(showdown(player, opponent, one_chip).net);
    auto& known = slot(standing_, player, opponent);
    if (!known) known = after_one_card(opponent, [&](Total next) { return stand(player, next); });
    return *known;
}

double RoughOdds::best(Total player, Total opponent) {
    return player.bust() ? -1 : std::max(stand(player, opponent), hit(player, opponent));
}

double RoughOdds::hit(Total player, Total opponent) {
    auto& known = slot(hitting_, player, opponent);
    if (!known) known = after_one_card(player, [&](Total next) { return best(next, opponent); });
    return *known;
}

double RoughOdds::double_down(Total player, Total opponent) {
    return 2 * after_one_card(player, [&](Total next) { return stand(next, opponent); });
}

namespace {

/// The worth of each action to a player who knows one more card, or none.
struct Outlook {
    double stand;
    double hit;
    double double_down;
    std::optional<int> points;
};

Outlook blind_outlook(RoughOdds& odds, Total hand, Total opponent) {
    return {odds.stand(hand, opponent), odds.hit(hand, opponent), odds.double_down(hand, opponent), std::nullopt};
}

Outlook informed_outlook(RoughOdds& odds, const PlayedChoice& choice, HiddenCard hidden, int points) {
    if (hidden == HiddenCard::hole) {
        Outlook outlook = blind_outlook(odds, choice.hand, choice.opponent.plus(points));
        outlook.points = points;
        return outlook;
    }
    const Total drawn = choice.hand.plus(points);
    return {odds.stand(choice.hand, choice.opponent), odds.best(drawn, choice.opponent),
            2 * odds.stand(drawn, choice.opponent), points};
}

/// One way in which a cheat might use the card.
struct Tendency {
    std::string_view deed;
    double share_of_the_time;
    bool (*applies)(const PlayedChoice&);
    bool (*is_done)(Action);
    bool (*is_called_for)(const Outlook&);
};

bool may_draw(const PlayedChoice& choice) {
    return choice.legal.contains(Action::hit) && choice.action != Action::split;
}
bool may_double(const PlayedChoice& choice) { return may_draw(choice) && choice.legal.contains(Action::double_down); }
bool may_insure(const PlayedChoice& choice) { return choice.legal.contains(Action::insure); }
bool is_stiff(const PlayedChoice& choice) {
    return may_draw(choice) && choice.hand.hard() >= 12 && choice.hand.hard() <= 17;
}

bool draws(Action action) { return takes_card(kind_of(action)); }
bool doubles(Action action) { return action == Action::double_down; }
bool insures(Action action) { return action == Action::insure; }

bool drawing_pays(const Outlook& outlook) { return outlook.hit > outlook.stand; }
bool doubling_pays(const Outlook& outlook) { return outlook.double_down > std::max(outlook.hit, outlook.stand); }
bool card_is_ten(const Outlook& outlook) { return outlook.points == ten_points; }
bool card_is_high(const Outlook& outlook) { return outlook.points >= 7; }

constexpr std::array<Tendency, PeekTest::habit_count> habits{{
    {"draw", 0.9, may_draw, draws, drawing_pays},
    {"draw", 0.25, may_draw, draws, drawing_pays},
    {"double", 0.7, may_double, doubles, doubling_pays},
    {"insure", 0.7, may_insure, insures, card_is_ten},
    {"draw to a high card", 0.95, is_stiff, draws, card_is_high},  // for a cheat who goes by a rule of thumb
}};

/// For each value of the hidden card, 1 if it called for what was done and 0 if not.
ByPoints agreement(RoughOdds& odds, const PlayedChoice& choice, HiddenCard hidden, const Tendency& habit) {
    ByPoints agrees;
    for (const int points : all_points) {
        const bool called_for = habit.is_called_for(informed_outlook(odds, choice, hidden, points));
        agrees[points] = called_for == habit.is_done(choice.action) ? 1 : 0;
    }
    return agrees;
}

/// The chance of this choice from somebody who is not looking, and who mostly plays by the book.
double chance_when_blind(RoughOdds& odds, const PlayedChoice& choice, const Tendency& habit) {
    const bool usual = habit.is_called_for(blind_outlook(odds, choice.hand, choice.opponent));
    return usual == habit.is_done(choice.action) ? 0.95 : 0.05;
}

double average(const ByPoints& chances, const ByPoints& values) {
    return std::inner_product(chances.values.begin(), chances.values.end(), values.values.begin(), 0.0);
}

}  // namespace

void PeekTest::add(RoughOdds& odds, std::span<const PlayedChoice> choices, const ByPoints& chances, Card card) {
    for (std::size_t index = 0; index < habits.size(); ++index) {
        const Tendency& habit = habits[index];
        ByPoints likelihoods;
        likelihoods.values.fill(1);
        for (const PlayedChoice& choice : choices) {
            if (!habit.applies(choice)) continue;
            const ByPoints agrees = agreement(odds, choice, hidden_, habit);
            const Trial trial = trial_of(chances, agrees, card);
            if (trial.highest - trial.lowest < 0.5) continue;  // every card calls for the same

            const double blind = (1 - habit.share_of_the_time) * chance_when_blind(odds, choice, habit);
            for (const int points : all_points) likelihoods[points] *= habit.share_of_the_time * agrees[points] + blind;
            Agreement& tally = (habit.is_done(choice.action) ? when_done_ : when_not_done_)[index];
            ++tally.choices;
            tally.called_for += {agrees[card.points()], average(chances, agrees)};
        }
        wagers_[index].add(trial_of(chances, likelihoods, card).scaled(1 / average(chances, likelihoods)));
    }
}

PeekTest& PeekTest::operator+=(const PeekTest& other) {
    const auto add_to = [](Agreement& sum, const Agreement& more) {
        sum.choices += more.choices;
        sum.called_for += more.called_for;
    };
    for (std::size_t index = 0; index < habits.size(); ++index) {
        wagers_[index] += other.wagers_[index];
        add_to(when_done_[index], other.when_done_[index]);
        add_to(when_not_done_[index], other.when_not_done_[index]);
    }
    return *this;
}

std::int64_t PeekTest::telling_choices() const { return when_done_[0].choices + when_not_done_[0].choices; }

Suspicion PeekTest::suspicion() const {
    const std::size_t oddest = joint_wealth(wagers_).richest;
    const Agreement& done = when_done_[oddest];
    const Agreement& not_done = when_not_done_[oddest];
    Count suited = done.called_for;
    suited += not_done.called_for;
    const auto unsuited = [](const Agreement& tally) {
        const auto all = static_cast<double>(tally.choices);
        return Count{all - tally.called_for.observed, all - tally.called_for.expected};
    };

    const std::string_view card = hidden_ == HiddenCard::hole ? "the hole card" : "the next card";
    return {fmt::format("Of {} whether to {}, {} suited {}, where a player who could not see it would manage about {}.",
                        count_of(done.choices + not_done.choices, "choice"), habits[oddest].deed,
                        with_commas(std::llround(suited.observed)), card, with_commas(std::llround(suited.expected))),
            fmt::format("Choices whether to {}, judged by {}", habits[oddest].deed, card),
            {{"yes, rightly", done.called_for},
             {"no, rightly", not_done.called_for},
             {"yes, wrongly", unsuited(done)},
             {"no, wrongly", unsuited(not_done)}}};
}

}  // namespace blackjack
