#include "store/remote/known_houses.hpp"

#include <fmt/format.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

/// Each line is a URL and a key. Lines are only added, so that two programs cannot lose each other's; the last counts.
std::filesystem::path known_houses_file() { return state_folder("players") / "known_houses"; }

}  // namespace

std::optional<PublicKey> known_house(const std::string& url) {
    const std::filesystem::path file = known_houses_file();
    if (std::error_code failure; !std::filesystem::exists(file, failure) && !failure) return std::nullopt;
    std::optional<PublicKey> house;
    for (LineReader lines(file); const auto line = lines.next();) {
        const auto words = split(*line, " \t");
        if (words.empty() || words.front() != url) continue;
        house = from_hex<PublicKey>(lower_case(words.back()));
        if (!house || words.size() != 2) throw lines.error("this is not a URL and a key: mend it, or remove it");
    }
    return house;
}

void remember_house(const std::string& url, const PublicKey& house) {
    if (known_house(url) == house) return;
    const std::filesystem::path file = known_houses_file();
    // An editor may have left the last line without its ending.
    const std::string line = fmt::format("\n{} {}\n", url, hex_text(house));
    const File stream = open_file(file, "ae");
    if (std::fputs(line.c_str(), stream.get()) < 0 || std::fflush(stream.get()) != 0)
        fail_to_keep_state(file.parent_path());
}

}  // namespace blackjack
