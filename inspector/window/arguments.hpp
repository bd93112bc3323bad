#pragma once

#include "model/workspace.hpp"
#include "window/window.hpp"

namespace blackjack::inspector {

struct Arguments {
    OpenRequest request;  ///< Its file is empty if none was named.
    std::optional<std::filesystem::path> screenshot;
    std::optional<Size> size;
    bool read_only = false;
    Yardstick yardstick;
    Zone zone = Zone::local;
    std::string only_print;  ///< The help or the version, if that is all that was asked for.
};

/// Throws Error for a bad call.
Arguments parse_arguments(int count, char** arguments);

}  // namespace blackjack::inspector
