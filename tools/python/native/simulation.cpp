// Simulation, and the pickles in which strategies and totals travel between machines. A strategy goes as it was worked
// out, so that no worker needs its file, or can round its way to another plan.
#include <blackjack/files.hpp>
#include <blackjack/results.hpp>

#include "native/native.hpp"

namespace blackjack {
namespace {

/// Whole numbers in a row. `pack` names a value's members once, for writing and for reading alike.
class Pickle {
public:
    using Data = std::pair<std::string, std::vector<std::int64_t>>;

    Pickle() = default;
    explicit Pickle(Data data) : numbers_(std::move(data.second)), next_(0) {
        if (data.first != BLACKJACK_VERSION)
            throw Error("this came from blackjack " + printable(data.first) + ", and here is " BLACKJACK_VERSION);
    }

    Data data() const { return {BLACKJACK_VERSION, numbers_}; }

    template <typename... Values>
    void operator()(Values&... values) {
        (pack(values), ...);
    }

private:
    template <typename Whole>
    void pack(Whole& whole)
        requires std::is_scalar_v<Whole>
    {
        if (next_) {
            whole = static_cast<Whole>(numbers_.at((*next_)++));
        } else {
            numbers_.push_back(static_cast<std::int64_t>(whole));
        }
    }
    void pack(WideSum& sum) {
        auto high = static_cast<std::int64_t>(sum >> 64);
        auto low = static_cast<std::uint64_t>(sum);
        (*this)(high, low);
        sum = WideSum{high} << 64 | low;
    }
    template <typename Value>
    void pack(std::optional<Value>& value) {
        bool is_there = value.has_value();
        pack(is_there);
        if (is_there) pack(value ? *value : value.emplace());
    }
    template <typename Key, typename Value>
    void pack(std::map<Key, Value>& map) {
        std::vector<std::pair<Key, Value>> items(map.begin(), map.end());
        std::size_t size = items.size();
        pack(size);
        items.resize(size);
        for (auto& [key, value] : items) (*this)(key, value);
        map = {items.begin(), items.end()};
    }

    void pack(Money& money) { pack(money.hundredths); }
    void pack(ChartCell& cell) { (*this)(cell.first.type, cell.first.value, cell.second.type, cell.second.value); }
    void pack(Advice& advice) { (*this)(advice.first, advice.otherwise); }
    void pack(IndexPlay& index) { (*this)(index.at, index.play, index.below); }
    void pack(Sums& sums) { (*this)(sums.rounds, sums.staked, sums.net, sums.squared_net); }
    void pack(Totals& totals) {
        (*this)(static_cast<Sums&>(totals), totals.wins, totals.losses, totals.pushes, totals.sat_out,
                totals.player_busts, totals.dealer_busts, totals.by_count);
    }
    void pack(Counting& counting) {
        for (RunningCount& tag : counting.tags) pack(tag.hundredths);
        (*this)(counting.start.hundredths, counting.true_count);
    }
    void pack(Chart& chart) {
        Opponent opponent = chart.opponent();
        pack(opponent);
        Chart packed(opponent);
        for (const ChartHand row : Chart::rows(true)) {
            for (const ChartHand column : Chart::columns(opponent)) {
                std::optional<Advice> advice = chart.at(row, column);
                pack(advice);
                if (advice) packed.set(row, column, *advice);
            }
        }
        chart = packed;
    }
    void pack(std::optional<Plan>& plan) {
        bool is_there = plan.has_value();
        pack(is_there);
        if (is_there && !plan) plan = Plan{Chart(Opponent::dealer)};
        if (is_there) (*this)(plan->chart, plan->counting, plan->insure_at, plan->indices, plan->surrenders);
    }

    std::vector<std::int64_t> numbers_;
    std::optional<std::size_t> next_;  ///< If it is being read.
};

/// A strategy's parts.
struct Player {
    std::optional<Plan> plan{};
    std::map<int, Money> bets{};
    std::optional<BoxNumber> own_box{};
    std::optional<Plan> neighbours{};

    Strategy strategy() const {
        Strategy made(StartedBy::bot, plan, BetRamp(bets));
        if (own_box) made.keep_to_box(*own_box, neighbours.value().chart);
        return made;
    }
};

void pack(Pickle& pickle, Player& player) { pickle(player.plan, player.bets, player.own_box, player.neighbours); }
void pack(Pickle& pickle, Totals& totals) { pickle(totals); }

template <typename Value>
auto pickling() {
    return py::pickle(
        [](Value value) {
            Pickle pickle;
            pack(pickle, value);
            return pickle.data();
        },
        [](Pickle::Data data) {
            Pickle pickle(std::move(data));
            Value value;
            pack(pickle, value);
            return value;
        });
}

Player player_of(const std::string& name_or_file, const Rules& rules, std::optional<std::int64_t> bet,
                 std::optional<BoxNumber> box, const py::object& on_progress) {
    if (bet && !rules.betting) throw Refused({Refusal::Code::no_betting});
    Strategy strategy = Job(on_progress).run([&](const Watch& watch) {
        return choose_strategy(name_or_file, rules, {box, !bet}, watch);
    });
    if (bet) strategy.bet_flat({*bet});
    return {strategy.plan(), strategy.bets().steps(), strategy.own_box(), strategy.neighbours()};
}

Totals totals_of(const Setup& setup, const Player& player, std::int64_t rounds, ShoeNumber first_shoe, ShoeNumber shoes,
                 int threads, const py::object& on_progress) {
    return Job(on_progress).run([&](const Watch& watch) {
        return simulate({setup, rounds, threads, nullptr, first_shoe, shoes}, player.strategy(), watch);
    });
}

}  // namespace

void bind_simulation(py::module_& module) {
    py::class_<Player>(module, "Player")
        .def(py::init(&player_of))
        .def(pickling<Player>())
        .def(
            "pace",
            [](const Player& player, const Rules& rules) {
                const Pace pace = pace_of(rules, player.strategy());
                return std::pair(pace.effort_of_a_round, pace.rounds_in_a_shoe);
            },
            py::call_guard<py::gil_scoped_release>());
    py::class_<Totals>(module, "Totals")
        .def(py::init())
        .def(pickling<Totals>())
        .def("rounds", [](const Totals& totals) { return totals.rounds; })
        .def("add", [](Totals& totals, const Totals& more) { totals += more; })
        .def("json", [](const Totals& totals, const Setup& setup, const Player& player,
                        std::optional<std::int64_t> bankroll, std::optional<std::int64_t> trip) {
            return totals_json(totals, setup.seed, BetRamp(player.bets), {money_of(bankroll), trip}).text();
        });
    module.def("simulate", totals_of);
}

}  // namespace blackjack
