#include "blackjack/recorder.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/decide.hpp"
#include "engine/rules/evolve.hpp"
#include "store/rounds/auditor.hpp"
#include "store/sqlite/append.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

struct Position {
    State state{};
    Sealer sealer{};
};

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

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Recorder Recorder::start(const Database& database, const StartGame& command) {
    Recorder recorder(std::make_unique<Parts>(Parts{database}));
    if (const auto refusal = recorder.submit(command)) throw Error(refusal->reason);
    return recorder;
}

Recorder Recorder::resume(const Database& database, GameId game) {
    const GameSummary summary = database.summary(game);
    Auditor auditor(game, Sealing::required);
    Sealer sealer;
    SeqRange range{.last = summary.events};
    if (const auto shuffle = shuffle_at_or_before(database, game, summary.events)) {
        const Checkpoint checkpoint = checkpoint_at_or_before(database, game, shuffle->seq).value_or(Checkpoint{});
        auditor.skip_to(state_before_shoe(summary.setup, *shuffle), checkpoint);
        sealer = Sealer(checkpoint);
        range.first = shuffle->seq;
    }
    const auto records = read_range(database, game, range);
    while (const Record* record = records->next()) {
        auditor.check(*record);
        sealer.record(record->event);
    }
    if (const auto faults = auditor.faults(); !faults.empty()) {
        throw Damage(fmt::format("cannot resume: {}; `blackjack verify` tells more", fault_text(faults.front())));
    }
    const Position position{auditor.state(), sealer};
    return Recorder(std::make_unique<Parts>(Parts{database, game, position, position}));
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
