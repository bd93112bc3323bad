#include <blackjack/recorder.hpp>

#include "engine/dealing/crypto.hpp"
#include "store/system/files.hpp"

namespace blackjack {

HouseKey::HouseKey(SigningKey key) : key_(std::make_shared<const SigningKey>(std::move(key))) {}

HouseKey HouseKey::create(const std::filesystem::path& file) {
    HouseKey key(SigningKey::generate());
    OutputFile output(file, {.name = "a key", .mode_when_new = std::filesystem::perms{0600}});
    if (output.is_standard_output()) throw Error("a private key is never written to standard output: name a file");
    output.write(key.signer().pem());
    return key;
}

HouseKey HouseKey::read(const std::filesystem::path& file) {
    // A key in hex or base64 is at least this long, and unlike most files' names has no dot.
    constexpr std::size_t shortest_key = 43;
    const bool may_be_a_key = file.string().size() >= shortest_key && !file.has_extension();
    if (std::error_code unreachable; may_be_a_key && !std::filesystem::exists(file, unreachable))
        throw Error("there is no key file of that name: give the name of the file, and not the key itself");
    LineReader lines(file);
    std::string text;
    for (auto line = lines.next_as_written(); line && text.size() < longest_line; line = lines.next_as_written()) {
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
