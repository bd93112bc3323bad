#include "store/system/scratch.hpp"

#include <cstdlib>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

namespace blackjack {
namespace {

[[noreturn]] void fail_in_temporary_folder() {
    throw Error("cannot use a scratch file in the temporary folder (TMPDIR): " + system_reason());
}

File nameless_file() {
    std::string path = std::filesystem::temp_directory_path() / ".blackjack-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) fail_in_temporary_folder();
    unlink(path.c_str());
    File file(fdopen(descriptor, "w+b"), [](std::FILE* stream) { return std::fclose(stream); });
    if (!file) fail_in_temporary_folder();
    return file;
}

}  // namespace

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
    std::string pattern = parent / ".blackjack-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw Error(fmt::format("cannot write in {}: {}", display_name(parent), system_reason()));
    }
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void Spool::write(std::string_view text) {
    recent_ += text;
    if (recent_.size() < longest_line) return;
    if (!earlier_) earlier_ = nameless_file();
    if (std::fwrite(recent_.data(), 1, recent_.size(), earlier_.get()) != recent_.size()) fail_in_temporary_folder();
    recent_.clear();
}

void Spool::pour_into(const std::function<void(std::string_view)>& sink) {
    if (earlier_) {
        if (std::fseek(earlier_.get(), 0, SEEK_SET) != 0) fail_in_temporary_folder();
        std::string chunk(longest_line, '\0');
        while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), earlier_.get()))
            sink({chunk.data(), size});
        if (std::ferror(earlier_.get()) != 0) fail_in_temporary_folder();
    }
    sink(recent_);
}

WholeFile::WholeFile(const std::filesystem::path& target)
    : target_(std::filesystem::weakly_canonical(std::filesystem::absolute(target))),
      folder_(target_.parent_path()),
      draft_(open_file(folder_.path() / "draft", "wb")) {}

void WholeFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), draft_.get()) != text.size()) fail();
}

void WholeFile::commit() {
    if (std::fflush(draft_.get()) != 0 || fsync(fileno(draft_.get())) != 0) fail();
    if (std::rename((folder_.path() / "draft").c_str(), target_.c_str()) != 0) fail();
}

void WholeFile::fail() const {
    throw Error(fmt::format("cannot write {}: {}", display_name(target_), system_reason()));
}

}  // namespace blackjack
