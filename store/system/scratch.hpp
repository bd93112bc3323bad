// Files that are whole or not there at all, and folders that clean up after themselves.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "store/system/files.hpp"

namespace blackjack {

/// A private folder, removed with its contents on destruction.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Text that waits for later. Once it is long it waits in a file with no name, which cannot outlive the program.
class Spool {
public:
    /// Both throw Error if that file fails.
    void write(std::string_view text);
    void pour_into(const std::function<void(std::string_view)>& sink);

private:
    std::string recent_;
    File earlier_{nullptr, nullptr};
};

/// Writes beside the target and replaces it only on `commit`. Failures are thrown as Error.
class WholeFile {
public:
    explicit WholeFile(const std::filesystem::path& target);

    void write(std::string_view text);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path target_;
    ScratchFolder folder_;
    File draft_;
};

}  // namespace blackjack
