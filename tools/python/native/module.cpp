// The module, its exceptions and its rules.
#include <blackjack/codes.hpp>
#include <blackjack/files.hpp>
#include <blackjack/json.hpp>
#include <blackjack/system.hpp>

#include "native/native.hpp"

namespace blackjack {
namespace {

void raise_in_python(const char* kind, const Error& error, std::string_view code) {
    const py::object type = py::module_::import("blackjack.errors").attr(kind);
    PyErr_SetObject(type.ptr(), type(with_stray_bytes_replaced(error.what()), code).ptr());
}

void translate(std::exception_ptr thrown) try {
    std::rethrow_exception(std::move(thrown));
} catch (const Refused& error) {
    raise_in_python("Refused", error, name(error.refusal.code));
} catch (const Damage& error) {
    raise_in_python("Damage", error, name(Fault::Code::broken_file));
} catch (const Error& error) {
    raise_in_python("Error", error, name(error.cause));
}

void bind_rules(py::module_& module) {
    py::class_<Rules>(module, "Rules")
        .def(py::init([](const std::string& base, const std::vector<std::string>& changes) {
            return choose_rules(base, changes);
        }))
        .def("json", [](const Rules& rules) { return rules_json(rules).text(); })
        .def("text", rules_text);
    module.def("rules_of_strategy", rules_of_strategy);

    py::list names;
    for (const Preset& each : presets()) names.append(each.name);
    module.attr("PRESETS") = py::tuple(names);
}

}  // namespace
}  // namespace blackjack

PYBIND11_MODULE(_native, module) {
    using namespace blackjack;
    py::register_local_exception_translator(translate);
    module.attr("VERSION") = BLACKJACK_VERSION;
    module.attr("LARGEST_NUMBER") = largest_number;
    module.attr("LARGEST_BET") = largest_bet_in_chips;
    module.attr("LARGEST_BANKROLL") = largest_bankroll_in_chips;
    module.attr("FEWEST_BETS") = fewest_bets;
    module.attr("MOST_THREADS") = most_threads;
    module.def("random_seed", random_seed);
    module.def("whole_number", whole_number);
    for (const auto bind :
         {bind_rules, bind_game, bind_analysis, bind_simulation, bind_records, bind_policies, bind_episodes})
        bind(module);
}
