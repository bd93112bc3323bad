#include "cli/conform_findings.hpp"

namespace blackjack {
namespace {

constexpr const char* nothing_was_tested = "Every case was skipped, so nothing was tested.";

using Skip = std::pair<std::string, std::int64_t>;

/// The commonest first. A reason may name a card, so there can be thousands: the rarest are put together.
std::vector<Skip> commonest_skips(const ConformFindings& findings) {
    constexpr std::size_t most_reasons = 10;
    std::vector<Skip> skips(findings.skips.begin(), findings.skips.end());
    std::ranges::sort(skips, {}, [](const Skip& skip) { return std::pair(-skip.second, skip.first); });
    for (; skips.size() > most_reasons; skips.pop_back())
        skips[most_reasons - 1] = {"other reasons, which --json lists",
                                   skips[most_reasons - 1].second + skips.back().second};
    return skips;
}

ShownCause shown_group(const ConformFindings& findings, std::size_t index) {
    const FailureGroup& group = findings.groups[index];
    ShownCause shown{heading_text(group),
                     fmt::format("{} of {}", with_commas(group.failed), count_of(group.alike, "case")),
                     failure_lines(group.smallest, narrator())};
    if (index < findings.saved.size()) shown.lines.push_back("  Saved as " + display_name(findings.saved[index]));
    return shown;
}

void print_notes(const ConformFindings& findings) {
    for (const auto& [reason, cases] : commonest_skips(findings))
        say("Skipped {}: {}", count_of(cases, "case"), reason);
    if (findings.is_all_skipped()) say("{}", paint(Ink::bad, nothing_was_tested));
    if (findings.rounded > 0)
        say("In {}, the payout is rounded to whole chips: --whole-chips {} that.", count_of(findings.rounded, "case"),
            findings.payouts == Payouts::exact ? "would accept" : "has accepted");
    if (findings.updated) {
        say("{} now knows of {}, and has dropped {}.", display_name(*findings.updated),
            count_of(findings.failed, "more failure"), count_of(findings.gone, "old one"));
    } else if (findings.gone > 0) {
        say("{} did not come back: --update drops what is gone.", count_of(findings.gone, "known difference"));
    }
}

}  // namespace

void print_findings(const ConformFindings& findings) {
    for (std::size_t index = 0; index < findings.groups.size(); ++index) shown_group(findings, index).print();
    print_notes(findings);
    const auto unless_none = [](std::int64_t cases, std::string_view what) {
        return cases == 0 ? "" : fmt::format(", {} {}", with_commas(cases), what);
    };
    say("{}: {} passed, {}{}{}", count_of(findings.cases(), "case"), with_commas(findings.passed),
        paint(findings.ok() ? Ink::good : Ink::bad, with_commas(findings.failed) + " failed"),
        unless_none(findings.known, "known to differ"), unless_none(findings.skipped(), "skipped"));
}

void add_findings(const ConformFindings& findings, JUnit& junit) {
    using enum JUnit::Verdict;
    for (std::size_t index = 0; index < findings.groups.size(); ++index)
        junit.add(findings.updated ? skipped : failure, shown_group(findings, index));
    for (const auto& [reason, cases] : commonest_skips(findings))
        junit.add(skipped, "skipped: " + reason, count_of(cases, "case"));
    if (findings.known > 0) junit.add(skipped, "the known differences", count_of(findings.known, "case"));
    if (findings.passed > 0) junit.add(pass, "the cases that pass", count_of(findings.passed, "case"));
    if (findings.is_all_skipped()) junit.add(failure, "some case is played", nothing_was_tested);
}

}  // namespace blackjack
