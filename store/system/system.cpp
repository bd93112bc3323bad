#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/system/files.hpp"

namespace blackjack {

std::string random_seed() {
    std::array<unsigned char, 16> bits{};
    if (getentropy(bits.data(), bits.size()) != 0) throw Error("the system gave no random bits: pass a seed");
    return fmt::format("{:02x}", fmt::join(bits, ""));
}

std::string system_reason() { return lower_case(std::generic_category().message(errno)); }

std::string display_name(const std::filesystem::path& file) {
    if (holds_private_key(file.string())) return "(a private key)";
    return file == "-" ? "standard input" : printable(file.string());
}

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code gone;
    return {std::filesystem::file_size(file, gone), std::filesystem::last_write_time(file, gone)};
}

bool is_same_file(int descriptor, const std::filesystem::path& file) {
    struct stat held{};
    struct stat named{};
    return fstat(descriptor, &held) == 0 && stat(file.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

bool is_side_file(const std::filesystem::path& file) {
    std::error_code unreachable;
    const std::string real = std::filesystem::weakly_canonical(file, unreachable).string();
    const std::size_t hyphen = std::min(real.rfind('-'), real.size());
    return is_among(real.substr(hyphen), "-wal -shm -journal") &&
           std::filesystem::is_regular_file(real.substr(0, hyphen), unreachable);
}

std::string start_of_file(const std::filesystem::path& file, std::size_t most) {
    std::string start(most, '\0');
    start.resize(static_cast<std::size_t>(std::ifstream(file).read(start.data(), std::ssize(start)).gcount()));
    return start;
}

File open_file(const std::filesystem::path& file, const char* mode) {
    File opened(std::fopen(file.c_str(), mode), close_file);
    if (!opened) throw Error(fmt::format("cannot open {}: {}; check the path", display_name(file), system_reason()));
    return opened;
}

namespace {

[[noreturn]] void fail_in_temporary_folder() {
    throw Error("cannot use a scratch file in the temporary folder (TMPDIR): " + system_reason());
}

File nameless_file() {
    const SignalsHeld held;
    std::string path = std::filesystem::temp_directory_path() / ".blackjack-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) fail_in_temporary_folder();
    unlink(path.c_str());
    File file(fdopen(descriptor, "w+b"), close_file);
    if (!file) fail_in_temporary_folder();
    return file;
}

}  // namespace

void Spool::write(std::string_view text) {
    recent_ += text;
    if (recent_.size() < longest_line) return;
    if (!earlier_) earlier_ = nameless_file();
    if (std::fwrite(recent_.data(), 1, recent_.size(), earlier_.get()) != recent_.size() ||
        std::fflush(earlier_.get()) != 0)
        fail_in_temporary_folder();
    earlier_size_ += recent_.size();
    recent_.clear();
}

void Spool::pour_into(const std::function<void(std::string_view)>& sink) const {
    std::string chunk;
    for (std::size_t offset = 0; append_to(chunk, offset, longest_line) > 0; chunk.clear()) {
        sink(chunk);
        offset += chunk.size();
    }
}

std::size_t Spool::append_to(std::string& text, std::size_t offset, std::size_t most) const {
    const std::size_t before = text.size();
    if (offset >= earlier_size_) return text.append(recent_, offset - earlier_size_, most).size() - before;
    const std::size_t size = std::min(most, earlier_size_ - offset);
    text.resize(before + size);
    if (pread(fileno(earlier_.get()), &text[before], size, static_cast<off_t>(offset)) != static_cast<ssize_t>(size))
        fail_in_temporary_folder();
    return size;
}

}  // namespace blackjack
