// The parts of a report's page. An element with `data-fact` repeats something from the record, and the page's script
// holds it to that.
#pragma once

#include <blackjack/report.hpp>

namespace blackjack {

/// What this program found when it made the page.
Html verdict_section(const ReportContents& contents);
/// What is and is not proved.
Html proof_section(const ReportContents& contents);
/// Which log is on offer, and what to do with it.
Html download_section(const ReportContents& contents);

Html round_section(const CheckedRound& checked);

}  // namespace blackjack
