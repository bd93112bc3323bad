#include "store/games/note.hpp"

#include <cerrno>
#include <cstdlib>

#include <blackjack/json.hpp>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// As the XDG Base Directory Specification has it. A relative path would give each working folder notes of its own.
fs::path state_folder() {
    const auto named_by = [](const char* variable) {
        const char* const path = std::getenv(variable);
        return fs::path(path == nullptr ? "" : path);
    };
    if (fs::path state = named_by("XDG_STATE_HOME"); state.is_absolute()) return state;
    fs::path home = named_by("HOME");
    if (const passwd* const user = home.is_absolute() ? nullptr : getpwuid(getuid())) home = user->pw_dir;
    if (!home.is_absolute()) throw Error("a fair game needs a folder for its note: set XDG_STATE_HOME to one");
    return home / ".local/state";
}

[[noreturn]] void fail_to_keep(const fs::path& folder, const std::string& reason) {
    throw Error(
        fmt::format("cannot keep a fair game's note in {}: {}; mend that, or set XDG_STATE_HOME to another folder",
                    display_name(folder), reason));
}

Command read_move(std::string_view line) {
    const auto at = parse_time(json_string(line, "at").value_or(time_text({})));
    const auto seed = json_string(line, "client_seed");
    const auto move = at && seed ? parse_move(json_string(line, "move").value_or(""), *seed, *at) : std::nullopt;
    if (!move) throw Error("that is no move");
    return *move;
}

}  // namespace

Notes::Notes() : folder_(state_folder() / "blackjack/notes") {
    std::error_code failure;
    if (fs::create_directories(folder_, failure)) fs::permissions(folder_, fs::perms::owner_all, failure);
    if (failure) fail_to_keep(folder_, lower_case(failure.message()));
    // A note is replaced by renaming, so the lock is on their folder. Nobody waits for anything while holding it.
    lock_ = File(std::fopen(folder_.c_str(), "re"), close_file);
    if (!lock_) fail_to_keep(folder_, system_reason());
    while (flock(fileno(lock_.get()), LOCK_EX) != 0) {
        if (errno != EINTR) fail_to_keep(folder_, system_reason());
    }
}

fs::path Notes::file_of(const House& house) const { return folder_ / hex_text(house.commitment); }

std::optional<Note> Notes::read(const House& house) const {
    const fs::path file = file_of(house);
    if (std::error_code failure; !fs::exists(file, failure) && !failure) return std::nullopt;
    LineReader lines(file);
    try {
        const std::string first(lines.next_as_written().value_or(""));
        Note note{parse_receipt(json_string(first, "after").value_or("")),
                  parse_receipt(json_string(first, "reached").value_or(""))};
        while (const auto line = lines.next_as_written()) note.moves.push_back(read_move(*line));
        return note;
    } catch (const Error&) {
        throw Error(fmt::format(
            "the game's note, {}, cannot be read: remove it only if this is surely the newest copy of the game",
            display_name(file)));
    }
}

void Notes::write(const House& house, const Receipt& after, std::span<const Record> records) const {
    const Receipt reached = records.empty() ? after : records.back().receipt().value();
    std::string text =
        Json::object({{"after", receipt_text(after.seq == 0 ? reached : after)}, {"reached", receipt_text(reached)}})
            .text() +
        "\n";
    for (const Record& record : records) {
        const Event& event = record.event;
        if (starts_move(event))
            text += Json::object({{"move", move_text(event)}, {"client_seed", event.client_seed}, {"at", event.at}})
                        .text() +
                    "\n";
    }
    const fs::path draft = folder_ / "draft";
    const File file(std::fopen(draft.c_str(), "we"), close_file);
    if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() || std::fflush(file.get()) != 0 ||
        std::rename(draft.c_str(), file_of(house).c_str()) != 0)
        fail_to_keep(folder_, system_reason());
}

}  // namespace blackjack
