#include "store/system/line_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/filereadstream.h>
#include <rapidjson/stringbuffer.h>

namespace blackjack {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

/// RapidJSON's streams give a NUL at their end, and a file may hold a NUL of its own.
struct FileBytes : rapidjson::FileReadStream {
    using FileReadStream::FileReadStream;

    char Take() {  // NOLINT(readability-identifier-naming): RapidJSON's name
        const std::size_t place = Tell();
        const char byte = FileReadStream::Take();
        ended = Tell() == place;
        return byte;
    }

    bool ended = false;
};

}  // namespace

struct LineReader::Decoder {
    explicit Decoder(File opened) : file(std::move(opened)) {}

    /// UTF-8 is passed on as it is, so that a stray byte spoils no more than its own word.
    void decode_chunk(rapidjson::StringBuffer& utf8) {
        while (!bytes.ended && utf8.GetSize() < chunk_size) {
            if (units.GetType() == rapidjson::kUTF8) {
                utf8.Put(static_cast<char>(units.Take()));
            } else if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(units,
                                                                                                          utf8)) {
                utf8.Put('?');
            }
        }
    }

    File file;
    std::array<char, chunk_size> buffer{};
    FileBytes bytes{file.get(), buffer.data(), buffer.size()};
    rapidjson::AutoUTFInputStream<unsigned, FileBytes> units{bytes};
};

LineReader::LineReader(const std::filesystem::path& file)
    : name_(display_name(file)),
      decoder_(
          std::make_unique<Decoder>(file == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open_file(file, "rb"))) {}

LineReader::~LineReader() = default;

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
        if (line.starts_with("```")) return "";                 // the fence around text copied from a bug report
        constexpr std::string_view byte_order_mark = "\uFEFF";  // files that were joined have one inside
        return line.starts_with(byte_order_mark) ? line.substr(byte_order_mark.size()) : line;
    }
}

bool LineReader::fill() {
    text_.erase(0, start_);
    start_ = 0;
    rapidjson::StringBuffer utf8;
    decoder_->decode_chunk(utf8);
    if (std::ferror(decoder_->file.get()) != 0) throw file_error("cannot read it: " + system_reason());
    text_.append(utf8.GetString(), utf8.GetSize());
    return utf8.GetSize() > 0;
}

Error LineReader::error(std::string_view cause, std::optional<std::int64_t> line) const {
    return Error{fmt::format("{}:{}: {}", name_, line.value_or(number_), cause)};
}

Error LineReader::file_error(std::string_view cause) const { return Error{fmt::format("{}: {}", name_, cause)}; }

}  // namespace blackjack
