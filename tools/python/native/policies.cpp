// Policies. Here one is a list of numbered actions, one for each of `all_observations`.
#include <blackjack/files.hpp>
#include <blackjack/learning.hpp>
#include <blackjack/notation.hpp>

#include "native/native.hpp"

namespace blackjack {
namespace {

using Choices = std::vector<std::size_t>;

std::size_t number_of(Action action) {
    return static_cast<std::size_t>(std::ranges::find(numbered_actions, action) - numbered_actions.begin());
}

class Judge {
public:
    explicit Judge(const Rules& rules) : rules_(rules), observations_(all_observations(rules)) {}

    auto states() const {
        std::vector<std::array<int, 10>> all;
        all.reserve(observations_.size());
        for (const Observation& seen : observations_) all.push_back(members_of(seen, rules_.opponent));
        return all;
    }

    Choices choices_of(const std::string& chart_name) const {
        const Chart chart =
            Job().run([&](const Watch& watch) { return choose_chart(chart_name, rules_, {}, watch).chart; });
        Choices choices;
        for (const Observation& seen : observations_) choices.push_back(number_of(chart.as_play()(seen)));
        return choices;
    }

    double value(const std::optional<Choices>& choices, const py::object& on_progress) const {
        return Job(on_progress).run([&](const Watch& watch) {
            return policy_value(rules_, shoe_without(rules_, {}), choices ? policy_of(*choices) : nullptr, watch);
        });
    }

    /// For each state, the members of `blackjack.Regret` that follow it.
    py::list regrets(const Choices& choices, const py::object& on_progress) const {
        py::list all;
        for (const StateRegret& state :
             Job(on_progress).run([&](const Watch& watch) { return regrets_of(rules_, policy_of(choices), watch); })) {
            py::dict values;
            for (const Action action : to_list(state.seen.legal)) values[py::cast(name(action))] = state.values[action];
            all.append(
                py::make_tuple(name(state.chosen), name(state.values.best()), values, state.regret(), state.visits));
        }
        return all;
    }

private:
    FixedPlay policy_of(const Choices& choices) const {
        std::unordered_map<std::uint32_t, Action> actions;
        for (std::size_t index = 0; const Observation& seen : observations_)
            actions[seen.key()] = played_for(numbered_actions.at(choices.at(index++)), seen.legal);
        // A solver also asks of hands that no round can bring, and those count for nothing.
        return [actions](const Observation& seen) {
            const auto found = actions.find(seen.key());
            return found == actions.end() ? passive_action(seen.legal) : found->second;
        };
    }

    Rules rules_;
    std::vector<Observation> observations_;
};

}  // namespace

void bind_policies(py::module_& module) {
    py::list names;
    for (const Action action : numbered_actions) names.append(name(action));
    module.attr("ACTIONS") = py::tuple(names);
    py::class_<Judge>(module, "Judge")
        .def(py::init<Rules>())
        .def("states", &Judge::states)
        .def("choices_of", &Judge::choices_of)
        .def("value", &Judge::value)
        .def("regrets", &Judge::regrets);
}

}  // namespace blackjack
