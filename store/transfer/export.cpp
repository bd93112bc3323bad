#include <blackjack/transfer.hpp>
#include <fmt/format.h>

#include "store/record/seal.hpp"

namespace blackjack {
namespace {

constexpr const char* excerpt_seed = "excerpt";

/// The label is left out, as it may say who played.
Setup setup_of_excerpt(const State& after, StartedBy started_by) {
    Setup setup{.seed = excerpt_seed,
                .rules = after.rules(),
                .started_by = started_by == StartedBy::remote ? StartedBy::script : started_by,  // it needs no format 3
                .limits = after.setup->limits,
                .own_box = after.setup->own_box};
    if (after.table.purse) setup.limits.bankroll = after.table.purse->balance;
    return setup;
}

// The events are copied and not played again, so that a round the engine got wrong stays wrong in its test.
std::string stacked_log(Setup setup, Timestamp started, std::span<const Event> round) {
    std::vector<Event> events{{.kind = Kind::game_start, .at = started}, {.kind = Kind::shuffle, .shoe = 1}};
    for (const Event& event : with_hole_card(round)) {
        if (takes_card(event.kind) && event.card) setup.stacked.push_back(*event.card);
        if (!is_shuffle(event.kind) && event.kind != Kind::disclose) events.push_back(event);
    }
    events.front().setup = std::make_shared<const Setup>(std::move(setup));

    Sealer sealer;
    std::string log;
    Seq seq = 0;
    for (Event& event : events) {
        event.seq = ++seq;
        event.round = event.setup ? 0 : 1;
        event.secret.reset();
        event.client_seed.clear();
        log.append(log_line(sealer.record(event))).push_back('\n');
    }
    return log;
}

}  // namespace

bool can_be_excerpted(const CheckedRound& checked) {
    // Sealing it afresh must not launder a forgery, nor may a wrong card become a stacked one.
    const bool cards_hold = std::ranges::find(checked.faults(), Check::cards, &Fault::check) == checked.faults().end();
    return checked.is_sound() || (checked.matches_seal() && cards_hold);
}

std::string excerpt_log(const Game& game, const CheckedRound& checked) {
    const Round& round = can_be_excerpted(checked) ? checked.as_found() : checked.sound();
    if (round.number == 0) throw Error("the start of a game is no round");
    if (!round.finished()) throw Error(Cause::round_is_open, fmt::format("round {} is not finished", round.number));

    Setup setup = setup_of_excerpt(round.after, round.after.setup->started_by);
    if (const auto receipt = round.settled_receipt()) setup.origin = Origin{round.number, receipt_text(*receipt)};
    return stacked_log(std::move(setup), game.started(), round.events());
}

std::string unrecorded_round_log(const State& after, StartedBy started_by, Timestamp started,
                                 std::span<const Event> round) {
    return stacked_log(setup_of_excerpt(after, started_by), started, round);
}

}  // namespace blackjack
