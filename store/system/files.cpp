#include "store/system/files.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>

#include "engine/text/text.hpp"

namespace blackjack {

std::string system_reason() { return lower_case(std::generic_category().message(errno)); }

std::string display_name(const std::filesystem::path& file) {
    return file == "-" ? "standard input" : printable(file.string());
}

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code gone;
    return {std::filesystem::file_size(file, gone), std::filesystem::last_write_time(file, gone)};
}

File open_file(const std::filesystem::path& file, const char* mode) {
    File opened(std::fopen(file.c_str(), mode), close_file);
    if (!opened) throw Error(fmt::format("cannot open {}: {}; check the path", display_name(file), system_reason()));
    return opened;
}

}  // namespace blackjack
