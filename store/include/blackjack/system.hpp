// The one rule for every file that we are asked to write: write into a pipe or a device; replace only a file of the
// kind being written, whole or not at all, keeping its mode; refuse the rest.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "store/system/files.hpp"
#include "store/system/scratch.hpp"

namespace blackjack {

struct OutputKind {
    std::string name;  ///< "a JUnit report"
    /// Whether a file that is there already is of this kind. Without it, no file is ever replaced.
    std::function<bool(const std::filesystem::path&)> is_kind_of{};
    std::filesystem::perms mode_when_new{0666};

    /// For a file whose kind is known already.
    static bool any_file(const std::filesystem::path& /*file*/) { return true; }
};

/// Make it before the work that it is for, so that a refusal comes first. Every failure is thrown as Error.
class OutputFile {
public:
    /// "-" is standard output. Like a shell, it waits for a pipe to have a reader.
    OutputFile(const std::filesystem::path& target, OutputKind kind);

    bool is_standard_output() const { return is_standard_output_; }

    /// Each gives all that the file is to hold.
    void write(std::string_view content);
    void write(const Spool& content);
    /// For content that a library will only put into a file: `fill` is given an empty one, and says whether to keep it.
    void make(const std::function<bool(const std::filesystem::path& draft)>& fill);

private:
    /// Says whether a file is there.
    bool require_nothing_in_the_way() const;
    void send(int descriptor, std::string_view bytes) const;
    void put_in_place(const std::filesystem::path& draft, int descriptor) const;
    void require(bool succeeded) const;

    std::string name_;
    OutputKind kind_;
    std::filesystem::path target_;
    File stream_{nullptr, nullptr};  ///< A pipe or a device, which is written into.
    bool is_standard_output_ = false;
};

}  // namespace blackjack
