#include "store/games/note.hpp"

#include <cerrno>

#include <blackjack/json.hpp>
#include <fmt/format.h>
#include <sys/file.h>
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

}  // namespace

// A note is replaced by renaming, so the lock is on their folder. Nobody waits for anything while holding it.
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
            Cause::is_an_old_copy,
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
    const fs::path draft = folder_ / "draft";
    const File file(std::fopen(draft.c_str(), "we"), close_file);
    if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() || std::fflush(file.get()) != 0 ||
        std::rename(draft.c_str(), file_of(house).c_str()) != 0)
        fail_to_keep_state(folder_);
}

}  // namespace blackjack
