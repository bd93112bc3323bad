#include <blackjack/games.hpp>
#include <blackjack/recorder.hpp>
#include <fmt/format.h>

#include "engine/dealing/fair_shoes.hpp"
#include "engine/game/replay.hpp"
#include "store/record/event_json.hpp"
#include "store/record/seal.hpp"
#include "store/sqlite/queries.hpp"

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
                                     round.number, event.seq, message(*difference)));
    }
    return replay.state();
}

/// `secrets` is null for a seeded game.
Position position_at_end(const Game& game, const std::shared_ptr<const SecretChain>& secrets) {
    Position position{.sealer = Sealer(game.standing())};
    for (RoundReader rounds = game.rounds_from_shoe_of(game.events()); const CheckedRound* checked = rounds.next();) {
        const Round& round = checked->sound();
        if (secrets && !position.state.dealing) {
            position.state = round.before;
            position.state.dealing = secrets;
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

Position resumed_position(const Database& database, GameId id, const std::optional<HouseKey>& key) {
    try {
        const Game game(database, id, Sealing::required);
        if (!key && game.setup().house)
            throw Error(Cause::needs_house_key,
                        fmt::format("game {} is a fair game, which only its house's key can continue", number(id)));
        return position_at_end(game, key ? secrets_of(game, *key) : nullptr);
    } catch (const Damage& damage) {
        throw Damage(fmt::format("cannot resume: {}", damage.what()));
    }
}

/// The reader is the judge of what may be stored, so nothing is written that it would then call damage.
std::optional<Refusal> refusal_of_new_setup(const Setup& setup) {
    try {
        validate(setup);
        parse_canonical_setup(canonical_setup(setup));
    } catch (const Damage& damage) {
        return Refusal{.code = Refusal::Code::bad_setup,
                       .detail = fmt::format("this setup could not be read back: {}", damage.what())};
    } catch (const Error& error) {
        return Refusal{.code = Refusal::Code::bad_setup, .detail = error.what()};
    }
    return refusal_of_new_seed(setup.seed);
}

}  // namespace

struct Recorder::Parts {
    Database database;
    std::optional<HouseKey> key;
    std::optional<GameId> game{};
    std::string client_seed{};
    Position durable{};
    Position current{};
    std::vector<Event> events{};
    std::vector<Record> staged{};
    std::vector<Record> committed{};

    // While a commit is under way, the rest is for its thread.
    std::optional<Position> after_writing{};
    std::vector<Record> writing{};
    GameId written_game{};
    Wait::Clock::time_point last_written{};

    void stand_at(Position position) {
        if (key) position.sealer.sign_with(key->signer());
        current = durable = position;
    }

    std::optional<Refusal> stage(const Command& command) {
        auto refusal = advance(current.state, command, events);
        for (const Event& event : events) staged.push_back(current.sealer.record(event));
        events.clear();
        return refusal;
    }

    std::optional<Refusal> stage_start(StartGame command) {
        if (command.setup.house && !key)
            return Refusal{.code = Refusal::Code::bad_setup, .detail = "a fair game is started with its house's key"};
        if (key) {
            const Salt salt = random_salt();
            const auto secrets = std::make_shared<const SecretChain>(key->signer(), salt);
            command.setup.house = House{key->public_key(), salt, secrets->commitment()};
            current.state.dealing = secrets;
        }
        const auto refusal = refusal_of_new_setup(command.setup);
        return refusal ? refusal : stage(command);
    }

    std::optional<Refusal> stage_round(StartRound command) {
        if (command.client_seed.empty()) command.client_seed = client_seed;
        const auto refusal =
            command.client_seed.empty() ? std::nullopt : refusal_of_new_client_seed(command.client_seed);
        return refusal ? refusal : stage(std::move(command));
    }
};

Recorder::Recorder(const Database& database, const std::optional<HouseKey>& key)
    : parts_(std::make_unique<Parts>(Parts{database, key})) {
    parts_->stand_at({});
    if (key) sync_every_commit(database);
}

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Recorder Recorder::start(const Database& database, const StartGame& command, const std::optional<HouseKey>& key) {
    Recorder recorder(database, key);
    throw_if_refused(recorder.submit(command));
    return recorder;
}

Recorder Recorder::resume(const Database& database, GameId game, const std::optional<HouseKey>& key) {
    const Position position = resumed_position(database, game, key);
    Recorder recorder(database, key);
    recorder.parts_->game = game;
    recorder.parts_->stand_at(position);
    return recorder;
}

Awaited Recorder::awaits() const {
    if (!state().setup) return Awaited::start;
    if (state().table.open) return Awaited::action;
    const bool lacks_seed = state().is_fair() && state().shoe.client_seed.empty() && parts_->client_seed.empty();
    return lacks_seed ? Awaited::client_seed : Awaited::bet;
}

std::optional<Refusal> Recorder::submit(const Command& command) {
    auto refusal = stage(command);
    if (!refusal) commit();
    return refusal;
}

std::optional<Refusal> Recorder::stage(const Command& command) {
    if (const auto* round = std::get_if<StartRound>(&command)) return parts_->stage_round(*round);
    const auto* start = std::get_if<StartGame>(&command);
    return start != nullptr && !state().setup ? parts_->stage_start(*start) : parts_->stage(command);
}

void Recorder::commit() { Commit({this}).finish(); }

std::optional<Refusal> Recorder::give_client_seed(const std::string& seed) {
    auto refusal = parts_->key ? refusal_of_new_client_seed(seed) : Refusal{Refusal::Code::client_seed_unwanted};
    if (!refusal) parts_->client_seed = seed;
    return refusal;
}

std::span<const Record> Recorder::committed() const { return parts_->committed; }
const State& Recorder::state() const { return parts_->current.state; }
GameId Recorder::game() const { return parts_->game.value_or(GameId{}); }
const Receipt& Recorder::receipt() const { return parts_->durable.sealer.last().receipt; }
const Tally& Recorder::tally() const { return parts_->durable.sealer.last().tally; }

Commit::Commit(const std::vector<Recorder*>& games) {
    for (const Recorder* game : games) {
        if (game->parts_->after_writing) throw Error("a game joins one commit at a time");
        if (game->parts_->database.connection() != games.front()->parts_->database.connection())
            throw Error("the games of one commit must be of one Database");
    }
    for (const Recorder* game : games) {
        Recorder::Parts& parts = *game->parts_;
        if (parts.after_writing) continue;  // it is listed twice
        parts.after_writing = parts.current;
        parts.writing.swap(parts.staged);
        games_.push_back(&parts);
    }
}

Commit::~Commit() {
    try {
        if (written_.valid()) finish();
    } catch (const std::exception&) {  // NOLINT(*-empty-catch): the games are back at their last commits
    }
    settle(false);
}

void Commit::begin(Workers& workers) {
    if (games_.empty() || written_.valid()) return;
    written_ = workers.run([this] {
        std::this_thread::sleep_until(games_.front()->last_written + turn_of_other_writers);
        write();
    });
}

void Commit::finish() try {
    if (written_.valid()) {
        written_.get();
    } else if (!games_.empty()) {
        write();
    }
    settle(true);
} catch (...) {
    settle(false);
    throw;
}

void Commit::write() const {
    transact(games_.front()->database, [&](Appender& appender) {
        for (Recorder::Parts* parts : games_) {
            parts->written_game = parts->game ? *parts->game : appender.next_game_id();
            appender.append(parts->written_game, parts->writing);
        }
    });
    for (Recorder::Parts* parts : games_) parts->last_written = Wait::Clock::now();
}

void Commit::settle(bool is_written) {
    for (Recorder::Parts* parts : std::exchange(games_, {})) {
        if (is_written) {
            if (!parts->writing.empty()) parts->game = parts->written_game;
            parts->durable = std::move(*parts->after_writing);
            parts->committed.swap(parts->writing);
        } else {
            parts->current = parts->durable;
            parts->staged.clear();
        }
        parts->after_writing.reset();
        parts->writing.clear();
    }
}

}  // namespace blackjack
