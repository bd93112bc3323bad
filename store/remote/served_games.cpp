#include <blackjack/json.hpp>
#include <blackjack/remote_game.hpp>
#include <blackjack/served_games.hpp>
#include <fmt/format.h>

#include "store/games/note.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

/// Null unless it can be read, and has a player and a house.
std::shared_ptr<const Setup> served_setup(const Database& database, GameId game) {
    const auto records = read_range(database, game, {1, 1});
    const Record* const start = records->next();
    if (start == nullptr || !start->unreadable.empty()) return nullptr;
    const auto& setup = start->event.setup;
    return setup && setup->player && setup->house ? setup : nullptr;
}

/// The whole move that follows the request's receipt, if it is the one asked for.
std::optional<std::string> lines_of_repeat(const Database& database, GameId game, const MoveRequest& request,
                                           Seq events) {
    const auto records = read_range(database, game, {request.after.seq, events});
    const Record* record = records->next();
    if (record == nullptr || record->receipt() != request.after) return std::nullopt;
    std::vector<Record> move;
    while ((record = records->next()) != nullptr && record->unreadable.empty()) {
        if (move.emplace_back(*record).seal) break;
    }
    const bool is_that_move =
        std::ranges::any_of(move, [&](const Record& each) { return request.is_recorded_as(each.event); });
    return is_that_move && move.back().seal ? std::optional(log_lines(move).text) : std::nullopt;
}

}  // namespace

LogLines log_lines(std::span<const Record> records) {
    LogLines lines{records.front().event.seq - 1, records.back().event.seq};
    for (const Record& record : records) lines.text.append(log_line(record)).push_back('\n');
    return lines;
}

void ServedGames::catch_up() {
    newest_seen_ = for_each_start_after(database_, newest_seen_, [&](GameId game, std::string_view setup) {
        const auto id = from_hex<Salt>(json_string(setup, "salt").value_or(""));
        if (id && json_string(setup, "player")) games_.emplace(*id, game);
    });
}

std::optional<GameId> ServedGames::find(const Salt& id) {
    if (!games_.contains(id)) catch_up();
    const auto found = games_.find(id);
    return found == games_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<GameId> ServedGames::any_of_a_house() {
    catch_up();
    for (const auto& [id, game] : games_) {
        if (const auto setup = served_setup(database_, game); setup && !url_of_game(*setup)) return game;
    }
    return std::nullopt;
}

Seq ServedGames::events_in(GameId game) const { return last_seq(database_, game); }

LogLines ServedGames::page(GameId game, Seq after, Seq last) const {
    constexpr Seq events_in_a_page = 64;
    if (after >= last) return {after, after};
    LogLines lines{after, after + std::min(last - after, events_in_a_page)};
    for (const auto records = read_range(database_, game, {after + 1, lines.last});
         const Record* record = records->next();)
        lines.text.append(line_as_found(database_, game, *record)).push_back('\n');
    if (lines.text.empty()) {  // a damaged game may have a gap of any length
        const auto rest = read_range(database_, game, {lines.last + 1, last});
        const Record* const next = rest->next();
        lines.last = next != nullptr ? std::max(lines.last, next->event.seq - 1) : last;
    }
    return lines;
}

MoveStanding ServedGames::examine(GameId game, const MoveRequest& request) const {
    const auto setup = served_setup(database_, game);
    if (!setup) throw Damage(fmt::format("the start of game {} cannot be read", number(game)));
    if (!request.is_signed_by(*setup->player)) return {};
    const Seq events = events_in(game);
    return {true, lines_of_repeat(database_, game, request, events), events};
}

std::int64_t ServedGames::vouch_as_newest(const PublicKey& house) {
    catch_up();
    std::int64_t noted = 0;
    for (const auto& [id, game] : games_) {
        const auto setup = served_setup(database_, game);
        const auto end = checkpoint_at_or_before(database_, game, events_in(game));
        if (!setup || setup->house->key != house || !end) continue;
        const Notes notes;
        if (notes.has(*setup->house)) continue;
        notes.write(*setup->house, end->receipt, {});
        ++noted;
    }
    return noted;
}

}  // namespace blackjack
