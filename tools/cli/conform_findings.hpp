// What `conform` found: for a person, and for CI.
#pragma once

#include <blackjack/conform.hpp>

#include "cli/test_report.hpp"

namespace blackjack {

void print_findings(const ConformFindings& findings);
/// A test for each group, each reason to skip, the known differences, and the cases that passed.
void add_findings(const ConformFindings& findings, JUnit& junit);

}  // namespace blackjack
