// What the inspector remembers, in `$XDG_CONFIG_HOME/blackjack/inspector.conf`.
#pragma once

#include <filesystem>

#include <blackjack/strategy.hpp>

namespace blackjack::inspector {

struct Settings {
    static constexpr int slowest = 1;
    static constexpr int fastest = 32;
    static constexpr int least_width = 1024;
    static constexpr int least_height = 576;
    static constexpr int most_length = 8192;
    static constexpr int least_zoom = 75;
    static constexpr int most_zoom = 300;

    int width = 1440;
    int height = 860;
    int zoom_percent = 100;
    int events_per_second = 2;
    const CountSystem* count_system = &count_systems().front();
    std::vector<std::string> recent_files{};  ///< Absolute, and the latest first.
    bool shows_count = true;                  ///< These two are for playing.
    bool shows_chart = false;

    void remember(const std::filesystem::path& file);
    bool operator==(const Settings&) const = default;
};

/// Neither fails: settings that cannot be read keep their defaults, and ones that cannot be saved are let go.
Settings load_settings();
void save_settings(const Settings& settings);

}  // namespace blackjack::inspector
