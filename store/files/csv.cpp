#include "store/files/csv.hpp"

#include <blackjack/notation.hpp>
#include <fmt/format.h>

namespace blackjack {

std::optional<Cells> cut_cells(std::string_view text, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        if (quoted && text.substr(index, 2) == "\"\"") {
            cells.back() += text[++index];
        } else if (letter == '"' && (quoted || trim(cells.back()).empty())) {
            quoted = !quoted;
        } else if (letter == separator && !quoted) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    if (quoted) return std::nullopt;
    for (std::string& cell : cells) cell = std::string(trim(replace_all(cell, "\u00A0", " ")));
    return cells;
}

void refuse_workbook(const LineReader& file, std::string_view first_line) {
    constexpr std::string_view zipped = "PK\x03\x04";           // .xlsx, .ods, .numbers
    constexpr std::string_view old_excel = "\xD0\xCF\x11\xE0";  // .xls
    if (first_line.starts_with(zipped) || first_line.starts_with(old_excel))
        throw file.file_error("it is a workbook or an archive, not text: open it, and save the sheet as CSV");
}

CsvReader::CsvReader(const std::filesystem::path& file, const std::function<bool(const Cells&)>& is_header,
                     const std::function<std::string()>& why_none)
    : lines_(file) {
    while (const auto text = lines_.next()) {
        line_ = lines_.number();
        if (line_ == 1) refuse_workbook(lines_, *text);
        for (const char separator : csv_separators) {
            auto cells = cut_cells(*text, separator);
            if (!cells || !is_header(*cells)) continue;
            separator_ = separator;
            header_ = std::move(*cells);
            return;
        }
        if (line_ > most_title_lines) break;
    }
    throw file_error(why_none());
}

std::optional<Cells> CsvReader::next() {
    constexpr int most_lines_in_a_row = 100;
    while (const auto first = lines_.next()) {
        line_ = lines_.number();
        if (first->starts_with("# ")) continue;
        std::string text(*first);
        auto cells = cut_cells(text, separator_);
        while (!cells) {
            const auto more = lines_.next();
            if (!more || lines_.number() - line_ > most_lines_in_a_row || text.size() > longest_line) {
                throw error("a quotation mark is never closed");
            }
            cells = cut_cells(text.append("\n").append(*more), separator_);
        }
        if (*cells == header_ || std::ranges::all_of(*cells, &std::string::empty)) continue;
        cells->resize(std::max(cells->size(), header_.size()));
        return cells;
    }
    return std::nullopt;
}

std::string csv_line(std::span<const std::string> cells) {
    std::string line;
    for (const std::string& cell : cells) {
        const bool plain = cell.find_first_of(",;\"\t\r\n") == std::string::npos;
        line.append(plain ? cell : fmt::format("\"{}\"", replace_all(cell, "\"", "\"\""))).append(",");
    }
    if (!line.empty()) line.back() = '\n';
    return line;
}

std::string as_csv_text(std::string_view text) {
    const bool formula =
        !trim(text).empty() && std::string_view("=+-@").find(trim(text).front()) != std::string_view::npos;
    return (formula ? "'" : "") + printable(text);
}

}  // namespace blackjack
