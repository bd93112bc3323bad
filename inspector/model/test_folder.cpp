#include "model/test_folder.hpp"

#include <tuple>

#include <blackjack/test_suite.hpp>
#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

namespace fs = std::filesystem;

std::string failure_of(RoundReader rounds) {
    const auto found = find_regression(std::move(rounds));
    if (!found) return "";
    const std::string words = found->change({Sight::player, found->place.game_is_open}).words;
    return fmt::format("round {}: {}", found->place.round.number, words.empty() ? found->reason() : words);
}

/// A file that cannot be read fails, and keeps no other from its turn.
void test_file(const fs::path& file, const std::string& name, std::vector<TestedRecord>& results,
               const Watch& watch) try {
    if (!GameFile::is_database(file))
        return results.push_back({{file}, name, failure_of(read_log_for_its_play(file, watch))});
    const GameFile database = GameFile::open_database(file, watch);
    for (const GameId game : database.games())
        results.push_back({{file, game},
                           fmt::format("{}, game {}", name, number(game)),
                           failure_of(database.rounds_of(game, watch))});
} catch (const Error& error) {
    watch.check();
    results.push_back({{file}, name, printable(error.what())});
}

std::vector<TestedRecord> test_all(const fs::path& folder, const Watch& watch) {
    const std::vector<fs::path> files = records_under(folder, watch);
    std::vector<TestedRecord> results;
    for (std::size_t done = 0; const fs::path& file : files) {
        watch.report("testing", done++, files.size());
        test_file(file, display_name(file.lexically_relative(folder)), results, watch.quiet());
    }
    std::ranges::sort(results, {}, [](const TestedRecord& test) {
        return std::tuple<bool, const fs::path&, std::optional<GameId>>(test.passes(), test.record.file,
                                                                        test.record.game);
    });
    return results;
}

/// Where there is no round to show, the test's own failure says why.
std::optional<Compared> beside_engine(const RecordName& test, const Watch& watch) try {
    Compared compared = compare_test_with_engine(test, watch);
    return compared.sides[0].rounds.empty() ? std::nullopt : std::optional(std::move(compared));
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

TestFolder::TestFolder(fs::path folder, Wake wake) : folder_(std::move(folder)), wake_(std::move(wake)) { run(); }

void TestFolder::run() {
    results_.clear();
    select(0);
    running_ = std::make_unique<Pending<std::vector<TestedRecord>>>(wake_, std::bind_front(test_all, folder_));
}

bool TestFolder::collect() {
    if (running_ && !running_->busy()) {
        results_ = std::exchange(running_, nullptr)->take();
        select(0);
        return true;
    }
    if (!comparing_ || comparing_->busy()) return false;
    if (auto compared = std::exchange(comparing_, nullptr)->take())
        comparison_ = std::make_unique<SideBySide>(std::move(*compared));
    return true;
}

std::string TestFolder::verdict() const {
    if (is_running()) return fmt::format("TESTING: {:.0f}%", 100 * progress());
    if (results_.empty()) return "NOTHING TO TEST";
    const auto failures = std::ranges::count(results_, false, &TestedRecord::passes);
    const std::string all = upper_case(count_of(std::ssize(results_), "test"));
    if (failures > 0) return fmt::format("{} OF {} {}", with_commas(failures), all, failures == 1 ? "FAILS" : "FAIL");
    return results_.size() == 1 ? all + " PASSES" : fmt::format("ALL {} PASS", all);
}

void TestFolder::select(std::size_t index) {
    selected_ = index;
    comparing_.reset();
    comparison_.reset();
    if (index < results_.size() && !results_[index].passes())
        comparing_ = std::make_unique<Pending<std::optional<Compared>>>(
            wake_, std::bind_front(beside_engine, results_[index].record));
}

void TestFolder::move_selection(int direction) {
    if (direction < 0 ? selected_ > 0 : selected_ + 1 < results_.size())
        select(direction < 0 ? selected_ - 1 : selected_ + 1);
}

void TestFolder::step(int direction) {
    if (comparison_) comparison_->step(direction);
}

}  // namespace blackjack::inspector
