// A house that dealt again from an old copy of its file would use secrets that are already public. So it keeps a note
// of each fair game outside the database, and writes its moves there before they can reach any other file.
#pragma once

#include <blackjack/game.hpp>
#include <blackjack/record.hpp>

#include "store/system/files.hpp"

namespace blackjack {

/// The moves of a game's latest commit, which may or may not have been made.
struct Note {
    Receipt after{};    ///< That they follow.
    Receipt reached{};  ///< That they lead to. Their seeds and times are noted too, so it can be no other.
    std::vector<Command> moves{};
};

/// The notes in the user's state folder, locked against other programs for as long as this lives. Every failure is
/// thrown as Error.
class Notes {
public:
    Notes();

    /// Whether or not it can be read.
    bool has(const House& house) const;
    std::optional<Note> read(const House& house) const;
    /// Whole or not at all. The records follow `after`, and end in a seal; with none, the note only marks that place.
    void write(const House& house, const Receipt& after, std::span<const Record> records) const;

private:
    std::filesystem::path file_of(const House& house) const;

    std::filesystem::path folder_;
    File lock_{nullptr, nullptr};
};

}  // namespace blackjack
