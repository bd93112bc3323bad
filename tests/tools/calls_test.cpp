// Makes the calls that a release answered, and holds today's programs to those answers.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

struct Call {
    std::string comparison;
    std::string command;
    std::string output{};
    int status = -1;
};

std::vector<Call> recorded_calls() {
    std::vector<Call> calls;
    for (const std::string& line : lines_of(read_file(project_root / "tests/cases/calls.txt"))) {
        if (line.starts_with("  ")) {
            calls.back().output += line.substr(2) + "\n";
        } else if (line.starts_with("exit ")) {
            calls.back().status = std::stoi(line.substr(5));
        } else if (!line.empty()) {
            calls.push_back({line.substr(0, line.find(':')), line.substr(line.find(':') + 2)});
        }
    }
    return calls;
}

bool still_holds(const Json& promised, const Json& given, bool may_grow = false) {
    if (promised.is_number_float())
        return given.is_number() && std::abs(promised.get<double>() - given.get<double>()) < 1e-9;
    if (!promised.is_structured() || promised.type() != given.type()) return promised == given;
    if (promised.is_array()) {
        return (may_grow ? given.size() >= promised.size() : given.size() == promised.size()) &&
               std::equal(promised.begin(), promised.end(), given.begin(),
                          [](const Json& one, const Json& other) { return still_holds(one, other); });
    }
    return std::ranges::all_of(promised.get_ref<const Json::object_t&>(), [&](const auto& member) {
        const auto& [key, value] = member;
        return given.contains(key) && still_holds(value, given[key], key == "presets");
    });
}

}  // namespace

TEST_CASE("a report may gain keys but not lose or change one") {
    const Json promised = Json::parse(R"({"games":[{"net":100,"ev":0.5}]})");
    CHECK(still_holds(promised, Json::parse(R"({"games":[{"net":100,"ev":0.5,"box":1}],"new":true})")));
    for (const char* broken : {R"({"games":[{"net":101,"ev":0.5}]})", R"({"games":[{"net":100,"ev":0.51}]})",
                               R"({"games":[{"net":100}]})", R"({"games":[]})", R"({"games":{}})"}) {
        CHECK_FALSE(still_holds(promised, Json::parse(broken)));
    }
}

TEST_CASE("every call that release 1 answered gets the same answer") {
    const Sandbox sandbox;
    const std::vector<Call> calls = recorded_calls();
    REQUIRE(calls.size() > 70);
    for (const Call& call : calls) {
        const Result result = sandbox.run(call.command);
        INFO(call.command << "\npromised:\n" << call.output << "given:\n" << result.out << result.err);
        CHECK(result.status == call.status);
        if (call.comparison == "bytes") CHECK(result.out == call.output);
        if (call.comparison == "json") CHECK(still_holds(Json(json_lines(call.output)), Json(json_lines(result.out))));
    }
}

}  // namespace blackjack::test
