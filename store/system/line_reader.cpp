#include "store/system/line_reader.hpp"

#include <array>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>
#include <sys/stat.h>

#include <blackjack/work.hpp>
#include <blackjack/text.hpp>

namespace blackjack {
namespace {

constexpr std::size_t chunk_size = 1 << 16;
constexpr std::size_t size_of_a_long_file = 1 << 20;

/// A file as a stream for RapidJSON. Its own gives a NUL at the end, and a file may hold a NUL too.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON's names
class FileBytes {
public:
    using Ch = char;

    explicit FileBytes(std::FILE* file) : file_(file) { read_chunk(); }

    const char* Peek4() const { return unread_.size() >= 4 ? unread_.data() : nullptr; }
    char Peek() const { return unread_.empty() ? '\0' : unread_.front(); }
    std::size_t Tell() const { return taken_; }
    char Take() {
        const std::string_view byte = take(1);
        return byte.empty() ? '\0' : byte.front();
    }

    /// Valid until the next call, and empty only at the end.
    std::string_view take(std::size_t most) {
        if (unread_.empty()) read_chunk();
        const std::string_view bytes = unread_.substr(0, most);
        unread_.remove_prefix(bytes.size());
        taken_ += bytes.size();
        ended = bytes.empty();
        return bytes;
    }

    bool ended = false;

private:
    void read_chunk() { unread_ = {chunk_.data(), std::fread(chunk_.data(), 1, chunk_.size(), file_)}; }

    std::FILE* file_;
    std::array<char, chunk_size> chunk_{};
    std::string_view unread_;
    std::size_t taken_ = 0;
};
// NOLINTEND(readability-identifier-naming)

/// From `start` to the next line ending, or to the end of the text.
std::size_t length_of_line(const std::string& text, std::size_t start) {
    std::size_t end = start + std::strcspn(&text[start], "\r\n");
    while (end < text.size() && text[end] == '\0') end += 1 + std::strcspn(&text[end + 1], "\r\n");
    return end - start;
}

}  // namespace

struct LineReader::Decoder {
    explicit Decoder(File opened) : file(std::move(opened)) {}

    /// UTF-8 is passed on as it is, so that a stray byte spoils no more than its own word.
    void decode_chunk(std::string& text) {
        if (units.GetType() == rapidjson::kUTF8 && !bytes.ended) {
            if (!std::exchange(has_begun, true)) text += static_cast<char>(units.Peek());  // it has taken one already
            text += bytes.take(chunk_size);
            return;
        }
        rapidjson::StringBuffer utf8;
        while (!bytes.ended && utf8.GetSize() < chunk_size) {
            if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(units, utf8))
                utf8.Put('?');
        }
        text.append(utf8.GetString(), utf8.GetSize());
    }

    File file;
    FileBytes bytes{file.get()};
    rapidjson::AutoUTFInputStream<unsigned, FileBytes> units{bytes};
    bool has_begun = false;
};

LineReader::LineReader(const std::filesystem::path& file)
    : name_(display_name(file)),
      decoder_(
          std::make_unique<Decoder>(file == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open_file(file, "rb"))) {
    struct stat status{};
    if (fstat(fileno(decoder_->file.get()), &status) == 0) size_ = static_cast<std::size_t>(status.st_size);
}

LineReader::~LineReader() = default;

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

        const std::string_view line = std::string_view(text_).substr(start_, length);
        after_carriage_return_ = has_ending && text_[start_ + length] == '\r';
        start_ += length + (has_ending ? 1 : 0);
        ++number_;
        constexpr std::string_view byte_order_mark = "\uFEFF";  // files that were joined have one inside
        return line.starts_with(byte_order_mark) ? line.substr(byte_order_mark.size()) : line;
    }
}

bool LineReader::fill() {
    text_.erase(0, start_);
    start_ = 0;
    const std::size_t kept = text_.size();
    decoder_->decode_chunk(text_);
    if (std::ferror(decoder_->file.get()) != 0) throw file_error("cannot read it: " + system_reason());
    if (size_ > size_of_a_long_file) report_progress("reading the file", decoder_->bytes.Tell(), size_);
    return text_.size() > kept;
}

std::size_t LineReader::bytes_read() const { return decoder_->bytes.Tell(); }

Error LineReader::error(std::string_view cause, std::optional<std::int64_t> line) const {
    return Error{fmt::format("{}:{}: {}", name_, line.value_or(number_), cause)};
}

Error LineReader::file_error(std::string_view cause) const { return Error{fmt::format("{}: {}", name_, cause)}; }

}  // namespace blackjack
