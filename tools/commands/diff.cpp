#include "engine/rules/evolve.hpp"
#include "engine/text/text.hpp"
#include "store/audit/regression.hpp"
#include "store/log/log_reader.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

/// A log; a database's newest game; `FILE:N`; or `N`, a game in `--db`.
std::unique_ptr<RecordSource> open_operand(const std::string& operand, const Options& options) {
    std::string file = operand;
    std::optional<GameId> game;
    if (std::error_code unreachable; !std::filesystem::exists(operand, unreachable)) {
        const std::size_t colon = operand.rfind(':');
        if (const auto chosen = parse_integer(colon == std::string::npos ? operand : operand.substr(colon + 1))) {
            file = colon == std::string::npos ? options.db : operand.substr(0, colon);
            game = GameId{*chosen};
        }
    }
    if (!game && !is_database_file(file)) return std::make_unique<LogReader>(file, SealsAndTimes::ignore);
    const Database database = Database::open_to_read(file);
    return database.read(chosen_game(database, game).game);
}

void print_side(const std::string& operand, const PlaceInRound& place) {
    const Record* const first = place.record();
    say("{}", paint(Ink::bold,
                    printable(operand) + (first != nullptr && first->line > 0 ? fmt::format(":{}", first->line) : "")));
    say("        {}", paint(Ink::note, line_at(place)));
    State state = place.round.before;
    for (std::size_t index = 0; index < place.round.records.size() && place.round.records[index].unreadable.empty();
         ++index) {
        if (index >= place.index) say("{}", event_line(state, place.round.records[index].event));
        apply(state, place.round.records[index].event);
    }
}

}  // namespace

Status run_diff(const Options& options) {
    finish_even_if_output_closes();
    auto first = open_operand(options.operands[0], options);
    const auto parting = find_parting(std::move(first), open_operand(options.operands[1], options));
    if (!parting) {
        say("{}",
            options.json ? JsonObject().set("ok", true).text() : "The same, event for event (times and seals aside).");
        return Status::fine;
    }
    const auto& [left, right] = *parting;
    const bool left_tells =
        left.record() != nullptr && (left.record()->unreadable.empty() || right.record() == nullptr);
    const PlaceInRound& going_on = left_tells || right.record() == nullptr ? left : right;
    const Seq seq = going_on.record()->event.seq;
    if (options.json) {
        say("{}", JsonObject()
                      .set("ok", false)
                      .set("round", going_on.round.number)
                      .set("seq", seq)
                      .set("left", line_at(left))
                      .set("right", line_at(right))
                      .text());
        return Status::fault;
    }
    say("They part at event {}, in round {}.", seq, going_on.round.number);
    print_round_so_far(going_on);
    print_side(options.operands[0], left);
    print_side(options.operands[1], right);
    return Status::fault;
}

}  // namespace blackjack
