#include "store/system/scratch.hpp"

#include <cstdlib>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

namespace blackjack {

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
