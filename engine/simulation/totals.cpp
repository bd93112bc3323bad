#include <cmath>
#include <limits>

#include <blackjack/simulation.hpp>

namespace blackjack {
namespace {

constexpr double chip = one_chip.hundredths;

double in_chips(WideSum hundredths) { return static_cast<double>(hundredths) / chip; }

double mean(WideSum hundredths, std::int64_t rounds) {
    return rounds == 0 ? 0 : in_chips(hundredths) / static_cast<double>(rounds);
}

}  // namespace

RoundResult RoundResult::of(const Table& settled, std::optional<BoxNumber> only) {
    RoundResult result{.stake = {}, .net = {}, .dealer_bust = settled.dealer.total().bust()};
    for (const TableBox& box : settled.boxes) {
        if (only.value_or(box.number) != box.number) continue;
        result.stake += box.stake;
        result.net += box.net();
        for (const PlayerHand& hand : box.hands) result.player_bust = result.player_bust || hand.cards.total().bust();
    }
    return result;
}

Sums& Sums::operator+=(const Sums& other) {
    rounds += other.rounds;
    staked += other.staked;
    net += other.net;
    squared_net += other.squared_net;
    return *this;
}

double Sums::value() const { return staked == 0 ? 0 : in_chips(net) / in_chips(staked); }
double Sums::average_bet() const { return mean(staked, rounds); }
double Sums::per_round() const { return mean(net, rounds); }
double Sums::mean_square() const { return mean(squared_net, rounds) / chip; }

void Totals::add(const RoundResult& result, std::optional<int> count, std::int64_t times) {
    const WideSum all_net = WideSum{result.net.hundredths} * times;
    const Sums sums{times, WideSum{result.stake.hundredths} * times, all_net, all_net * result.net.hundredths};
    Sums::operator+=(sums);
    if (count) by_count[*count] += sums;
    wins += result.net > Money{} ? times : 0;
    losses += result.net < Money{} ? times : 0;
    pushes += result.net == Money{} ? times : 0;
    sat_out += result.stake == Money{} ? times : 0;
    player_busts += result.player_bust ? times : 0;
    dealer_busts += result.dealer_bust ? times : 0;
}

Totals& Totals::operator+=(const Totals& other) {
    Sums::operator+=(other);
    for (const auto& [count, sums] : other.by_count) by_count[count] += sums;
    wins += other.wins;
    losses += other.losses;
    pushes += other.pushes;
    sat_out += other.sat_out;
    player_busts += other.player_busts;
    dealer_busts += other.dealer_busts;
    return *this;
}

double Totals::deviation() const { return per_round_error() * std::sqrt(rounds); }

double Totals::per_round_error() const {
    if (rounds < 2) return 0;
    return std::sqrt(std::max(0.0, mean_square() - per_round() * per_round()) / static_cast<double>(rounds - 1));
}

double Totals::standard_error() const { return staked == 0 ? 0 : per_round_error() / average_bet(); }

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The deviation is known far sooner than the win, so each figure's interval is the win's, put through its formula.
template <typename Formula>
Estimate from_the_win(const Totals& totals, Formula formula) {
    const double margin = has_too_few_bets(totals) ? infinity : errors_in_95_percent * totals.per_round_error();
    const double at_worst = formula(totals.per_round() - margin);
    const double at_best = formula(totals.per_round() + margin);
    return {formula(totals.per_round()), std::min(at_worst, at_best), std::max(at_worst, at_best)};
}

bool has_n0(const Totals& totals) { return totals.net > 0 && totals.deviation() > 0; }

double n0_at(double win, const Totals& totals) { return win > 0 ? std::pow(totals.deviation() / win, 2) : infinity; }

}  // namespace

Estimate win_of(const Totals& totals) { return from_the_win(totals, std::identity()); }

std::optional<Estimate> n0_of(const Totals& totals) {
    if (!has_n0(totals)) return std::nullopt;
    return from_the_win(totals, [&](double win) { return n0_at(win, totals); });
}

std::optional<Estimate> score_of(const Totals& totals) {
    if (!has_n0(totals)) return std::nullopt;
    return from_the_win(totals, [&](double win) { return 1e6 / n0_at(win, totals); });
}

// A walk with this drift, and the chance that it touches a floor.
double chance_of_ruin(double win, double variance, double bankroll, std::optional<std::int64_t> within) {
    const double exponent = -2 * win * bankroll / variance;
    if (!within) return win > 0 ? std::exp(exponent) : 1;
    if (std::isinf(win)) return win > 0 ? 0 : 1;
    const auto rounds = static_cast<double>(*within);
    const auto chance_below = [&](double chips) { return std::erfc(-chips / std::sqrt(2 * variance * rounds)) / 2; };
    const double ends_broke = chance_below(-bankroll - win * rounds);
    const double comes_back = std::exp(exponent + std::log(chance_below(-bankroll + win * rounds)));
    return std::min(ends_broke + comes_back, 1.0);
}

Estimate risk_of_ruin(const Totals& totals, const BetRamp& bets, double bankroll, std::optional<std::int64_t> within) {
    if (totals.staked == 0) return {0, 0, bets.ever_bets() ? 1.0 : 0.0};
    const double variance = std::pow(totals.deviation(), 2);
    return from_the_win(totals, [&](double win) { return chance_of_ruin(win, variance, bankroll, within); });
}

std::optional<double> rounds_needed(const Totals& totals) {
    const double margin = errors_in_95_percent * totals.per_round_error();
    const bool surely_loses = totals.per_round() + margin < 0;
    if (margin == 0 || surely_loses || margin <= totals.per_round() / 10) return std::nullopt;
    const double largest_likely_win = totals.per_round() + margin;
    return static_cast<double>(totals.rounds) * std::max(1.0, std::pow(10 * margin / largest_likely_win, 2));
}

}  // namespace blackjack
