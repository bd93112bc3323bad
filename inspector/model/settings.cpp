#include "model/settings.hpp"

#include <cstdlib>
#include <sstream>

#include <blackjack/system.hpp>

// toml++ 3.4 fails an assertion on malformed text such as `[[[`, which it then goes on to report well.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_recent_files = 6;
constexpr std::string_view recent_files_key = "recent_files";
constexpr std::string_view count_key = "count";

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

constexpr std::array switches{std::pair("shows_count", &Settings::shows_count),
                              std::pair("shows_chart", &Settings::shows_chart)};

std::filesystem::path settings_file() {
    const char* const config = std::getenv("XDG_CONFIG_HOME");
    const char* const home = std::getenv("HOME");
    const bool has_config = config != nullptr && *config == '/';
    if (!has_config && home == nullptr) throw Error("there is no home folder");
    return (has_config ? std::filesystem::path(config) : std::filesystem::path(home) / ".config") / "blackjack" /
           "inspector.conf";
}

}  // namespace

void Settings::remember(const std::filesystem::path& file) {
    std::error_code unreachable;
    const std::string path = std::filesystem::canonical(file, unreachable).string();
    if (!std::filesystem::is_regular_file(path, unreachable) || !is_utf8(path)) return;  // TOML holds only text
    std::erase(recent_files, path);
    recent_files.insert(recent_files.begin(), path);
    recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

Settings load_settings() {
    Settings settings;
    try {
        const toml::table saved = toml::parse_file(settings_file().string());
        for (const Key& key : keys) {
            if (const auto value = saved[key.name].value<std::int64_t>())
                settings.*key.member = static_cast<int>(std::clamp(*value, key.lowest, key.highest));
        }
        for (const auto& [key, member] : switches) settings.*member = saved[key].value_or(settings.*member);
        if (const CountSystem* system = count_system_named(saved[count_key].value_or("")))
            settings.count_system = system;
        for (std::size_t index = 0; index < most_recent_files; ++index) {
            if (const auto file = saved[recent_files_key][index].value<std::string>())
                settings.recent_files.push_back(*file);
        }
    } catch (const std::runtime_error&) {
        return settings;
    }
    return settings;
}

void save_settings(const Settings& settings) {
    try {
        std::filesystem::create_directories(settings_file().parent_path());
        toml::table saved;
        for (const Key& key : keys) saved.insert(key.name, settings.*key.member);
        for (const auto& [key, member] : switches) saved.insert(key, settings.*member);
        saved.insert(count_key, settings.count_system->name);
        toml::array recent_files;
        for (const std::string& file : settings.recent_files) recent_files.push_back(file);
        saved.insert(recent_files_key, recent_files);
        std::ostringstream text;
        text << saved << '\n';
        OutputFile(settings_file(), {"the settings", OutputKind::any_file}).write(text.str());
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace blackjack::inspector
