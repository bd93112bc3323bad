// The subcommands, a file each. They take their options already parsed, and throw Error for bad input.
#pragma once

#include <blackjack/files.hpp>

#include "cli/output.hpp"

namespace blackjack {

enum class OutputFormat : std::uint8_t { usual, csv };

/// The flags that several commands take. Each means the same in all of them.
struct Options {
    std::string db = default_database;
    std::vector<std::string> operands;
    std::optional<GameId> game;
    bool all_games = false;  ///< `--game all`
    std::optional<RoundNumber> round;
    std::optional<BoxNumber> box;
    bool json = false;
    std::optional<OutputFormat> format;
    bool all_cards = false;
    std::optional<std::string> rules;
    std::vector<std::string> set;
    std::optional<std::string> strategy;
    std::optional<std::string> against;

    Sight sight() const { return all_cards ? Sight::all_cards : Sight::automatic; }
    /// `--db`, or in its place a FILE, which may be a log.
    GameFile chosen_file() const;
    /// From `--rules` and `--set`.
    Rules chosen_rules() const { return choose_rules(rules.value_or("classic"), set); }
    Yardstick chosen_yardstick() const { return against ? choose_yardstick(*against) : Yardstick(); }
    /// `--box`, if these rules have it.
    std::optional<BoxNumber> chosen_box(const Rules& table_rules) const;
    void require_one_game_for_round() const;
};

struct DealingOptions : Options {
    std::optional<std::string> seed, cards, bet;
    std::optional<std::int64_t> rounds;

    /// From the rules, `--seed` and `--cards`; validated.
    Setup chosen_setup() const;
    void require_betting_for_bet(const Rules& table_rules) const;
};

struct PlayOptions : DealingOptions {
    std::optional<std::string> house_key, actions;
    bool resume = false, coach = false, no_sync = false;
};

struct SimulateOptions : DealingOptions {
    std::optional<int> threads;
    std::optional<std::int64_t> bankroll;
};

struct ReplayOptions : Options {
    bool step = false;
};

struct VerifyFlags : Options {
    std::optional<std::string> receipt, house;
};

struct ExportOptions : Options {
    std::optional<std::string> table;
    bool grade = false;
};

struct RegressOptions : Options {
    bool update = false;
};

struct ConformOptions : Options {
    std::vector<std::string> command;  ///< All that follows `--`.
    std::optional<std::string> save, junit;
    bool list = false;
};

struct CheckOptions : Options {
    std::string columns;
    bool lenient = false;
};

struct ReviewFlags : Options {
    std::int64_t top = 10;
};

struct OddsOptions : Options {
    std::optional<std::string> hand, dealer, seen;
};

Status run_backup(const Options& options);
Status run_chart(const Options& options);
Status run_check(const CheckOptions& options);
Status run_conform(const ConformOptions& options);
Status run_diff(const Options& options);
Status run_export(const ExportOptions& options);
Status run_find(const Options& options);
Status run_games(const Options& options);
Status run_import(const Options& options);
Status run_keygen(const Options& options);
Status run_odds(const OddsOptions& options);
Status run_play(const PlayOptions& options);
Status run_regress(const RegressOptions& options);
Status run_replay(const ReplayOptions& options);
Status run_report(const Options& options);
Status run_review(const ReviewFlags& options);
Status run_rules(const Options& options);
Status run_simulate(const SimulateOptions& options);
Status run_stats(const Options& options);
Status run_verify(const VerifyFlags& options);

/// Parses the arguments and runs the subcommand, or shows help. Throws Error for a bad call.
Status run_command_line(int count, const char* const* arguments);

}  // namespace blackjack
