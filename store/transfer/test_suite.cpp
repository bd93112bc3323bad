#include <tuple>
#include <unordered_map>

#include <blackjack/regression.hpp>
#include <blackjack/test_suite.hpp>
#include <blackjack/traits.hpp>
#include <blackjack/transfer.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

namespace fs = std::filesystem;

struct Candidate {
    std::size_t events = 0;
    GameId game{};
    RoundNumber round = 0;

    auto operator<=>(const Candidate&) const = default;
};

/// The rounds under one set of rules.
struct Pool {
    Rules rules;
    std::int64_t rounds = 0;
    std::array<std::int64_t, most_traits> rounds_with{};
    std::unordered_map<Traits, Candidate> shortest{};
    Traits covered{};

    void add(const Traits& traits, const Candidate& candidate) {
        ++rounds;
        for (std::size_t trait = 0; trait < most_traits; ++trait) rounds_with[trait] += traits[trait] ? 1 : 0;
        Candidate& kept = shortest.try_emplace(traits, candidate).first->second;
        kept = std::min(kept, candidate);
    }

    /// It has the fewest rounds to choose from, so it goes first; and the commoner ones come along with it.
    std::optional<std::size_t> rarest_uncovered() const {
        std::optional<std::size_t> rarest;
        for (std::size_t trait = 0; trait < most_traits; ++trait) {
            if (!covered[trait] && rounds_with[trait] > 0 && (!rarest || rounds_with[trait] < rounds_with[*rarest]))
                rarest = trait;
        }
        return rarest;
    }

    /// The round that covers most besides, and of those the shortest.
    std::pair<Traits, Candidate> best_with(std::size_t trait) const {
        return *std::ranges::min_element(shortest, {}, [&](const auto& entry) {
            return std::tuple(!entry.first[trait], (~entry.first | covered).count(), entry.second);
        });
    }
};

Traits traits_of_round(const Round& round) {
    static const Traits wanted = traits_to_test();
    const std::vector<Event> events = round.events();
    const Table& table = round.after.table;
    Traits traits;
    for (const TableBox& box : table.boxes) traits |= traits_of(round.after.rules(), events, table, box.number);
    return traits & wanted;
}

std::vector<Pool> gather(const GameFile& file, std::span<const GameId> games, const SuiteOptions& options,
                         const Watch& watch) {
    std::vector<Pool> pools;
    RoundGrader grader(options.yardstick);
    file.for_each_round(games, watch, [&](GameId game, const CheckedRound& checked) {
        if (!checked.is_sound()) return options.on_damage(checked.damage());
        const Round& round = checked.sound();
        if (!round.finished() || (options.query && options.query->matches(checked, grader).empty())) return;
        auto pool = std::ranges::find(pools, round.after.rules(), &Pool::rules);
        if (pool == pools.end()) pool = pools.insert(pool, {round.after.rules()});
        pool->add(traits_of_round(round), {round.records.size(), game, round.number});
    });
    return pools;
}

/// A test counts even if it fails: it may have been edited to the right answer.
void note_what_is_covered(const fs::path& folder, std::span<Pool> pools, const Watch& watch) {
    for (const fs::path& log : records_under(folder)) {
        if (GameFile::is_database(log)) continue;
        for (RoundReader rounds = read_log_for_its_play(log, watch); const CheckedRound* checked = rounds.next();) {
            const Round& round = checked->as_found();
            if (!round.after.setup || !round.finished()) continue;
            const auto pool = std::ranges::find(pools, round.after.rules(), &Pool::rules);
            if (pool != pools.end()) pool->covered |= traits_of_round(round);
        }
    }
}

/// "casino-dealer-has-soft-17"
std::string test_name(const Rules& rules, const std::string& trait) {
    const std::string words = replace_all(lower_case(trait), "'", "");
    std::string_view rest = words;
    if (!take_prefix(rest, "the ")) take_prefix(rest, "a ");
    return fmt::format("{}-{}", nearest_preset(rules).name, replace_all(std::string(rest), " ", "-"));
}

Coverage cover(Pool& pool, const fs::path& folder, const GameFile& file) {
    Coverage coverage{pool.rules, pool.rounds};
    while (const auto trait = pool.rarest_uncovered()) {
        const auto [traits, chosen] = pool.best_with(*trait);
        std::vector<std::string> covers = traits_text(Traits().set(*trait), pool.rules);
        pool.covered.set(*trait);
        std::ranges::move(traits_text(traits & ~pool.covered, pool.rules), std::back_inserter(covers));
        pool.covered |= traits;

        const Game game = file.game(chosen.game);
        const std::string log = excerpt_log(game, game.round(chosen.round));
        coverage.added.push_back(
            {save_test(folder, test_name(pool.rules, covers.front()), log), chosen.game, chosen.round, covers});
    }
    coverage.covered = traits_text(pool.covered, pool.rules);
    coverage.uncovered = traits_text(traits_to_test(pool.rules) & ~pool.covered, pool.rules);
    return coverage;
}

}  // namespace

std::vector<fs::path> records_under(const fs::path& path, const Watch& watch) {
    if (!fs::is_directory(path)) return {path};
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
        watch.check();
        const std::string ending = lower_case(entry.path().extension().string());
        if (!entry.is_directory() && (ending == ".jsonl" || ending == ".db")) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

void make_folder(const fs::path& folder) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    if (failure) throw Error(fmt::format("cannot make the folder {}: {}", display_name(folder), failure.message()));
}

fs::path save_test(const fs::path& folder, std::string_view stem, const std::string& log) {
    for (int copy = 1;; ++copy) {
        fs::path file = folder / fmt::format("{}{}.jsonl", stem, copy == 1 ? "" : fmt::format("-{}", copy));
        if (!fs::exists(fs::symlink_status(file))) {
            OutputFile(file, {"a test"}).write(log);
            return file;
        }
        if (fs::is_regular_file(file) && start_of_file(file, log.size() + 1) == log) return file;
    }
}

std::vector<Coverage> add_tests(const fs::path& folder, const GameFile& file, std::span<const GameId> games,
                                const SuiteOptions& options, const Watch& watch) {
    std::vector<Pool> pools = options.query ? gather(file, options.query->games_among(file, games), options, watch)
                                            : gather(file, games, options, watch);
    if (pools.empty()) return {};
    make_folder(folder);
    note_what_is_covered(folder, pools, watch);
    std::vector<Coverage> results;
    results.reserve(pools.size());
    for (Pool& pool : pools) results.push_back(cover(pool, folder, file));
    return results;
}

}  // namespace blackjack
