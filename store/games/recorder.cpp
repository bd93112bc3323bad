#include <blackjack/recorder.hpp>
#include <fmt/format.h>

#include "engine/dealing/move_dealing.hpp"
#include "engine/game/replay.hpp"
#include "store/games/note.hpp"
#include "store/games/resume.hpp"
#include "store/record/event_json.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_in_a_small_commit = 1000;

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
    if (setup.player && has_small_order(*setup.player))
        return Refusal{.code = Refusal::Code::bad_setup, .detail = message(Fault{Fault::Code::weak_player_key})};
    return refusal_of_new_seed(setup.seed);
}

Error lack_of_note(GameId game) {
    return {
        Cause::may_be_an_old_copy,
        fmt::format(
            "there is no note of game {} here, so this may be an old copy of it, which would deal known cards again",
            number(game))};
}

Error old_copy(GameId game, const Note& note) {
    return Error(
        Cause::is_an_old_copy,
        fmt::format("this is an old copy of game {}, and would deal known cards again: the game has gone on to the "
                    "receipt {}. Resume the newest copy, or start a new game",
                    number(game), receipt_text(note.reached)));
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
    State before_committed{};

    // While a commit is under way, the rest is for its thread.
    std::optional<Position> after_writing{};
    std::vector<Record> writing{};
    GameId written_game{};

    void stand_at(Position position) {
        if (key) position.sealer.sign_with(key->signer());
        current = durable = position;
    }

    void seal_events() {
        const bool seals_moves = current.state.is_dealt(Dealt::by_move);
        for (const Event& event : events)
            staged.push_back(current.sealer.record(event, seals_moves && &event == &events.back()));
        events.clear();
    }

    /// A fair game of format 2 ends with the round in play.
    void finish_old_game() {
        if (current.state.is_dealt(Dealt::by_shoe)) disclose_shoe(current.state, events);
    }

    std::optional<Refusal> stage(const Command& command) {
        auto refusal = advance(current.state, command, events);
        if (!refusal) finish_old_game();
        seal_events();
        return refusal;
    }

    std::optional<Refusal> stage_start(StartGame command) {
        if (command.setup.house && !key)
            return Refusal{.code = Refusal::Code::bad_setup, .detail = "a fair game is started with its house's key"};
        if (key) {
            const Salt salt = random_salt();
            SecretChain secrets(key->signer(), salt, Dealt::by_move);
            command.setup.house = House{key->public_key(), salt, secrets.commitment()};
            current.state.dealing = std::make_shared<const HouseDealing>(std::move(secrets));
        }
        const auto refusal = refusal_of_new_setup(command.setup);
        return refusal ? refusal : stage(command);
    }

    /// For a `StartRound` or a `Choose` that is dealt by the move.
    template <typename Move>
    std::optional<Refusal> stage_move(Move move) {
        if (move.client_seed.empty()) move.client_seed = client_seed;
        const auto& player = current.state.setup->player;
        const auto text = player ? move_text(current.state, move) : std::nullopt;
        if (text && !is_signed_by(*player, current.sealer.last().receipt, *text, move.client_seed))
            return Refusal{Refusal::Code::move_not_signed};
        auto refusal = stage(move);
        if (!refusal && !player) client_seed = move.client_seed;
        return refusal;
    }

    bool has_stored(const Receipt& wanted) const {
        return wanted == durable.sealer.last().receipt || has_seal(database, *game, wanted);
    }

    /// True if the record ends just before the noted moves. Throws Error if it lacks more, being an old copy.
    bool lacks_moves_of(const Note& note) const {
        if (has_stored(note.reached)) return false;
        if (note.after != durable.sealer.last().receipt) throw old_copy(*game, note);
        return true;
    }

    /// The moves that the note has fixed and the record lacks.
    std::vector<Command> moves_owed(Copy copy) const {
        const House& house = *durable.state.setup->house;
        const Receipt& end = durable.sealer.last().receipt;
        const Notes notes;
        const auto note = notes.read(house);
        if (!note && copy != Copy::newest) throw lack_of_note(*game);
        if (note && lacks_moves_of(*note)) return note->moves;
        if (!note || note->reached.seq < end.seq) notes.write(house, end, {});
        return {};
    }

    bool writes_moves() const { return !writing.empty() && after_writing->state.is_dealt(Dealt::by_move); }

    /// Throws Error unless the record has the noted moves, or is about to be given them.
    void hold_to_note(const Notes& notes) const {
        if (!game) return;
        const auto note = notes.read(*durable.state.setup->house);
        if (!note) throw lack_of_note(*game);
        const auto reaches_it = [&](const Record& record) { return record.receipt() == note->reached; };
        if (std::ranges::any_of(writing, reaches_it) || !lacks_moves_of(*note)) return;
        throw Error(
            fmt::format("another move has been fixed in game {}, by a write that failed or in another copy, so this "
                        "one was not recorded: resume the game to make that one",
                        number(*game)));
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

Recorder Recorder::resume(const Database& database, GameId game, const std::optional<HouseKey>& key, Copy copy) {
    const Position position = resumed_position(database, game, key);
    Recorder recorder(database, key);
    Parts& parts = *recorder.parts_;
    parts.game = game;
    parts.stand_at(position);
    parts.before_committed = position.state;
    if (position.state.is_dealt(Dealt::by_shoe) && copy != Copy::newest) throw lack_of_note(game);
    if (position.state.is_dealt(Dealt::by_move)) {
        // A commit on another thread takes the connection and then the notes, so this must too.
        const auto owed = database.connection()->guarded([&] { return parts.moves_owed(copy); });
        for (const Command& move : owed) throw_if_refused(recorder.stage(move));
    }
    parts.finish_old_game();
    parts.seal_events();
    if (!parts.staged.empty()) recorder.commit();
    return recorder;
}

Awaited Recorder::awaits() const {
    if (!state().setup) return Awaited::start;
    if (state().table.open) return Awaited::action;
    if (ending()) return Awaited::nothing;
    const bool lacks_seed = state().shoe.client_seed.empty() && parts_->client_seed.empty();
    return state().is_fair() && !state().setup->player && lacks_seed ? Awaited::client_seed : Awaited::bet;
}

std::optional<Refusal> Recorder::ending() const {
    if (state().is_dealt(Dealt::by_shoe) && !state().table.open) return Refusal{Refusal::Code::dealt_by_shoe};
    return ending_of(state());
}

std::optional<Refusal> Recorder::submit(const Command& command) {
    auto refusal = stage(command);
    if (!refusal) commit();
    return refusal;
}

std::optional<Refusal> Recorder::stage(const Command& command) {
    if (const auto* start = std::get_if<StartGame>(&command))
        return state().setup ? parts_->stage(command) : parts_->stage_start(*start);
    if (!state().is_dealt(Dealt::by_move)) return parts_->stage(command);
    if (const auto* round = std::get_if<StartRound>(&command)) return parts_->stage_move(*round);
    const auto* const action = std::get_if<Action>(&command);
    return parts_->stage_move(action != nullptr ? Choose{*action} : std::get<Choose>(command));
}

void Recorder::commit() { Commit({this}).finish(); }

std::optional<Refusal> Recorder::give_client_seed(const std::string& seed) {
    if (state().setup && state().setup->player) return Refusal{Refusal::Code::move_not_signed};
    auto refusal = parts_->key ? refusal_of_new_client_seed(seed) : Refusal{Refusal::Code::client_seed_unwanted};
    if (!refusal) parts_->client_seed = seed;
    return refusal;
}

std::span<const Record> Recorder::committed() const { return parts_->committed; }
const State& Recorder::state_before_committed() const { return parts_->before_committed; }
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
        games_.front()->database.connection()->let_others_write();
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

// A commit that fails can leave its secrets in the `-wal`. By then the notes have fixed their moves.
void Commit::fix_moves() const {
    if (std::ranges::none_of(games_, &Recorder::Parts::writes_moves)) return;
    const Notes notes;
    for (const Recorder::Parts* parts : games_) {
        if (parts->writes_moves()) parts->hold_to_note(notes);
    }
    for (const Recorder::Parts* parts : games_) {
        if (parts->writes_moves())
            notes.write(*parts->after_writing->state.setup->house, parts->durable.sealer.last().receipt,
                        parts->writing);
    }
}

void Commit::write() const {
    transact(games_.front()->database, [&](Appender& appender) {
        for (const Recorder::Parts* parts : games_) {
            if (parts->game) appender.require_next(*parts->game, parts->writing);
        }
        fix_moves();
        for (Recorder::Parts* parts : games_) {
            parts->written_game = parts->game ? *parts->game : appender.next_game_id();
            appender.insert(parts->written_game, parts->writing);
        }
    });
}

void Commit::settle(bool is_written) {
    for (Recorder::Parts* parts : std::exchange(games_, {})) {
        if (is_written) {
            if (!parts->writing.empty()) parts->game = parts->written_game;
            parts->before_committed = std::exchange(parts->durable, std::move(*parts->after_writing)).state;
            parts->committed.swap(parts->writing);
        } else {
            parts->current = parts->durable;
            parts->staged.clear();
        }
        parts->after_writing.reset();
        parts->writing.clear();
        // Room is worth keeping for a strategy's batches, but not in each of a server's games.
        if (parts->committed.size() < records_in_a_small_commit) {
            parts->writing.shrink_to_fit();
            parts->staged.shrink_to_fit();
            parts->events.shrink_to_fit();
        }
    }
}

}  // namespace blackjack
