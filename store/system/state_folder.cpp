#include <cerrno>
#include <cstdlib>

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// As the XDG Base Directory Specification has it. A relative path would give each working folder notes of its own.
fs::path users_state_folder(std::string_view kept) {
    const auto named_by = [](const char* variable) {
        const char* const path = std::getenv(variable);
        return fs::path(path == nullptr ? "" : path);
    };
    if (fs::path state = named_by("XDG_STATE_HOME"); state.is_absolute()) return state;
    fs::path home = named_by("HOME");
    if (const passwd* const user = home.is_absolute() ? nullptr : getpwuid(getuid())) home = user->pw_dir;
    if (!home.is_absolute()) throw Error(fmt::format("there is no folder for {}: set XDG_STATE_HOME to one", kept));
    return home / ".local/state";
}

}  // namespace

fs::path state_folder(std::string_view name, std::string_view kept) {
    fs::path folder = users_state_folder(kept) / "blackjack" / name;
    std::error_code failure;
    if (fs::create_directories(folder, failure)) fs::permissions(folder, fs::perms::owner_all, failure);
    errno = failure.value();
    if (failure) fail_to_keep_state(folder, kept);
    return folder;
}

void fail_to_keep_state(const fs::path& folder, std::string_view kept) {
    const std::string reason = system_reason();
    throw Error(fmt::format("cannot keep {} in {}: {}; mend that, or set XDG_STATE_HOME to another folder", kept,
                            display_name(folder), reason));
}

}  // namespace blackjack
