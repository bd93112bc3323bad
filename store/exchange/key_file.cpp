#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "blackjack/house_key.hpp"
#include "engine/shoe/crypto.hpp"
#include "engine/text/text.hpp"
#include "store/system/line_reader.hpp"

namespace blackjack {
namespace {

/// Makes a file's name survive a power cut, where the file system can.
void sync_folder_of(const std::filesystem::path& file) {
    const File folder(std::fopen(std::filesystem::absolute(file).parent_path().c_str(), "r"), close_file);
    if (folder) fsync(fileno(folder.get()));
}

void write_private_file(const std::filesystem::path& file, std::string_view text) {
    const auto failure = [&] { return Error(fmt::format("cannot write {}: {}", display_name(file), system_reason())); };
    const int descriptor =
        open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);  // NOLINT(*-vararg)
    if (descriptor < 0 && errno == EEXIST)
        throw Error(display_name(file) +
                    " is there already, and a key is never written over a file: choose another name");
    if (descriptor < 0) throw failure();
    const File stream(fdopen(descriptor, "w"), close_file);
    if (!stream || std::fwrite(text.data(), 1, text.size(), stream.get()) != text.size() ||
        std::fflush(stream.get()) != 0 || fsync(descriptor) != 0) {
        const int cause = errno;
        unlink(file.c_str());
        errno = cause;
        throw failure();
    }
    sync_folder_of(file);
}

}  // namespace

HouseKey::HouseKey(SigningKey key) : key_(std::make_shared<const SigningKey>(std::move(key))) {}

HouseKey HouseKey::create(const std::filesystem::path& file) {
    HouseKey key(SigningKey::generate());
    write_private_file(file, key.signer().pem());
    return key;
}

HouseKey HouseKey::read(const std::filesystem::path& file) {
    LineReader lines(file);
    std::string text;
    for (auto line = lines.next(); line && text.size() < longest_line; line = lines.next()) {
        if (!trim(*line).empty()) text.append(trim(*line)).push_back('\n');
    }
    try {
        return HouseKey(SigningKey::from_pem(text));
    } catch (const Error& error) {
        throw lines.file_error(error.what());
    }
}

PublicKey HouseKey::public_key() const { return key_->public_key(); }

}  // namespace blackjack
