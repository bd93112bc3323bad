#include "store/games/seam.hpp"

#include "store/sqlite/queries.hpp"

namespace blackjack {

Seam seam_at(const Database& database, GameId game, State bare) {
    const Seq seq = bare.seq;
    Seam seam{std::move(bare), checkpoint_at_or_before(database, game, seq).value_or(Checkpoint{})};
    State& state = seam.state;
    if (state.setup) state.balance = seam.checkpoint.tally.balance(*state.setup);
    if (state.is_dealt(Dealt::by_move)) {
        state.draws.moves = moves_up_to(database, game, seq);
        // A house gains by shuffling early, so whoever reads one shoe must see that it was due.
        state.shoe = shoe_as_used_up_to(database, game, seq, state.shoe.number);
    }
    return seam;
}

}  // namespace blackjack
