#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/decide.hpp"
#include "store/format/setup_text.hpp"
#include "store/rounds/game.hpp"
#include "store/rounds/recording.hpp"
#include "store/sqlite/access/connection.hpp"
#include "store/sqlite/append.hpp"

namespace blackjack {
namespace {

struct Position {
    State state{};
    Sealer sealer{};
};

Position position_at_end(const Game& game) {
    Position position{.sealer = Sealer(game.standing())};
    for (RoundReader rounds = game.rounds_from_shoe_of(game.events()); const CheckedRound* checked = rounds.next();) {
        const Round& round = checked->sound();
        position.state = round.after;
        if (round.receipt()) continue;
        for (const Record& record : round.records) position.sealer.record(record.event);
    }
    return position;
}

/// The reader is the judge of what may be stored, so nothing is written that it would then call damage.
void require_readable(const Setup& setup) {
    try {
        parse_canonical_setup(canonical_setup(setup));
    } catch (const Damage& damage) {
        throw Error(fmt::format("this setup could not be read back: {}", damage.what()));
    }
}

}  // namespace

struct Recorder::Parts {
    Database database;
    std::optional<GameId> game{};  ///< Given by the first commit.
    Position durable{};
    Position current{};
    std::vector<Event> events{};
    std::vector<Record> staged{};
    std::vector<Record> committed{};
};

void require_in_place(const Database& database) { database.connection()->require_in_place(); }

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Recorder Recorder::start(const Database& database, const StartGame& command) {
    Recorder recorder(std::make_unique<Parts>(Parts{database}));
    if (const auto refusal = recorder.stage(command)) throw Error(refusal->reason);
    require_readable(command.setup);
    recorder.commit();
    return recorder;
}

Recorder Recorder::resume(const Database& database, GameId game) {
    try {
        const Position position = position_at_end(Game(database, game, Sealing::required));
        return Recorder(std::make_unique<Parts>(Parts{database, game, position, position}));
    } catch (const Damage& damage) {
        throw Damage(fmt::format("cannot resume: {}", damage.what()));
    }
}

std::optional<Refusal> Recorder::submit(const Command& command) {
    auto refusal = stage(command);
    if (!refusal) commit();
    return refusal;
}

std::optional<Refusal> Recorder::stage(const Command& command) {
    parts_->events.clear();
    auto refusal = advance(parts_->current.state, command, parts_->events);
    for (const Event& event : parts_->events) parts_->staged.push_back(parts_->current.sealer.record(event));
    return refusal;
}

void Recorder::commit() {
    Parts& parts = *parts_;
    try {
        GameId id{};
        transact(parts.database, [&](Appender& appender) {
            id = parts.game ? *parts.game : appender.next_game_id();
            appender.append(id, parts.staged);
        });
        parts.game = id;
    } catch (...) {
        parts.current = parts.durable;
        parts.staged.clear();
        throw;
    }
    parts.durable = parts.current;
    parts.committed.swap(parts.staged);
    parts.staged.clear();
}

std::span<const Record> Recorder::committed() const { return parts_->committed; }
const State& Recorder::state() const { return parts_->current.state; }
GameId Recorder::game() const { return parts_->game.value_or(GameId{}); }
const Receipt& Recorder::receipt() const { return parts_->durable.sealer.last().receipt; }
const Tally& Recorder::tally() const { return parts_->durable.sealer.last().tally; }

}  // namespace blackjack
