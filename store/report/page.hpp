// A report as one HTML file that loads nothing. Its style and scripts are the files in assets/.
#pragma once

#include <string>

#include <blackjack/report.hpp>

namespace blackjack {

std::string report_page(const ReportContents& contents);

}  // namespace blackjack
