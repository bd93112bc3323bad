// A file as the inspector reads it. A log is copied into a scratch database, so that one kind of seeking serves both.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "blackjack/database.hpp"
#include "store/system/scratch.hpp"

namespace blackjack::inspector {

struct Source {
    std::filesystem::path file;      ///< What the person opened.
    std::filesystem::path database;  ///< The same, unless it is a log.
    std::shared_ptr<ScratchFolder> scratch{};

    bool is_log() const { return file != database; }
    std::string title() const { return display_name(file.filename()); }
    /// Each thread needs a connection of its own.
    Database connect() const { return Database::open_to_read(database); }
};

/// Throws Error if the file is neither a database nor a log. Copying a long log stops early if `keep_going` says so.
Source open_source(const std::filesystem::path& file, const std::function<bool()>& keep_going);

/// A casino game by a player who errs now and then, in a scratch folder.
Source make_demo();

}  // namespace blackjack::inspector
