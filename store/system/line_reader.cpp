#include "store/system/line_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>

#include "engine/text/text.hpp"

namespace blackjack {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    for (unsigned index = following; index-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * index)) & 0x3FU));
}

}  // namespace

std::string system_reason() { return lower_case(std::generic_category().message(errno)); }

std::string display_name(const std::filesystem::path& file) {
    return file == "-" ? "standard input" : printable(file.string());
}

File open_file(const std::filesystem::path& file, const char* mode) {
    File opened(std::fopen(file.c_str(), mode), [](std::FILE* stream) { return std::fclose(stream); });
    if (!opened) throw Error(fmt::format("cannot open {}: {}; check the path", display_name(file), system_reason()));
    return opened;
}

LineReader::LineReader(const std::filesystem::path& file)
    : name_(display_name(file)),
      file_(file == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open_file(file, "rb")) {}

std::optional<std::string_view> LineReader::next() {
    if (after_carriage_return_ && (start_ < text_.size() || fill()) && text_[start_] == '\n') ++start_;
    for (std::size_t length = 0;;) {
        const std::string_view rest = std::string_view(text_).substr(start_);
        length = static_cast<std::size_t>(
            std::find_if(rest.begin() + length, rest.end(), [](char byte) { return byte == '\n' || byte == '\r'; }) -
            rest.begin());
        if (length > longest_line) throw error("the line is longer than the limit of 1 MiB", number_ + 1);
        const bool has_ending = length < rest.size();
        if (!has_ending && fill()) continue;
        if (!has_ending && length == 0) return std::nullopt;

        const std::string_view line = std::string_view(text_).substr(start_, length);
        after_carriage_return_ = has_ending && text_[start_ + length] == '\r';
        start_ += length + (has_ending ? 1 : 0);
        ++number_;
        if (line.starts_with("```")) return "";  // the fence around text copied from a bug report
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        return line.starts_with(byte_order_mark) ? line.substr(byte_order_mark.size()) : line;
    }
}

bool LineReader::fill() {
    text_.erase(0, start_);
    start_ = 0;
    const std::size_t kept = undecoded_.size();
    undecoded_.resize(kept + chunk_size);
    undecoded_.resize(kept + std::fread(undecoded_.data() + kept, 1, chunk_size, file_.get()));
    if (std::ferror(file_.get()) != 0) throw file_error("cannot read it: " + system_reason());

    if (encoding_ == Encoding::undecided) {
        encoding_ = Encoding::utf8;
        if (undecoded_.starts_with("\xFF\xFE")) encoding_ = Encoding::utf16_little;
        if (undecoded_.starts_with("\xFE\xFF")) encoding_ = Encoding::utf16_big;
    }
    const std::size_t before = text_.size();
    if (encoding_ == Encoding::utf8) {
        text_ += undecoded_;
        undecoded_.clear();
    } else {
        decode_utf16();
    }
    return text_.size() > before;
}

void LineReader::decode_utf16() {
    const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
    const auto unit = [&](std::size_t at) {
        return static_cast<char32_t>(static_cast<unsigned char>(undecoded_[at + high]) * 256U +
                                     static_cast<unsigned char>(undecoded_[at + 1 - high]));
    };
    std::size_t at = 0;
    for (; at + 2 <= undecoded_.size(); at += 2) {
        char32_t code = unit(at);
        if (code >= 0xD800 && code < 0xDC00) {
            if (at + 4 > undecoded_.size()) break;
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
        }
        append_utf8(text_, code);
    }
    undecoded_.erase(0, at);
}

Error LineReader::error(std::string_view cause, std::optional<std::int64_t> line) const {
    return Error{fmt::format("{}:{}: {}", name_, line.value_or(number_), cause)};
}

Error LineReader::file_error(std::string_view cause) const { return Error{fmt::format("{}: {}", name_, cause)}; }

}  // namespace blackjack
