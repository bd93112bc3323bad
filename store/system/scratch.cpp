#include "store/system/scratch.hpp"

#include <cstdlib>

#include <unistd.h>

#include "store/system/interrupts.hpp"

namespace blackjack {
namespace {

[[noreturn]] void fail_in_temporary_folder() {
    throw Error("cannot use a scratch file in the temporary folder (TMPDIR): " + system_reason());
}

File nameless_file() {
    const SignalsHeld held;
    std::string path = std::filesystem::temp_directory_path() / ".blackjack-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) fail_in_temporary_folder();
    unlink(path.c_str());
    File file(fdopen(descriptor, "w+b"), close_file);
    if (!file) fail_in_temporary_folder();
    return file;
}

}  // namespace

void Spool::write(std::string_view text) {
    recent_ += text;
    if (recent_.size() < longest_line) return;
    if (!earlier_) earlier_ = nameless_file();
    if (std::fwrite(recent_.data(), 1, recent_.size(), earlier_.get()) != recent_.size() ||
        std::fflush(earlier_.get()) != 0)
        fail_in_temporary_folder();
    earlier_size_ += recent_.size();
    recent_.clear();
}

void Spool::pour_into(const std::function<void(std::string_view)>& sink) const {
    std::string chunk;
    for (std::size_t offset = 0; append_to(chunk, offset, longest_line) > 0; chunk.clear()) {
        sink(chunk);
        offset += chunk.size();
    }
}

std::size_t Spool::append_to(std::string& text, std::size_t offset, std::size_t most) const {
    const std::size_t before = text.size();
    if (offset >= earlier_size_) return text.append(recent_, offset - earlier_size_, most).size() - before;
    const std::size_t size = std::min(most, earlier_size_ - offset);
    text.resize(before + size);
    if (pread(fileno(earlier_.get()), &text[before], size, static_cast<off_t>(offset)) != static_cast<ssize_t>(size))
        fail_in_temporary_folder();
    return size;
}

}  // namespace blackjack
