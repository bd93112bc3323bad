// The one way from records to rounds. Each round is checked before anybody sees it.
#pragma once

#include <memory>
#include <string>

#include "store/games/auditor.hpp"
#include <blackjack/games.hpp>

namespace blackjack {

class RoundReader {
public:
    /// From the start of a game.
    RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing);
    /// From just after a checkpoint of the game that has this start.
    RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing, const CheckedRound& start,
                State state, const Checkpoint& checkpoint);

    /// Valid until the next call; null at the end. Damaged records are grouped as well as they can be.
    const CheckedRound* next();

private:
    void gather_records();
    void take_record();
    void name_damage(bool is_start);

    std::unique_ptr<ShoeLookahead> source_;
    const Record* waiting_;
    GameId game_;
    Auditor auditor_;
    CheckedRound checked_;
    bool at_start_ = true;
    std::string start_damage_;
};

}  // namespace blackjack
