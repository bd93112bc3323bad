#include <fmt/ranges.h>

#include <blackjack/grading.hpp>
#include <blackjack/text.hpp>
#include <blackjack/search.hpp>
#include "store/games/stretches.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/reports.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/views.hpp"

namespace blackjack {
namespace {

constexpr Seq events_per_stretch = 100'000;

RoundQuery parse_query(const std::string& text) {
    try {
        return RoundQuery(text);
    } catch (const QueryError& error) {
        if (error.length == 0) throw;
        const auto width = [&](std::size_t start, std::size_t length) {
            return printable(text.substr(start, length)).size();
        };
        throw Error(fmt::format("{}\n  {}\n  {}{}", error.what(), printable(text),
                                std::string(width(0, error.start), ' '),
                                std::string(width(error.start, error.length), '^')));
    }
}

std::string match_line(GameId game, const CheckedRound& checked, const Moment& match) {
    const Round& round = checked.sound();
    std::string_view caveat = round.after.setup->stacked.empty() ? "" : " (stacked)";
    if (checked.awaits_disclosure()) caveat = " (not yet proved)";
    const Table& table = round.after.table;
    const BoxView box = table.box(match.box);
    const std::string result = round.finished() ? paint(ink_for(outcome_of(box.net())),
                                                        fmt::format("{} ({})", outcomes_text(box), reasons_text(box)))
                                                : "open";
    return fmt::format(
        "game {} round {}{}: {} against {}: {}{}{}", number(game), round.number,
        table.box_count() > 1 ? fmt::format(" box {}", box.number) : "", hands_text(box, narrator().card),
        cards_text(table.dealer_showing(), narrator().card), result, caveat,
        match.grade ? "  " + std::string(trim(grade_line(*match.grade) + " " + note_text(*match.grade))) : "");
}

struct Line {
    std::string text;
    bool is_damage = false;
};

std::vector<Line> search(const GameFile& file, const Stretch& stretch, const RoundQuery& query,
                         const Yardstick& yardstick, bool json) {
    std::vector<Line> found;
    RoundGrader grader(yardstick);
    for_each_round(file, stretch, [&](GameId game, const CheckedRound& round) {
        if (!round.is_sound()) found.push_back({round.damage(), true});
        for (const Moment& match : query.matches(round, grader))
            found.push_back({json ? match_json(game, round, match) : match_line(game, round, match)});
    });
    return found;
}

}  // namespace

Status run_find(const Options& options) {
    const RoundQuery query = parse_query(fmt::format("{}", fmt::join(options.operands, " ")));
    const Yardstick yardstick = options.chosen_yardstick();
    const GameFile file = GameFile::open_database(options.db);

    std::int64_t matches = 0;
    DamageNotes damage;
    const auto print = [&](const std::vector<Line>& lines) {
        for (const Line& line : lines) {
            if (line.is_damage) {
                damage.note(line.text);
            } else {
                say("{}", line.text);
                ++matches;
            }
        }
        flush_output();
        return true;
    };
    work_through(
        file, file.games(options.game), events_per_stretch,
        [&](const Stretch& stretch) { return search(file, stretch, query, yardstick, options.json); }, print);

    if (!options.json && (matches == 0 || output_is_terminal()))
        warn((matches == 1 ? "1 match" : with_commas(matches) + " matches") +
             (damage.any() ? " found; damaged rounds were not searched" : " found"));
    return damage.any() ? Status::fault : Status::fine;
}

}  // namespace blackjack
