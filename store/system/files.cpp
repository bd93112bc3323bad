#include "store/system/files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <sys/stat.h>

#include <blackjack/text.hpp>

namespace blackjack {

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

}  // namespace blackjack
