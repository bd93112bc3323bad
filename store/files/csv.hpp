// CSV as spreadsheets save it. No kept CSV library is packaged by both Debian 12 and conda-forge, hence this one.
#pragma once

#include "store/system/files.hpp"

namespace blackjack {

using Cells = std::vector<std::string>;

inline constexpr std::string_view csv_separators = ",;\t|";

/// Each cell is trimmed. Nothing if the text ends inside quotes.
std::optional<Cells> cut_cells(std::string_view text, char separator);

/// Throws Error if this first line is the start of a spreadsheet's own file.
void refuse_workbook(const LineReader& file, std::string_view first_line);

class CsvReader {
public:
    /// Skips to the first line that is a header when cut at commas, semicolons, tabs or bars, and keeps that separator.
    /// Throws Error, with what `why_none` then gives, if there is none.
    CsvReader(const std::filesystem::path& file, const std::function<bool(const Cells&)>& is_header,
              const std::function<std::string()>& why_none);

    const Cells& header() const { return header_; }
    const LineReader& lines() const { return lines_; }
    char separator() const { return separator_; }
    /// The next row that is not empty or a comment, trimmed, with at least as many cells as the header.
    std::optional<Cells> next();
    /// Where the last row began.
    std::int64_t line() const { return line_; }

    Error error(std::string_view cause) const { return lines_.error(cause, line_); }
    Error file_error(std::string_view cause) const { return lines_.file_error(cause); }

private:
    LineReader lines_;
    char separator_ = ',';
    Cells header_;
    std::int64_t line_ = 0;
};

/// One line of CSV, with its line feed.
std::string csv_line(std::span<const std::string> cells);

/// Text that a spreadsheet will not take for a formula.
std::string as_csv_text(std::string_view text);

}  // namespace blackjack
