// The commands, each in the file of its name. They take their flags already parsed, and throw Error for bad input.
#pragma once

#include <blackjack/files.hpp>
#include <blackjack/results.hpp>
#include <blackjack/search.hpp>

#include "cli/output.hpp"

namespace blackjack {

enum class OutputFormat : std::uint8_t { usual, csv };

inline constexpr const char* usual_count = "hi-lo";

/// The flags that several commands take. Each means the same in all of them.
struct Flags {
    std::string db = default_database;
    std::vector<std::string> operands;
    std::optional<GameId> game;
    bool all_games = false;  ///< `--game all`
    std::optional<RoundNumber> round;
    std::optional<BoxNumber> box;
    bool json = false;
    std::optional<OutputFormat> format;
    bool all_cards = false;
    bool utc = false;
    std::optional<std::string> rules;
    std::vector<std::string> set;
    std::optional<std::string> strategy;
    std::optional<std::string> against;
    std::optional<std::string> house;

    Sight sight() const { return all_cards ? Sight::all_cards : Sight::automatic; }
    Zone zone() const { return utc ? Zone::utc : Zone::local; }
    /// `--db`, or in its place a FILE, which may be a log.
    GameFile chosen_file() const;
    /// `--rules`, or else those of a count or a plan that is named, or else the usual ones; with the changes of
    /// `--set`.
    Rules chosen_rules(const char* usual = "classic") const;
    Yardstick chosen_yardstick() const { return against ? choose_yardstick(*against) : Yardstick(); }
    /// `--box`, if these rules have it.
    std::optional<BoxNumber> chosen_box(const Rules& table_rules) const;
    std::optional<PublicKey> chosen_house() const;
    void require_one_game_for_round() const;
};

struct DealingFlags : Flags {
    std::optional<std::string> seed, cards, bet;
    std::optional<std::int64_t> rounds;

    /// From the rules, `--seed` and `--cards`; validated.
    Setup chosen_setup(const char* usual_rules = "classic") const;
    void require_betting_for_bet(const Rules& table_rules) const;
};

struct PlayFlags : DealingFlags {
    std::optional<std::string> house_key, actions, label, at, table;
    std::optional<std::chrono::seconds> patience;
    Limits limits;
    bool resume = false, newest = false, coach = false, no_sync = false;
};

struct SimulateFlags : DealingFlags {
    std::optional<int> threads;
    std::optional<Money> bankroll;
    std::optional<std::int64_t> trip;
    std::optional<std::int64_t> usual_trip;

    /// By default, one for each core.
    int chosen_threads() const;
    std::optional<std::int64_t> chosen_trip() const { return trip ? trip : usual_trip; }
    Funds funds() const { return {bankroll, chosen_trip()}; }
    void require_bankroll_for_trip() const;
};

struct PlanFlags : SimulateFlags {
    std::string count = usual_count;
    std::optional<std::string> true_count, indices, risk;
    std::optional<Money> min_bet, max_bet;
};

struct ChartFlags : Flags {
    std::optional<std::string> count;
};

struct DrillFlags : DealingFlags {
    std::optional<std::int64_t> questions;
    std::optional<std::string> history;
    bool progress = false;
};

struct ReplayFlags : Flags {
    bool step = false;
};

struct VerifyFlags : Flags {
    std::optional<std::string> receipt;

    std::optional<Receipt> chosen_receipt() const {
        return receipt ? std::optional(parse_receipt(*receipt)) : std::nullopt;
    }
};

struct ExportFlags : Flags {
    std::optional<std::string> table, tests;
    bool grade = false;
};

/// For the commands that run tests.
struct TestFlags : Flags {
    std::optional<std::string> junit;
    bool update = false, whole_chips = false;

    Payouts payouts() const { return whole_chips ? Payouts::whole_chips : Payouts::exact; }
};

struct ConformFlags : TestFlags {
    std::vector<std::string> command;  ///< All that follows `--`.
    std::optional<std::string> save, known;
    bool list = false;
};

struct CheckFlags : TestFlags {
    std::string columns;
    bool lenient = false;
};

struct ReviewFlags : Flags {
    std::int64_t top = 10;
};

struct OddsFlags : Flags {
    std::optional<std::string> hand, dealer, seen;
};

Status run_backup(const Flags& flags);
Status run_chart(const ChartFlags& flags);
Status run_check(const CheckFlags& flags);
Status run_conform(const ConformFlags& flags);
Status run_diff(const Flags& flags);
Status run_drill(const DrillFlags& flags);
Status run_export(const ExportFlags& flags);
Status run_find(const Flags& flags);
Status run_games(const Flags& flags);
Status run_import(const Flags& flags);
Status run_keygen(const Flags& flags);
Status run_odds(const OddsFlags& flags);
Status run_plan(const PlanFlags& flags);
Status run_play(const PlayFlags& flags);
Status run_regress(const TestFlags& flags);
Status run_replay(const ReplayFlags& flags);
Status run_report(const VerifyFlags& flags);
Status run_review(const ReviewFlags& flags);
Status run_rules(const Flags& flags);
Status run_simulate(const SimulateFlags& flags);
Status run_stats(const Flags& flags);
Status run_verify(const VerifyFlags& flags);

Status export_tests(const ExportFlags& flags);
/// From the words of a `find` query. Throws Error pointing at a bad one.
RoundQuery query_of(std::span<const std::string> operands, Zone zone);

/// Parses the arguments and runs the subcommand, or shows help. Throws Error for a bad call.
Status run_command_line(int count, const char* const* arguments);

}  // namespace blackjack
