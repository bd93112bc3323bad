#pragma once

#include "blackjack/record.hpp"
#include <blackjack/json.hpp>
#include "blackjack/money.hpp"
#include <blackjack/grading.hpp>
#include <blackjack/notation.hpp>
#include <string>
#include <blackjack/simulation.hpp>
#include <blackjack/review.hpp>
#include <blackjack/files.hpp>
#include "tools/cli/output.hpp"
#include <optional>
#include <blackjack/regression.hpp>
#include <blackjack/games.hpp>
#include <blackjack/transfer.hpp>
#include <blackjack/search.hpp>
#include <span>

namespace blackjack {

inline void add_receipt(Json& object, const Receipt& receipt) {
    object["receipt"] = receipt_text(receipt);
    if (receipt.signature) object["signed_receipt"] = signed_receipt_text(receipt);
}

inline Json tally_json(const Tally& tally) {
    return {{"rounds", tally.rounds()},
            {"wins", tally.wins},
            {"losses", tally.losses},
            {"pushes", tally.pushes},
            {"net", tally.net.hundredths}};
}

/// Like every other amount in our JSON.
inline double in_hundredths(double chips) { return chips * static_cast<double>(one_chip.hundredths); }

inline Json values_json(const ActionValues& values) {
    Json actions = Json::object();
    for (const Action action : to_list(values.actions())) actions[std::string(name(action))] = values[action];
    return {{"actions", actions}, {"best", name(values.best())}};
}

inline Json grade_json(const Grade& grade) {
    Json object{{"round", grade.round}, {"seq", grade.seq}, {"chosen", name(grade.chosen)}};
    if (grade.box) object["box"] = *grade.box;
    object.update(values_json(grade.values));
    object.update({{"advised", name(grade.advised)},
                   {"cost", in_hundredths(grade.cost())},
                   {"severity", name(grade.severity())},
                   {"message", grade_text(grade)}});
    if (const std::string note = note_text(grade); !note.empty()) object["note"] = note;
    return object;
}

// The `--json` reports about rules and what play is worth, each as one line. docs/json.md lists their keys.

std::string presets_json();
std::string rule_keys_json(const Rules& rules);

/// The last argument of each is for a chart's value.
std::string round_value_json(double value, std::optional<double> with_best_play);
std::string action_values_json(const ActionValues& values, std::optional<Action> chosen);
std::string read_chart_json(const ReadChart& read, const std::vector<ChartDifference>& from_best);
std::string chart_json(const Chart& chart);
void print_stats_json(bool ok, const Stats& stats, const Yardstick& yardstick);
std::string simulation_json(const Totals& totals, const Setup& setup, const BetRamp& bets,
                            std::optional<std::int64_t> bankroll);

std::string hand_fault_json(const FaultyRow& row);
void print_check_json(const HandsSummary& summary, LongList& faults);

// The `--json` reports about recorded games, each as one line. docs/json.md lists their keys.

/// A game as `games` finds it.
struct ListedGame {
    Game game;
    std::optional<Checkpoint> standing{};  ///< Empty if there is damage.
    std::string damage{};
};

/// A log, or one game of a database, and how it fared in `regress`.
struct RegressionTest {
    std::filesystem::path file;
    std::optional<GameId> game{};
    std::optional<Regression> found{};
    std::optional<Rerecording> update{};

    /// In the log, of what was found.
    std::int64_t line() const;
};

std::string game_json(const ListedGame& listed, Secrets secrets);
void print_games_json(LongList& games);

std::string match_json(GameId game, const CheckedRound& checked, const Moment& moment);
void print_verify_json(const Report& report);
std::string import_json(const Imported& imported);
std::string failed_import_json(const Report& report);

std::string regression_json(const RegressionTest& test, Sight sight);
void print_regress_json(bool ok, LongList& tests);
std::string diff_json(const std::optional<Parting>& parting, Sight sight);

// `review --json`. docs/json.md lists the keys.

std::string review_json(GameId game, const Review& review, std::span<const Grade> listed, const Yardstick& yardstick);
void print_file_review_json(bool ok, const FileReview& review, const Yardstick& yardstick);

}  // namespace blackjack
