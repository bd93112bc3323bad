#include <cstring>

#include <fmt/format.h>
#include <sys/stat.h>
#include <utf8.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

/// From `start` to the next line ending, or to the end of the text.
std::size_t length_of_line(const std::string& text, std::size_t start) {
    std::size_t end = start + std::strcspn(&text[start], "\r\n");
    while (end < text.size() && text[end] == '\0') end += 1 + std::strcspn(&text[end + 1], "\r\n");
    return end - start;
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& file)
    : name_(display_name(file)),
      file_(file == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open_file(file, "rb")) {
    struct stat status{};
    if (fstat(fileno(file_.get()), &status) == 0) size_ = static_cast<std::size_t>(status.st_size);
}

std::optional<std::string_view> LineReader::next() {
    const auto line = next_as_written();
    // A message about this file would quote its lines.
    if (line && trim(*line).starts_with("-----BEGIN") && holds_private_key(*line))
        throw file_error("it is a private key");
    return line && line->starts_with("```") ? "" : line;
}

std::optional<std::string_view> LineReader::next_as_written() {
    if (after_carriage_return_ && (start_ < text_.size() || fill()) && text_[start_] == '\n') ++start_;
    for (std::size_t length = 0;;) {
        const std::string_view rest = std::string_view(text_).substr(start_);
        length += length_of_line(text_, start_ + length);
        if (length > longest_line) throw error("the line is longer than the limit of 1 MiB", number_ + 1);
        const bool has_ending = length < rest.size();
        if (!has_ending && fill()) continue;
        if (!has_ending && length == 0) return std::nullopt;

        std::string_view line = std::string_view(text_).substr(start_, length);
        after_carriage_return_ = has_ending && text_[start_ + length] == '\r';
        start_ += length + (has_ending ? 1 : 0);
        ++number_;
        // Files that were joined have a byte-order mark inside, and one that was converted may have two.
        while (take_prefix(line, "\uFEFF")) continue;
        return line;
    }
}

bool LineReader::fill() {
    text_.erase(0, std::exchange(start_, 0));
    std::string bytes(chunk_size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
    if (std::ferror(file_.get()) != 0) throw file_error("cannot read it: " + system_reason());
    if (std::exchange(bytes_read_, bytes_read_ + bytes.size()) == 0 && bytes.size() > 1) {
        if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) encoding_ = Encoding::utf16_little_end;
        if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) encoding_ = Encoding::utf16_big_end;
    }
    if (encoding_ == Encoding::utf8) {
        text_ += bytes;  // as it is, so that a stray byte spoils no more than its own word
    } else {
        append_utf16(bytes);
    }
    return !bytes.empty();
}

void LineReader::append_utf16(std::string_view bytes) try {
    const std::size_t high = encoding_ == Encoding::utf16_little_end ? 1 : 0;
    for (std::string_view rest = bytes; rest.size() > 1; rest.remove_prefix(2))
        units_ += static_cast<char16_t>(static_cast<std::uint8_t>(rest[high]) << 8U |
                                        static_cast<std::uint8_t>(rest[1 - high]));
    const bool ends_inside_a_pair = bytes.size() == chunk_size && (units_.back() & 0xFC00U) == 0xD800U;
    const auto end = units_.end() - (ends_inside_a_pair ? 1 : 0);
    utf8::utf16to8(units_.begin(), end, std::back_inserter(text_));
    units_.erase(units_.begin(), end);
} catch (const utf8::exception&) {
    throw file_error("it begins as UTF-16, but is not: save it as UTF-8");
}

Error LineReader::error(std::string_view cause, std::optional<std::int64_t> line) const {
    return line == 0 ? file_error(cause) : Error{fmt::format("{}:{}: {}", name_, line.value_or(number_), cause)};
}

Error LineReader::file_error(std::string_view cause) const { return Error{fmt::format("{}: {}", name_, cause)}; }

}  // namespace blackjack
