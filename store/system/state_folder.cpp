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
fs::path users_state_folder() {
    const auto named_by = [](const char* variable) {
        const char* const path = std::getenv(variable);
        return fs::path(path == nullptr ? "" : path);
    };
    if (fs::path state = named_by("XDG_STATE_HOME"); state.is_absolute()) return state;
    fs::path home = named_by("HOME");
    if (const passwd* const user = home.is_absolute() ? nullptr : getpwuid(getuid())) home = user->pw_dir;
    if (!home.is_absolute())
        throw Error("there is no home folder for a fair game's note or a drill's answers: set XDG_STATE_HOME");
    return home / ".local/state";
}

}  // namespace

fs::path state_folder(std::string_view name) {
    fs::path folder = users_state_folder() / "blackjack" / name;
    std::error_code failure;
    if (fs::create_directories(folder, failure)) fs::permissions(folder, fs::perms::owner_all, failure);
    errno = failure.value();
    if (failure) fail_to_keep_state(folder);
    return folder;
}

void fail_to_keep_state(const fs::path& folder) {
    const std::string reason = system_reason();
    throw Error(fmt::format("cannot keep {} in {}: {}; mend that, or set XDG_STATE_HOME to another folder",
                            folder.filename() == "drills" ? "a drill's answers" : "a fair game's note",
                            display_name(folder), reason));
}

}  // namespace blackjack
