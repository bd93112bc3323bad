// The files that people bring: rules, charts, plans, and other programs' hands.
#pragma once

#include <filesystem>

#include <blackjack/foreign_hands.hpp>
#include <blackjack/grading.hpp>
#include <blackjack/planning.hpp>

namespace blackjack {

/// Not yet validated as a whole, since further changes may follow. Throws Error naming the line.
Rules read_rules_file(const std::filesystem::path& file);

/// Each is of the form `key=value`. Throws Error for a bad one, but does not validate the whole.
Rules with_changes(Rules rules, std::span<const std::string> changes);

/// A preset's name or a file, then changes. Throws Error unless the result is valid.
Rules choose_rules(const std::string& preset_or_file, std::span<const std::string> changes);

/// Every key, each with its meaning as a comment.
std::string rules_toml(const Rules& rules);

// Charts in files: written as CSV, and read as people write them.

std::string chart_csv(const Chart& chart);

struct ReadChart {
    Chart chart;
    std::vector<ChartHand> filled_in{};  ///< The rows that the file leaves out as obvious.
};

/// Some cells depend on the rules. Throws Error naming the line, or the row that is missing.
ReadChart read_chart_file(const std::filesystem::path& file, const Rules& rules);

// Plans in files.

/// A count's name, or its ten tags with commas between. Throws Error for anything else.
Counting choose_counting(const std::string& name_or_tags, int decks);
/// Throws Error, which names `setting`, for an unknown word.
TrueCount choose_true_count(std::string_view setting, std::string_view word);

/// As `choose_strategy` reads it under the same rules, with comments on what it is for and what each index earns.
std::string plan_toml(const BestPlan& best, const PlanRequest& request);

// What the name of a strategy stands for: a built-in one, the best plan for a count, a chart's file, or a plan's.

struct StrategyUse {
    std::optional<BoxNumber> own_box{};  ///< The others are then played by the best chart.
    bool chooses_bets = true;            ///< Where the rules have betting.
};

/// The default for all that has to do with counting: `classic` has no bets, doubles or splits.
inline constexpr const char* rules_for_counting = "casino";

/// The rules to use where a user names none, if the strategy is a count or a plan: those above, or the plan's own.
std::optional<Rules> rules_of_strategy(const std::string& name_or_file);

/// A file whose name ends in `.toml` is a plan. Throws Error for an unknown name or a bad file.
Strategy choose_strategy(const std::string& name_or_file, const Rules& rules, StrategyUse use = {},
                         const Watch& watch = {});

/// The same where nothing is played, so that a plan may sit out at any table.
Strategy choose_strategy_to_study(const std::string& name_or_file, const Rules& rules, const Watch& watch = {});

/// The same for those who need a chart, which `perfect` and plans are not. A file is looked for from `folder`.
ReadChart choose_chart(const std::string& name_or_file, const Rules& rules, const std::filesystem::path& folder = {},
                       const Watch& watch = {});

/// Any strategy can be one. Throws Error for an unknown name; a file is read once there are rules to read it under.
Yardstick choose_yardstick(const std::string& name_or_file);

// Audits a file of another program's hands.

struct FaultyRow {
    std::int64_t line = 0;
    std::vector<ForeignFault> faults{};
    std::string unreadable{};  ///< In their place, if it is no hand.

    bool is_unreadable() const { return !unreadable.empty(); }
    bool is_harmless() const;
    /// All its faults.
    std::string message(const Rules& rules) const;
};

struct HandsSummary {
    std::int64_t rounds = 0;
    std::int64_t faulty = 0;
    std::int64_t unreadable = 0;
    std::int64_t harmless = 0;  ///< With only faults that change no result. They are `faulty` too, unless accepted.
    std::vector<std::string> unchecked_columns{};

    std::int64_t sound() const { return rounds - faulty - unreadable; }
    bool ok() const { return faulty + unreadable == 0; }
};

enum class Harmless : std::uint8_t { reported, accepted };

struct HandsOptions {
    std::string columns{};  ///< Titles for any that are not found: "player=Mine,dealer=Up+Hole,outcome=Won"
    Harmless harmless = Harmless::reported;
    Payouts payouts = Payouts::exact;
};

/// Reads CSV with a row for each box, ours or another program's. Throws Error if its columns are not there.
HandsSummary check_hands(const std::filesystem::path& file, const Rules& rules, const HandsOptions& options,
                         const std::function<void(const FaultyRow&)>& report, const Watch& watch = {});

}  // namespace blackjack
