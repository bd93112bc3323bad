#include "inspector/model/workspace/settings.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "store/system/scratch.hpp"

namespace blackjack::inspector {
namespace {

struct Key {
    std::string_view name;
    int Settings::* member;
    std::int64_t lowest;
    std::int64_t highest;
};

constexpr std::array<Key, 4> keys{
    {{"width", &Settings::width, Settings::least_width, Settings::most_length},
     {"height", &Settings::height, Settings::least_height, Settings::most_length},
     {"zoom_percent", &Settings::zoom_percent, Settings::least_zoom, Settings::most_zoom},
     {"events_per_second", &Settings::events_per_second, Settings::slowest, Settings::fastest}}};

std::filesystem::path settings_file() {
    const char* const config = std::getenv("XDG_CONFIG_HOME");
    const char* const home = std::getenv("HOME");
    const bool has_config = config != nullptr && *config == '/';
    if (!has_config && home == nullptr) throw Error("there is no home folder");
    return (has_config ? std::filesystem::path(config) : std::filesystem::path(home) / ".config") / "blackjack" /
           "inspector.conf";
}

}  // namespace

Settings load_settings() {
    Settings settings;
    try {
        LineReader lines(settings_file());
        while (const auto line = lines.next()) {
            const auto parts = split(*line, "=");
            const auto value = parts.size() == 2 ? parse_integer(parts[1]) : std::nullopt;
            for (const Key& key : keys) {
                if (value && parts[0] == key.name)
                    settings.*key.member = static_cast<int>(std::clamp(*value, key.lowest, key.highest));
            }
        }
    } catch (const Error&) {
        return settings;
    }
    return settings;
}

void save_settings(const Settings& settings) {
    try {
        std::filesystem::create_directories(settings_file().parent_path());
        WholeFile file(settings_file());
        for (const Key& key : keys) file.write(fmt::format("{} = {}\n", key.name, settings.*key.member));
        file.commit();
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace blackjack::inspector
