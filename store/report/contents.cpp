#include <blackjack/json.hpp>
#include <blackjack/report.hpp>
#include <blackjack/transfer.hpp>
#include <blackjack/verify.hpp>
#include <fmt/format.h>

#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

bool is_short(const Game& game) { return game.last_round() <= most_rounds_reported; }

bool may_give_away_cards(const Round& round) {
    const auto may_hold_seed = [](const Record& record) { return !record.unreadable.empty() || record.event.setup; };
    return !round.is_closed || round.after.table.hole_hidden || std::ranges::any_of(round.records, may_hold_seed);
}

void add_faults(const CheckedRound& round, ReportContents& contents) {
    if (contents.faults.size() < most_faults_listed)
        std::ranges::copy(round.faults(), std::back_inserter(contents.faults));
}

void add_lines(const Game& game, const CheckedRound& round, ReportContents& contents) {
    for (const Record& record : round.as_found().records) contents.record.push_back(game.line_of(record));
    if (!contents.other_damage) contents.other_damage = round.shoe_damage();
}

/// As `add_lines`, but for a seeded game's secrets.
void add_public_lines(const Game& game, const CheckedRound& checked, ReportContents& contents) {
    const Round& round = checked.as_found();
    if (game.is_fair() || !may_give_away_cards(round)) {
        add_lines(game, checked, contents);
    } else if (round.records.front().event.setup && round.records.front().unreadable.empty()) {
        contents.record.push_back(player_line(round.records.front()));
    } else if (checked.is_sound()) {
        contents.open_round = round.number;
    }
}

void add_gap_before(const Game& game, const Round& round, ReportContents& contents) {
    if (round.first_seq() <= 2) return;
    const State& state = round.before;
    const auto sealed = checkpoint_at_or_before(game.database(), game.id(), round.first_seq() - 1);
    const bool is_inside_shoe = !starts_shoe(round.records.front().event);
    const auto signature = sealed ? sealed->receipt.signature : std::nullopt;
    contents.record.push_back(Json::object({{"seq", sealed ? sealed->receipt.seq : round.first_seq() - 1},
                                            {"seal", sealed ? hex_text(sealed->receipt.seal) : Json()},
                                            {"signature", signature ? hex_text(*signature) : Json()},
                                            {"balance", state.balance},
                                            {"moves", only_if(state.draws.moves > 0, state.draws.moves)},
                                            {"shoe", only_if(is_inside_shoe, state.shoe.number)},
                                            {"dealt", only_if(is_inside_shoe, state.shoe.dealt)}})
                                  .text());
}

void add_whole_game(const Game& game, ReportContents& contents) {
    RoundNumber rounds_read = 0;
    for (RoundReader rounds = game.rounds(); const CheckedRound* round = rounds.next();) {
        if (!is_short(game) || rounds_read++ > most_rounds_reported)
            throw Error(Cause::too_long_to_report,
                        fmt::format("game {} is too long for one report, which holds {}", number(game.id()),
                                    count_of(most_rounds_reported, "round")));
        add_faults(*round, contents);
        (contents.options.sight == Sight::all_cards ? add_lines : add_public_lines)(game, *round, contents);
    }
}

/// The last event that the page must hold: the receipt's, if that is within reach.
Seq end_of_stretch(const Game& game, const Round& wanted, const ReportContents& contents) {
    if (!contents.leads_to_receipt) return wanted.last_seq();
    const Seq seq = contents.options.receipt->seq;
    const RoundNumber its_round = event_at_or_before(game.database(), game.id(), seq).value_or(Event{}).round;
    return its_round - wanted.number < most_rounds_reported ? std::max(seq, wanted.last_seq()) : wanted.last_seq();
}

/// A fair round's cards are proved from the start of their shoe, and in format 2 by a secret at its end.
void add_stretch(const Game& game, const CheckedRound& checked, ReportContents& contents) {
    const Round& wanted = checked.as_found();
    const Seq last = end_of_stretch(game, wanted, contents);
    add_public_lines(game, game.start(), contents);
    add_faults(game.start(), contents);
    RoundNumber added = 0;
    for (RoundReader rounds = game.rounds_from_shoe_of(wanted.first_seq()); const CheckedRound* each = rounds.next();) {
        const Round& round = each->as_found();
        if (round.first_seq() <= 1 || (!game.is_fair() && round.first_seq() < wanted.first_seq())) continue;
        const bool goes_on_in_shoe = game.is_dealt(Dealt::by_shoe) && !starts_shoe(round.records.front().event);
        if ((round.first_seq() > last && !goes_on_in_shoe) || added > 2 * most_rounds_reported) break;
        if (added++ == 0) add_gap_before(game, round, contents);
        add_faults(*each, contents);
        add_public_lines(game, *each, contents);
    }
    if (wanted.finished() && can_be_excerpted(checked)) contents.excerpt = excerpt_log(game, checked);
}

void add_round(const Game& game, RoundNumber number, ReportContents& contents) {
    if (number == 0) throw Error("the start of a game is no round");
    const CheckedRound round = game.round(number);
    if (!game.is_fair() && round.is_sound() && may_give_away_cards(round.as_found()))
        throw Error(Cause::round_is_open, fmt::format("round {} is not finished", number));
    if (game.is_fair() && is_short(game)) return add_whole_game(game, contents);
    add_stretch(game, round, contents);
    if (!is_short(game)) return;
    contents.faults.clear();
    for (RoundReader rounds = game.rounds(); const CheckedRound* each = rounds.next();) add_faults(*each, contents);
}

}  // namespace

ReportContents report_contents(const GameFile& file, const Game& game, const ReportOptions& options) {
    ReportContents contents{.game = game.id(), .options = options};
    if (options.box && game.start().is_sound() && options.box > game.setup().rules.boxes)
        throw Error(fmt::format("there is no box {}: game {} has {}", *options.box, number(game.id()),
                                boxes_text(game.setup().rules.boxes)));
    std::optional<Report> verified;
    if (options.receipt) {
        const std::vector<GameId> holders = file.games_with(*options.receipt);
        if (!holders.empty() && std::ranges::count(holders, game.id()) == 0)
            throw Error(fmt::format("that receipt is of game {}, and not of game {}", number(holders.front()),
                                    number(game.id())));
        verified = verify(file, {.game = game.id(), .receipt = options.receipt});
        contents.leads_to_receipt = verified->games.front().holds_receipt;
    }
    options.round ? add_round(game, *options.round, contents) : add_whole_game(game, contents);

    const std::vector<Fault> of_the_file = file.faults();
    contents.faults.insert(contents.faults.begin(), of_the_file.begin(), of_the_file.end());
    if (verified) contents.faults = verified->faults;
    for (Fault& fault : contents.faults)
        fault.recorded = fault.expected = {};  // they may hold a seed, or cards to come
    return contents;
}

}  // namespace blackjack
