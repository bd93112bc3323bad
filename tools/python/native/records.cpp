// Checking and reading recorded games, and testing another blackjack.
#include <blackjack/codes.hpp>
#include <blackjack/files.hpp>
#include <blackjack/results.hpp>
#include <blackjack/transfer.hpp>

#include "native/columns.hpp"
#include "native/native.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;
using Text = std::optional<std::string>;

std::string report_on(const fs::path& file, std::optional<std::int64_t> game, const Text& receipt, const Text& house,
                      const py::object& on_progress) {
    VerifyOptions options{game_numbered(game)};
    if (receipt) options.receipt = parse_receipt(*receipt);
    if (house) options.house = parse_public_key("house", *house);
    return Job(on_progress).run([&](const Watch& watch) {
        return report_json(verify_file(file, options, Sight::automatic, watch)).text();
    });
}

class FileTables {
public:
    FileTables(const Text& grade_against, bool skips_damage) : skips_damage_(skips_damage) {
        for (const TableKind kind : {TableKind::rounds, TableKind::hands, TableKind::decisions}) {
            const bool is_graded = grade_against && kind == TableKind::decisions;
            TableMaker maker(kind, is_graded ? std::optional(choose_yardstick(*grade_against)) : std::nullopt,
                             TableDetail::with_cards);
            Columns columns(maker.sample_row());
            tables_.emplace_back(std::move(maker), std::move(columns));
        }
    }

    /// Unless it skips damage, it stops at the first.
    void read(const fs::path& path, std::optional<GameId> only, const Watch& watch) {
        const GameFile file =
            GameFile::is_database(path) ? GameFile::open(path, watch) : GameFile::open_log_as_found(path, watch);
        is_sealed_ = file.sealing() != Sealing::none;
        for (const Fault& fault : file.faults()) damage_.emplace_back(fault_text(fault), name(fault.code));
        const std::vector<GameId> games = file.games(only);
        for (std::size_t done = 0; const GameId game : games) {
            RoundReader rounds = file.rounds_of(game, watch.part(done++, games.size()));
            while (const CheckedRound* round = skips_damage_ || damage_.empty() ? rounds.next() : nullptr)
                add(game, *round);
        }
    }

    py::tuple give_away() {
        py::list tables;
        for (auto& [maker, columns] : tables_) tables.append(columns.give_away());
        return py::make_tuple(tables, is_sealed_, damage_);
    }

private:
    void add(GameId game, const CheckedRound& round) {
        if (const SharedDamage& damage = round.damage(); damage && damage != std::exchange(last_damage_, damage))
            damage_.emplace_back(damage_text(damage), name(damage->first.code));
        for (auto& [maker, columns] : tables_) {
            for (const TableRow& row : maker.rows_of(game, round)) columns.add(row);
        }
    }

    bool skips_damage_;
    std::vector<std::pair<TableMaker, Columns>> tables_;
    bool is_sealed_ = true;
    std::vector<std::pair<std::string, std::string_view>> damage_;  ///< Each in words, and its code.
    SharedDamage last_damage_;
};

py::tuple tables_of(const fs::path& file, std::optional<std::int64_t> game, const Text& grade_against,
                    bool skips_damage, const py::object& on_progress) {
    FileTables tables(grade_against, skips_damage);
    Job(on_progress).run([&](const Watch& watch) { tables.read(file, game_numbered(game), watch); });
    return tables.give_away();
}

/// The findings; and for each group, its heading and what is wrong with its smallest case.
std::pair<std::string, std::vector<std::vector<std::string>>> findings_on(
    const py::function& answer, const std::variant<std::vector<fs::path>, Rules>& source, bool whole_chips,
    const std::optional<fs::path>& known_file, bool updates, const py::object& on_progress) {
    Job job(on_progress);
    const auto cases = job.run([&](const Watch& watch) {
        const auto* files = std::get_if<0>(&source);
        return files != nullptr ? ConformCases(*files, watch.quiet()) : ConformCases(std::get<Rules>(source));
    });
    KnownFile known(known_file, updates);
    // The function runs on the caller's thread, where a debugger and Ctrl-C can reach it.
    const auto ask = [&](const std::string& line) {
        job.attend();
        return answer(line).cast<std::string>();
    };
    const Payouts payouts = whole_chips ? Payouts::whole_chips : Payouts::exact;
    ConformFindings findings = conform(cases, ask, {payouts, known.differences()}, job.watch());
    known.update(findings);

    std::vector<std::vector<std::string>> told;
    for (const FailureGroup& group : findings.groups) {
        std::vector<std::string>& lines = told.emplace_back(failure_lines(group.smallest));
        lines.insert(lines.begin(), heading_text(group));
    }
    return {findings_json(findings).text(), told};
}

}  // namespace

void bind_records(py::module_& module) {
    module.def("verify", report_on);
    module.def("read", tables_of);
    module.def("conform", findings_on);
}

}  // namespace blackjack
