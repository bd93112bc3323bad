#include <blackjack/json.hpp>
#include <blackjack/report.hpp>
#include <blackjack/transfer.hpp>

#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr Seq longest_beginning = 600;  // a round's page must stay small, and the shoe itself may take 100 KB

ReportContents start_of(const Game& game) {
    const Round& start = game.start().as_found();
    if (!start.after.setup) game.start().sound();
    return {.game = game.id(), .setup = start.after.setup, .started = start.started(), .is_sealed = game.is_sealed()};
}

void add_to_record(const Game& game, const CheckedRound& round, ReportContents& contents) {
    for (const Record& record : round.as_found().records) contents.record.push_back(game.line_of(record));
    std::ranges::copy(round.faults(), std::back_inserter(contents.faults));
    if (!contents.other_damage) contents.other_damage = round.shoe_damage();
}

void skip_to(const Game& game, Seq seq, ReportContents& contents) {
    contents.record_is_a_log = false;
    const auto sealed = checkpoint_at_or_before(game.database(), game.id(), seq - 1);
    Json line = Json::object({{"seq", sealed ? sealed->receipt.seq : seq - 1}});
    if (sealed) line.add({{"seal", hex_text(sealed->receipt.seal)}});
    if (sealed && sealed->receipt.signature) line.add({{"signature", hex_text(*sealed->receipt.signature)}});
    contents.record.push_back(line.text());
}

/// In format 2 a round's cards can be proved only by their place in the shoe, so all of the shoe goes in.
void add_fair_shoe(const Game& game, const Round& wanted, ReportContents& contents) {
    std::vector<CheckedRound> shoe;
    for (RoundReader rounds = game.rounds_from_shoe_of(wanted.first_seq());
         const CheckedRound* round = rounds.next();) {
        if (round->number() > wanted.number && starts_shoe(round->as_found().records.front().event)) break;
        if (round->number() > 0) shoe.push_back(*round);
        if (std::ssize(shoe) == most_rounds_reported) break;
    }
    const Seq first = shoe.empty() ? 1 : shoe.front().as_found().first_seq();
    add_to_record(game, game.start(), contents);
    if (first > 2 && shoe.back().as_found().last_seq() > longest_beginning) {
        skip_to(game, first, contents);
    } else {
        RoundReader rounds = game.rounds();
        rounds.next();
        for (const CheckedRound* round = rounds.next(); round != nullptr && round->as_found().first_seq() < first;
             round = rounds.next())
            add_to_record(game, *round, contents);
    }
    for (const CheckedRound& round : shoe) add_to_record(game, round, contents);
}

/// An early round comes with all before it, so that the page holds a log.
void add_round_of_moves(const Game& game, const CheckedRound& wanted, ReportContents& contents) {
    constexpr Seq longest_log = 200;  // every move may take 1 KB
    const Round& round = wanted.as_found();
    if (round.last_seq() <= longest_log) {
        for (RoundReader rounds = game.rounds(); const CheckedRound* earlier = rounds.next();) {
            if (earlier->as_found().first_seq() >= round.first_seq()) break;
            add_to_record(game, *earlier, contents);
        }
    } else {
        add_to_record(game, game.start(), contents);
        skip_to(game, round.first_seq(), contents);
    }
    add_to_record(game, wanted, contents);
}

/// The start holds the seed; and where the play went wrong, the engine may have drawn a card that is yet to be dealt.
Fault without_what_is_to_come(Fault fault) {
    if (fault.seq <= 1 || (fault.recorded.event && fault.recorded.event->setup)) fault.recorded = fault.expected = {};
    if (fault.check() == Check::cards || !fault.expected.event) return fault;
    Event expected = *fault.expected.event;
    expected.card.reset();
    fault.expected = Exhibit::of(expected);
    return fault;
}

bool may_give_away_cards(const Round& round) {
    const auto may_hold_seed = [](const Record& record) { return !record.unreadable.empty() || record.event.setup; };
    return !round.is_closed || std::ranges::any_of(round.records, may_hold_seed);
}

void add_seeded_round(const Game& game, const CheckedRound& checked, ReportContents& contents) {
    const Round& round = checked.as_found();
    if (may_give_away_cards(round))
        throw Error(Cause::round_is_open, fmt::format("round {} is not finished", checked.sound().number));
    contents.faults = game.start().faults();
    skip_to(game, round.first_seq(), contents);
    add_to_record(game, checked, contents);
    std::ranges::transform(contents.faults, contents.faults.begin(), without_what_is_to_come);
}

/// Its faults are still named.
void leave_out(const CheckedRound& round, ReportContents& contents) {
    for (Fault fault : round.faults()) {
        fault.recorded = fault.expected = {};
        contents.faults.push_back(std::move(fault));
    }
}

}  // namespace

ReportContents whole_game_contents(const Game& game, Sight sight) {
    ReportContents contents = start_of(game);
    contents.holds_seed = !game.is_fair() && sight == Sight::all_cards;
    const bool has_secrets = !game.is_fair() && !contents.holds_seed;
    RoundReader rounds = game.rounds();
    if (const CheckedRound& start = *rounds.next(); has_secrets) {
        leave_out(start, contents);
        skip_to(game, start.as_found().last_seq() + 1, contents);
    } else {
        add_to_record(game, start, contents);
    }
    while (const CheckedRound* round = rounds.next()) {
        if (std::max(game.last_round(), std::ssize(contents.rounds) + std::ssize(contents.left_out)) >
            most_rounds_reported)
            throw Error(Cause::too_long_to_report,
                        fmt::format("game {} is too long for one report, which holds {}", number(game.id()),
                                    count_of(most_rounds_reported, "round")));
        if (has_secrets && may_give_away_cards(round->as_found())) {
            contents.left_out.push_back(round->number());
            leave_out(*round, contents);
        } else {
            contents.rounds.push_back(*round);
            add_to_record(game, *round, contents);
        }
    }
    if (has_secrets) std::ranges::transform(contents.faults, contents.faults.begin(), without_what_is_to_come);
    return contents;
}

ReportContents round_contents(const Game& game, RoundNumber number) {
    if (number == 0) throw Error("the start of a game is no round");
    ReportContents contents = start_of(game);
    contents.is_one_round = true;
    const CheckedRound& round = contents.rounds.emplace_back(game.round(number));
    if (game.is_dealt(Dealt::by_move)) {
        add_round_of_moves(game, round, contents);
    } else if (game.is_fair()) {
        add_fair_shoe(game, round.as_found(), contents);
    } else {
        add_seeded_round(game, round, contents);
    }
    if (!contents.record_is_a_log && round.as_found().finished() && can_be_excerpted(round))
        contents.excerpt = excerpt_log(game, round);
    return contents;
}

}  // namespace blackjack
