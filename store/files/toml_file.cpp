#include "store/files/toml_file.hpp"

#include <blackjack/event.hpp>
#include <fmt/format.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

constexpr std::size_t largest_file = 1 << 16;
constexpr std::ptrdiff_t most_dots = 200;  // toml++ recurses once for each dot in a key

/// A note need not be UTF-8, so toml++ is not shown any.
std::string_view without_note(std::string_view line) {
    char open_quote = 0;
    for (std::size_t place = 0; place < line.size(); ++place) {
        const char letter = line[place];
        if (letter == '#' && open_quote == 0) return line.substr(0, place);
        if (letter == open_quote) {
            open_quote = 0;
        } else if (open_quote == 0 && (letter == '"' || letter == '\'')) {
            open_quote = letter;
        }
    }
    return line;
}

std::string read_text(LineReader& lines, const TomlKind& kind) {
    std::string text;
    bool is_blank = true;
    bool found_key = false;
    bool found_title = false;
    while (const auto line = lines.next()) {
        if (lines.bytes_read() > largest_file) throw lines.file_error("it is larger than the limit of 64 KiB");
        is_blank = is_blank && trim(*line).empty();
        const std::string content(trim(replace_all(std::string(without_note(*line)), "\u00A0", " ")));
        if (std::ranges::count(content, '.') > most_dots) throw lines.error("the line is too long, with too many dots");
        found_key = found_key || content.find('=') != std::string_view::npos;
        const bool is_title = !found_key && !content.empty() && !kind.looks_like_setting(content);
        found_title = found_title || is_title;
        const bool is_heading = !is_title && content.starts_with('[');
        found_key = found_key || is_heading;
        if (!is_title) text += kind.is_read_in_lower_case && !is_heading ? lower_case(content) : content;
        text += '\n';
    }
    if (is_blank || (found_title && !found_key))
        throw lines.file_error(fmt::format("it holds no {}: write a line as {}", kind.contents, kind.example));
    return text;
}

}  // namespace

toml::table read_toml_file(const std::filesystem::path& file, const TomlKind& kind) {
    LineReader lines(file);
    try {
        return toml::parse(read_text(lines, kind));
    } catch (const toml::parse_error& error) {
        throw lines.error(
            fmt::format("{}; write a line as {}, and # before a note", printable(error.description()), kind.example),
            error.source().begin.line);
    }
}

Error error_at(const std::filesystem::path& file, const toml::node& node, std::string_view cause) {
    return Error{fmt::format("{}:{}: {}", display_name(file), node.source().begin.line, cause)};
}

std::string value_text(const toml::node& node) {
    if (const auto text = node.value_exact<std::string>()) return *text;
    if (const auto flag = node.value_exact<bool>()) return *flag ? "true" : "false";
    if (const auto number = node.value_exact<std::int64_t>()) return std::to_string(*number);
    if (const auto number = node.value_exact<double>()) return fmt::format("{}", *number);
    return node.is_table() ? "a table" : "a list or date";
}

}  // namespace blackjack
