// What `conform` found: for a person, as JSON, and for CI.
#pragma once

#include <blackjack/conform_lines.hpp>

#include "cli/test_report.hpp"

namespace blackjack {

struct ConformFindings {
    Payouts payouts = Payouts::exact;
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    std::int64_t known = 0;                       ///< They failed just as the file of known differences says.
    std::map<std::string, std::int64_t> skips{};  ///< By reason.
    std::int64_t rounded = 0;                     ///< Of those that passed or failed: with a net in whole chips.
    std::int64_t gone = 0;                        ///< Known differences that are no more.
    std::vector<FailureGroup> groups{};
    std::vector<std::filesystem::path> saved{};  ///< For each group, if they have been.
    std::optional<std::string> updated{};        ///< The file of known differences, if the failures are now in it.

    std::int64_t skipped() const;
    std::int64_t cases() const { return passed + failed + known + skipped(); }
    bool is_all_skipped() const { return passed + failed + known == 0; }
    bool ok() const { return !is_all_skipped() && (failed == 0 || updated); }
};

void print_findings(const ConformFindings& findings);
Json findings_json(const ConformFindings& findings);
/// A test for each group, each reason to skip, the known differences, and the cases that passed.
void add_findings(const ConformFindings& findings, JUnit& junit);

}  // namespace blackjack
