#include "store/games/note.hpp"

#include <cerrno>

#include <blackjack/json.hpp>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

namespace blackjack {
namespace {

namespace fs = std::filesystem;

Command read_move(std::string_view line) {
    const auto at = parse_time(json_string(line, "at").value_or(time_text({})));
    const auto seed = json_string(line, "client_seed");
    const auto move = at && seed ? parse_move(json_string(line, "move").value_or(""), *seed, *at) : std::nullopt;
    if (!move) throw Error("that is no move");
    return *move;
}

// A disk writes one sector whole or not at all. So a note of one move, as a server writes thousands of times a second,
// is padded to that and written over the last, which costs far less than a new file.
constexpr std::size_t sector = 512;

/// Says whether the file was a sector long, and now holds the text.
bool write_in_place(const fs::path& path, std::string_view text) {
    rlimit largest_file{};  // a write stops short at that, even inside a file
    if (text.size() != sector || getrlimit(RLIMIT_FSIZE, &largest_file) != 0 || largest_file.rlim_cur < sector)
        return false;
    const File file(std::fopen(path.c_str(), "r+e"), close_file);
    return file && lseek(fileno(file.get()), 0, SEEK_END) == std::ssize(text) &&
           pwrite(fileno(file.get()), text.data(), sector, 0) == std::ssize(text);
}

}  // namespace

// A note may be replaced by renaming, so the lock is on their folder. Nobody waits for anything while holding it.
Notes::Notes() : folder_(state_folder("notes")), lock_(std::fopen(folder_.c_str(), "re"), close_file) {
    if (!lock_) fail_to_keep_state(folder_);
    while (flock(fileno(lock_.get()), LOCK_EX) != 0) {
        if (errno != EINTR) fail_to_keep_state(folder_);
    }
}

fs::path Notes::file_of(const House& house) const { return folder_ / hex_text(house.commitment); }

bool Notes::has(const House& house) const {
    std::error_code failure;
    return fs::exists(file_of(house), failure) || failure;
}

std::optional<Note> Notes::read(const House& house) const {
    if (!has(house)) return std::nullopt;
    const fs::path file = file_of(house);
    LineReader lines(file);
    try {
        const std::string first(lines.next_as_written().value_or(""));
        Note note{parse_receipt(json_string(first, "after").value_or("")),
                  parse_receipt(json_string(first, "reached").value_or(""))};
        while (const auto line = lines.next_as_written()) note.moves.push_back(read_move(*line));
        return note;
    } catch (const Error&) {
        throw Error(
            Cause::unreadable_note,
            fmt::format(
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
    // A game's first move replaces its note by renaming, for which a file system puts the new one on the disk.
    if (after.seq > 0 && !records.empty() && text.size() < sector)
        text.insert(text.size() - 1, sector - text.size(), ' ');
    if (write_in_place(file_of(house), text)) return;
    const fs::path draft = folder_ / "draft";
    const File file(std::fopen(draft.c_str(), "we"), close_file);
    if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() || std::fflush(file.get()) != 0 ||
        std::rename(draft.c_str(), file_of(house).c_str()) != 0)
        fail_to_keep_state(folder_);
}

}  // namespace blackjack
