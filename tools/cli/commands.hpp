// The subcommands, a file each. They take their options already parsed, and throw Error for bad input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <blackjack/grading.hpp>
#include <blackjack/games.hpp>
#include <blackjack/system.hpp>

namespace blackjack {

/// The exit status.
enum class Status : std::uint8_t { fine = 0, fault = 1, unusable = 2 };

enum class OutputFormat : std::uint8_t { usual, csv };

/// A flag means the same in every command that takes it, so one type holds them all.
struct Options {
    std::string db = default_database;
    std::optional<GameId> game;
    bool all_games = false;  ///< `--game all`
    std::optional<RoundNumber> round;
    std::optional<BoxNumber> box;
    bool json = false;
    std::optional<OutputFormat> format;
    bool all_cards = false;
    std::vector<std::string> operands;

    std::optional<std::string> rules;
    std::vector<std::string> set;
    std::optional<std::string> seed;
    std::optional<std::string> cards;
    std::optional<std::string> house_key;

    bool resume = false;
    bool coach = false;
    bool no_sync = false;
    std::optional<std::string> bet;
    std::optional<std::string> actions;
    std::optional<std::string> strategy;
    std::optional<std::string> against;
    std::optional<std::int64_t> rounds;
    std::optional<int> threads;
    std::optional<std::int64_t> bankroll;

    bool step = false;
    bool update = false;
    std::optional<std::string> receipt;
    std::optional<std::string> house;
    std::int64_t top = 10;

    std::optional<std::string> table;
    bool grade = false;
    std::optional<std::string> columns;
    bool lenient = false;

    std::vector<std::string> command;  ///< All that follows `--`.
    bool list = false;
    std::optional<std::string> save;
    std::optional<std::string> junit;

    std::optional<std::string> hand;
    std::optional<std::string> dealer;
    std::optional<std::string> seen;

    /// From `--all-cards`.
    Sight sight() const { return all_cards ? Sight::all_cards : Sight::automatic; }
    /// `--db`, or in its place a FILE, which may be a log.
    GameFile chosen_file() const;
    /// From `--rules` and `--set`.
    Rules chosen_rules() const;
    /// From those, `--seed` and `--cards`; validated.
    Setup chosen_setup() const;
    Yardstick chosen_yardstick() const;
    /// `--box`, if these rules have it.
    std::optional<BoxNumber> chosen_box(const Rules& table_rules) const;
    void require_betting_for_bet(const Rules& table_rules) const;
    void require_one_game_for_round() const;
};

Status run_backup(const Options& options);
Status run_chart(const Options& options);
Status run_check(const Options& options);
Status run_conform(const Options& options);
Status run_diff(const Options& options);
Status run_export(const Options& options);
Status run_export_table(const Options& options);
Status run_find(const Options& options);
Status run_games(const Options& options);
Status run_import(const Options& options);
Status run_keygen(const Options& options);
Status run_odds(const Options& options);
Status run_play(const Options& options);
Status run_regress(const Options& options);
Status run_replay(const Options& options);
Status run_report(const Options& options);
Status run_review(const Options& options);
Status run_rules(const Options& options);
Status run_simulate(const Options& options);
Status run_stats(const Options& options);
Status run_verify(const Options& options);

/// Parses the arguments and runs the subcommand, or shows help. Throws Error for a bad call.
Status run_command_line(int count, const char* const* arguments);

}  // namespace blackjack
