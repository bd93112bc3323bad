#include <future>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include <blackjack/game.hpp>
#include "engine/dealing/fair_shoes.hpp"
#include "store/record/event_json.hpp"
#include <blackjack/games.hpp>
#include <blackjack/recorder.hpp>
#include "store/sqlite/connection.hpp"
#include "store/sqlite/queries.hpp"
#include <blackjack/system.hpp>

namespace blackjack {
namespace {

constexpr auto turn_of_other_writers = 3 * pause_between_tries;

struct Position {
    State state{};
    Sealer sealer{};
};

/// Replays a round with the house's own secrets. The reader could hold an undisclosed shoe only to itself.
State with_true_cards(State before, const Round& round) {
    Replay replay(std::move(before));
    for (const Event& event : round.events()) {
        if (const auto difference = replay.step(event))
            throw Damage(fmt::format("round {} is not what the key deals, which only the key can show: at event {}, {}",
                                     round.number, event.seq, difference->reason));
    }
    return replay.state();
}

/// `secrets` is null for a seeded game.
Position position_at_end(const Game& game, const std::shared_ptr<const SecretChain>& secrets) {
    Position position{.sealer = Sealer(game.standing())};
    for (RoundReader rounds = game.rounds_from_shoe_of(game.events()); const CheckedRound* checked = rounds.next();) {
        const Round& round = checked->sound();
        if (secrets && !position.state.cards) {
            position.state = round.before;
            position.state.cards = secrets;
        }
        position.state = secrets ? with_true_cards(position.state, round) : round.after;
        if (round.receipt()) continue;
        for (const Record& record : round.records) position.sealer.record(record.event);
    }
    return position;
}

std::shared_ptr<const SecretChain> secrets_of(const Game& game, const HouseKey& key) {
    const auto& house = game.setup().house;
    if (!house) throw Error(fmt::format("game {} is a seeded game, which takes no key", number(game.id())));
    if (house->key != key.public_key())
        throw Error(
            fmt::format("game {} was made with another key: its house is {}", number(game.id()), hex_text(house->key)));
    auto secrets = std::make_shared<const SecretChain>(key.signer(), house->salt);
    if (secrets->commitment() != house->commitment) throw Damage("its commitment is not the one that the key gives");
    return secrets;
}

/// `key` is null for a seeded game.
Position resumed_position(const Database& database, GameId id, const HouseKey* key) {
    try {
        const Game game(database, id, Sealing::required);
        if (key == nullptr && game.setup().house)
            throw KnownError(
                Cause::needs_house_key,
                fmt::format("game {} is a fair game, which only its house's key can continue", number(id)));
        return position_at_end(game, key == nullptr ? nullptr : secrets_of(game, *key));
    } catch (const Damage& damage) {
        throw Damage(fmt::format("cannot resume: {}", damage.what()));
    }
}

/// The reader is the judge of what may be stored, so nothing is written that it would then call damage.
void require_readable(const Setup& setup) {
    try {
        parse_canonical_setup(canonical_setup(setup));
    } catch (const Damage& damage) {
        throw Error(fmt::format("this setup could not be read back: {}", damage.what()));
    }
}

std::optional<Refusal> refusal_of_seed_in(const Command& command) {
    if (const auto* start = std::get_if<StartGame>(&command)) return refusal_of_new_seed(start->setup.seed);
    const auto* round = std::get_if<StartRound>(&command);
    if (round == nullptr || round->client_seed.empty()) return std::nullopt;
    return refusal_of_new_client_seed(round->client_seed);
}

}  // namespace

struct Recorder::Parts {
    explicit Parts(Database file, std::optional<GameId> id = std::nullopt, const Position& position = {})
        : database(std::move(file)), game(id), durable(position), current(position) {}

    Database database;
    std::optional<GameId> game;  ///< Given by the first commit.
    Position durable;
    Position current;
    std::vector<Event> events{};
    std::vector<Record> staged{};
    std::vector<Record> committed{};
    Position after_writing{};
    std::vector<Record> writing{};
    GameId written_game{};
    Wait::Clock::time_point last_written{};
    std::future<void> written{};
    SecondThread writer{};  ///< Last, so that it ends before what it uses.

    void set_aside_for_writing() {
        after_writing = current;
        writing.swap(staged);
    }

    void write() {
        transact(database, [&](Appender& appender) {
            written_game = game ? *game : appender.next_game_id();
            appender.append(written_game, writing);
        });
        last_written = Wait::Clock::now();
    }

    void seal_events() {
        for (const Event& event : events) staged.push_back(current.sealer.record(event));
        events.clear();
    }
};

void require_in_place(const Database& database) { database.connection()->require_in_place(); }
void finish_writing(const Database& database) { database.connection()->finish_writing(); }

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Recorder Recorder::start(const Database& database, const StartGame& command) {
    if (command.setup.house) throw Error("a fair game is started with its house's key");
    Recorder recorder(std::make_unique<Parts>(database));
    recorder.begin(command);
    return recorder;
}

Recorder Recorder::start_fair(const Database& database, const HouseKey& key, StartGame command) {
    const Salt salt = random_salt();
    const auto secrets = std::make_shared<const SecretChain>(key.signer(), salt);
    command.setup.house = House{key.public_key(), salt, secrets->commitment()};
    Position position{.state = {.cards = secrets}};
    position.sealer.sign_with(key.signer());
    sync_every_commit(database);
    Recorder recorder(std::make_unique<Parts>(database, std::nullopt, position));
    recorder.begin(command);
    return recorder;
}

void Recorder::begin(const StartGame& command) {
    if (const auto refusal = stage(command)) throw Error(refusal->reason);
    require_readable(command.setup);
    commit();
}

Recorder Recorder::resume(const Database& database, GameId game) {
    const Position position = resumed_position(database, game, nullptr);
    return Recorder(std::make_unique<Parts>(database, game, position));
}

Recorder Recorder::resume_fair(const Database& database, const HouseKey& key, GameId game) {
    Position position = resumed_position(database, game, &key);
    position.sealer.sign_with(key.signer());
    sync_every_commit(database);
    return Recorder(std::make_unique<Parts>(database, game, position));
}

std::optional<Refusal> Recorder::submit(const Command& command) {
    auto refusal = stage(command);
    if (!refusal) commit();
    return refusal;
}

std::optional<Refusal> Recorder::stage(const Command& command) {
    auto refusal = refusal_of_seed_in(command);
    if (!refusal) refusal = advance(parts_->current.state, command, parts_->events);
    parts_->seal_events();
    return refusal;
}

std::optional<Refusal> Recorder::disclose() {
    auto refusal = disclose_early(parts_->current.state, parts_->events);
    parts_->seal_events();
    if (!refusal) commit();
    return refusal;
}

void Recorder::commit() {
    finish_commit();
    parts_->set_aside_for_writing();
    parts_->written = std::async(std::launch::deferred, &Parts::write, parts_.get());
    finish_commit();
}

void Recorder::begin_commit() {
    finish_commit();
    parts_->set_aside_for_writing();
    parts_->written = parts_->writer.run([&parts = *parts_] {
        std::this_thread::sleep_until(parts.last_written + turn_of_other_writers);
        parts.write();
    });
}

bool Recorder::finish_commit() {
    Parts& parts = *parts_;
    if (!parts.written.valid()) return false;
    try {
        parts.written.get();
    } catch (...) {
        parts.current = parts.durable;
        parts.staged.clear();
        parts.writing.clear();
        throw;
    }
    parts.game = parts.written_game;
    parts.durable = std::move(parts.after_writing);
    parts.committed.swap(parts.writing);
    parts.writing.clear();
    return true;
}

std::span<const Record> Recorder::committed() const { return parts_->committed; }
const State& Recorder::state() const { return parts_->current.state; }
GameId Recorder::game() const { return parts_->game.value_or(GameId{}); }
const Receipt& Recorder::receipt() const { return parts_->durable.sealer.last().receipt; }
const Tally& Recorder::tally() const { return parts_->durable.sealer.last().tally; }

}  // namespace blackjack
