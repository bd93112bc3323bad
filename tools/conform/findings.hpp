// What `conform` found: for a person, as JSON, for CI, and as logs.
#pragma once

#include <filesystem>
#include <string>

#include "engine/analysis/conformance/diagnosis.hpp"

namespace blackjack {

struct Findings {
    std::int64_t cases = 0;
    std::int64_t failed = 0;
    std::vector<FailureGroup> groups{};
    std::vector<std::filesystem::path> saved{};  ///< For each group, if they have been.
};

/// Each group's smallest round, as the log of a stacked game.
void save_logs(Findings& findings, const std::filesystem::path& folder);

void print_findings(const Findings& findings);
std::string findings_json(const Findings& findings);

bool is_junit_report(const std::filesystem::path& file);
/// A test for each group, and one for the cases that passed.
std::string junit_xml(const Findings& findings);
/// For a run that broke off, so that CI does not read an older file.
std::string junit_error_xml(const std::string& message);

}  // namespace blackjack
