#include "server/arguments.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

/// A slip would go unnoticed, and count every client as the proxy.
std::string header_name(const std::string& given) {
    if (given.empty() ||
        lower_case(given).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
        throw Error(fmt::format("{} is not the name of a header, such as X-Forwarded-For", quote(given)));
    return given;
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* arguments) {
    refuse_private_keys({arguments, arguments + count});
    Arguments given{.api = {default_tables()}};
    CLI::App app("Deal fair games of blackjack over HTTP, to players who check every card.", "blackjack-server");
    app.set_version_flag("--version", "blackjack-server " BLACKJACK_VERSION);

    const auto text = [&](const char* flag, const char* value_name, const char* help, const auto& take) {
        app.add_option_function<std::string>(flag, take, help)->type_name(value_name);
    };
    // CLI11's own conversions read 010 as eight.
    const auto whole = [&]<typename Number>(const char* flag, Number& target, const char* help) {
        text(flag, "N", help, [flag, &target](const std::string& word) {
            target = static_cast<Number>(whole_number(flag, word, 1'000'000'000));
        });
    };
    text("--db", "FILE", "The database (default: blackjack.db)", [&](const std::string& file) { given.db = file; });
    text("--house-key", "FILE", "A key from `blackjack keygen` (default: it makes house.pem beside the database)",
         [&](const std::string& file) { given.house_key = file; });
    text("--tables", "FILE", "The tables, as TOML (default: the presets)",
         [&](const std::string& file) { given.api.tables = read_tables_file(file); });
    text("--listen", "HOST:PORT", "Port 0 takes any that is free (default: 127.0.0.1:8021)",
         [&](const std::string& place) { given.http.listen = place; });
    text("--address-header", "NAME", "Believe this header, which a proxy sets, about a client's address",
         [&](const std::string& header) { given.http.address_header = header_name(header); });
    whole("--new-games-per-minute", given.api.new_games_per_minute, "For each address (default: 60)");
    whole("--connections", given.http.connections, "The most at once; watchers may have 3 in 4 (default: 20000)");
    whole("--timeout", given.http.timeout, "Seconds to wait for a client that is slow to send or read (default: 10)");
    whole("--idle", given.api.dealing.longest_idle,
          "Seconds without a move before a game leaves memory (default: 300)");
    app.add_flag("--public-metrics", given.api.public_metrics, "Give /metrics to anybody (default: to this machine)");
    app.add_flag_callback(
        "--newest", [&] { given.api.dealing.copy = Copy::newest; },
        "Vouch that no game has gone further than this file: never of a backup");
    try {
        app.parse(count, arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Error(fmt::format("{}: see `blackjack-server --help`", printable(error.what())));
    }
    return given;
}

}  // namespace blackjack::server
