// The server's command line.
#pragma once

#include <blackjack/system.hpp>

#include "server/api.hpp"

namespace blackjack::server {

struct Arguments {
    std::filesystem::path db = default_database;
    std::optional<std::filesystem::path> house_key{};
    HttpOptions http{};
    ApiOptions api{};
};

/// Nothing if it has printed the help or the version. Throws Error.
std::optional<Arguments> parse_arguments(int count, const char* const* arguments);

}  // namespace blackjack::server
