// Commands and flags as `commands.cpp` declares them. Only `command_line.cpp` includes CLI11, which is slow to compile.
#pragma once

#include <map>

#include "cli/commands.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace blackjack {

/// As the most operands that a command takes.
inline constexpr int any_number = -1;

class Subcommand {
public:
    Subcommand(CLI::App& app, Flags& flags) : app_(app), flags_(flags) {}

    Subcommand& flag(const char* flag_name, bool& target, const char* help);
    Subcommand& operands(const char* operand_name, int fewest, int most, const char* help);
    Subcommand& rules(
        const char* help = "classic (default), duel, casino (default for counting), european, or a TOML file");

    template <typename Text>
    Subcommand& text(const char* flag_name, const char* value_name, Text& target, const char* help) {
        return value(flag_name, value_name, help, [&target](const std::string& given) { target = given; });
    }

    template <typename Number, typename Target>
    Subcommand& whole(const char* flag_name, Target& target, const char* help, std::int64_t highest = largest_number) {
        return value(flag_name, "N", help, [=, &target](const std::string& given) {
            target = static_cast<Number>(whole_number(flag_name, given, highest));
        });
    }

    Subcommand& chips(const char* flag_name, std::optional<Money>& target, const char* help, std::int64_t highest) {
        return value(flag_name, "CHIPS", help, [=, &target](const std::string& given) {
            target = one_chip * whole_number(flag_name, given, highest);
        });
    }

    Subcommand& file() { return operands("FILE", 0, 1, "A log or database, in place of --db"); }
    Subcommand& db() { return text("--db", "FILE", flags_.db, "The database (default: blackjack.db)"); }
    Subcommand& game(const char* help = "The game (default: the newest)") {
        return db().whole<GameId>("--game", flags_.game, help);
    }
    Subcommand& game_or_all(const char* help) {
        return db().value("--game", "N|all", help, [&flags = flags_](const std::string& given) {
            flags.all_games = lower_case(given) == "all";
            if (!flags.all_games) flags.game = GameId{whole_number("--game", given, largest_number)};
        });
    }
    Subcommand& round(const char* help) { return whole<RoundNumber>("--round", flags_.round, help); }
    Subcommand& box(const char* help) { return whole<BoxNumber>("--box", flags_.box, help, most_boxes); }
    Subcommand& rounds(DealingFlags& flags, const char* help) {
        return whole<std::int64_t>("--rounds", flags.rounds, help);
    }
    Subcommand& json(const char* help = "Report as JSON") { return flag("--json", flags_.json, help); }
    Subcommand& all_cards() {
        return flag("--all-cards", flags_.all_cards, "Show the seed and hole card though a round is open");
    }
    Subcommand& utc() { return flag("--utc", flags_.utc, "Times are in UTC (default: your own time zone)"); }
    Subcommand& against() {
        return text("--against", "NAME|FILE", flags_.against,
                    "Grade against basic (default), perfect, a count such as hi-lo, a chart's file or a plan's");
    }
    Subcommand& seed(DealingFlags& flags) {
        return text("--seed", "TEXT", flags.seed, "Any text (default: 128 random bits)");
    }

    Subcommand& bankroll(SimulateFlags& flags, const char* help, const char* help_on_trip) {
        return chips("--bankroll", flags.bankroll, help, largest_bankroll_in_chips)
            .whole<std::int64_t>("--trip", flags.trip, help_on_trip);
    }
    Subcommand& threads(SimulateFlags& flags) {
        return whole<int>("--threads", flags.threads, "Threads (default: one for each core)", most_threads);
    }

    Subcommand& junit(TestFlags& flags) {
        return text("--junit", "FILE", flags.junit, "Write the result there for CI");
    }
    Subcommand& whole_chips(TestFlags& flags) {
        return flag("--whole-chips", flags.whole_chips, "Accept a payout that is rounded either way to a whole chip");
    }

    Subcommand& format(const char* usual, const char* help) {
        return value("--format", "NAME", help, [usual, &format = flags_.format](const std::string& given) {
            if (given != usual && given != "csv")
                throw Error(fmt::format("unknown format {}: use {} or csv", quote(given), usual));
            format = given == "csv" ? OutputFormat::csv : OutputFormat::usual;
        });
    }

private:
    /// Takes the value exactly as typed: CLI11's own conversions read 010 as eight.
    Subcommand& value(const char* flag_name, const char* value_name, const char* help,
                      const std::function<void(const std::string&)>& take);

    CLI::App& app_;
    Flags& flags_;
};

class CommandLine {
public:
    using Examples = std::initializer_list<const char*>;

    CommandLine(const char* summary, Examples examples);
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;
    ~CommandLine();

    /// `--help` lists the commands that follow under this heading.
    void begin_group(const char* heading) { group_ = heading; }

    /// Its flags are parsed into `flags`, which must last until it has run.
    template <typename Own>
    Subcommand add(const char* command_name, Status (*runner)(const Own&), Own& flags, const char* summary,
                   Examples examples) {
        return {add(command_name, [runner, &flags] { return runner(flags); }, summary, examples), flags};
    }

    /// Runs the command that is named, or shows help. Throws Error for a bad call.
    Status run(std::span<const char* const> arguments);

private:
    class HelpFormatter;

    CLI::App& add(const char* command_name, std::function<Status()> runner, const char* summary, Examples examples);

    std::unique_ptr<CLI::App> app_;
    std::shared_ptr<HelpFormatter> formatter_;
    std::map<const CLI::App*, std::function<Status()>> runners_;
    const char* group_ = "";
};

}  // namespace blackjack
