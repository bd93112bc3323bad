#include "window/arguments.hpp"

#include <blackjack/files.hpp>
#include <fmt/format.h>
#include <getopt.h>

namespace blackjack::inspector {
namespace {

constexpr const char* help = R"(Play blackjack, drill it, and replay and audit recorded games, in a window.
Usage: blackjack-inspector [FILE] [OPTIONS]

  FILE              A database, a .jsonl log, or a folder of tests (default: blackjack.db, if it is there)
  --db FILE         The same
  --game N          The game (default: a list of them, if there are several)
  --round N         Start at this round's first decision
  --event SEQ       Start at this event
  --follow          Follow the game as it is played
  --compare RECORD  Set the game beside a log, a game's number, or DATABASE:GAME
  --regress         Set its first faulty round beside what the engine plays
  --against NAME    Grade against basic (default), perfect, a count such as hi-lo, a chart's file or a plan's
  --utc             Times are in UTC (default: your own time zone)
  --read-only       Never record a game
  --size WxH        The window's size, from 1024x576
  --screenshot PNG  Save the window once the audit is done, and exit
  --help, --version

Press ? in the window for the menu, which has the keys.

Examples:
  blackjack-inspector
  blackjack-inspector game.jsonl --round 12
  blackjack-inspector table.db --read-only
  blackjack-inspector --game 1 --compare 2
  blackjack-inspector tests/logs
)";

Size parse_size(std::string_view text) {
    const auto parts = split(text, "xX");
    const auto width = parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : 0;
    const auto height = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
    if (width < Settings::least_width || height < Settings::least_height ||
        std::max(width, height) > Settings::most_length) {
        throw Error(fmt::format("--size cannot be {}: give one such as 1280x720", quote(text)));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

Arguments parse_arguments(int count, char** arguments) {
    refuse_private_keys({arguments, arguments + count});
    const auto with_value = [](const char* flag, int code) { return option{flag, required_argument, nullptr, code}; };
    const auto alone = [](const char* flag, int code) { return option{flag, no_argument, nullptr, code}; };
    const std::array options{with_value("db", 'd'),      with_value("game", 'g'), with_value("round", 'r'),
                             with_value("event", 'e'),   with_value("size", 'z'), with_value("screenshot", 's'),
                             alone("follow", 'f'),       alone("help", 'h'),      alone("version", 'v'),
                             with_value("compare", 'c'), alone("regress", 'x'),   with_value("against", 'a'),
                             alone("read-only", 'o'),    alone("utc", 'u'),       option{}};
    Arguments parsed;
    opterr = 0;
    for (int code = 0; (code = getopt_long(count, arguments, "h", options.data(), nullptr)) != -1;) {
        switch (code) {
        case 'd': parsed.request.file = optarg; break;
        case 'g': parsed.request.game = GameId{whole_number("--game", optarg)}; break;
        case 'r': parsed.request.round = whole_number("--round", optarg); break;
        case 'e': parsed.request.event = whole_number("--event", optarg); break;
        case 'z': parsed.size = parse_size(optarg); break;
        case 's': parsed.screenshot = optarg; break;
        case 'f': parsed.request.follow = true; break;
        case 'c': parsed.request.compare_with = optarg; break;
        case 'x': parsed.request.beside_engine = true; break;
        case 'a': parsed.yardstick = choose_yardstick(optarg); break;
        case 'o': parsed.read_only = true; break;
        case 'u': parsed.zone = Zone::utc; break;
        case 'h': parsed.only_print = help; break;
        case 'v': parsed.only_print = "blackjack-inspector " BLACKJACK_VERSION "\n"; break;
        default:
            throw Error(fmt::format("{} is unknown or lacks its value: see `blackjack-inspector --help`",
                                    quote(arguments[optind - 1])));
        }
    }
    if (count - optind > (parsed.request.file.empty() ? 1 : 0))
        throw Error("one file at a time: see `blackjack-inspector --help`");
    if (optind < count) parsed.request.file = arguments[optind];
    return parsed;
}

}  // namespace blackjack::inspector
