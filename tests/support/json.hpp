#pragma once

#include <stdexcept>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace blackjack::test {

using Json = nlohmann::json;

inline std::vector<Json> json_lines(const std::string& text) {
    std::vector<Json> values;
    for (const std::string& line : lines_of(text)) values.push_back(Json::parse(line));
    return values;
}

/// A file of tests/cases. It throws if there are none, so that a loop over them cannot pass by doing nothing.
inline std::vector<Json> cases(const std::string& file) {
    auto found = json_lines(read_file(project_root / "tests/cases" / file));
    if (found.empty()) throw std::runtime_error(file + " has no cases");
    return found;
}

inline std::string text(const Json& value) { return value.get<std::string>(); }

/// The preset with the case's `set` changes, as `rules_of` takes them.
inline std::string rules_in(const Json& example, std::string rules) {
    for (const Json& change : example.value("set", Json::array())) rules += " " + text(change);
    return rules;
}

}  // namespace blackjack::test
