#include <blackjack/json.hpp>
#include <blackjack/narration.hpp>
#include <blackjack/remote_game.hpp>
#include <fmt/format.h>

#include "store/remote/answer_audit.hpp"
#include "store/remote/known_houses.hpp"
#include "store/remote/player_note.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr int http_ok = 200;
constexpr int http_created = 201;

/// Empty if the game starts as it was asked for.
std::string_view difference_from(const Setup& asked, const Setup& given) {
    if (!given.is_dealt(Dealt::by_move)) return "is not dealt move by move";
    if (given.house->key != asked.house->key) return "is under another house's key";
    if (given.player != asked.player) return "has another player's key";
    if (given.rules != asked.rules) return "has other rules than were offered";
    if (given.limits != asked.limits) return "has other limits than were offered";
    return given.label == asked.label && given.started_by == asked.started_by ? "" : "is not labelled as was asked";
}

/// Whatever lies between us and the house could have done that.
bool is_in_pieces(const Fault& fault) {
    return fault.code == Fault::Code::unreadable || fault.code == Fault::Code::cut_short;
}

bool is_same_line(const Record& ours, const Record& theirs) {
    return theirs.unreadable.empty() && ours.event == theirs.event && ours.seal == theirs.seal;
}

}  // namespace

std::string HouseAnswer::reason() const {
    constexpr std::size_t longest_reason = 300;
    const auto words = json_string(body, "message");
    return words ? printable(words->substr(0, longest_reason)) : fmt::format("HTTP status {}", status);
}

HouseOffer ask_for_tables(HouseLine& line, const std::optional<PublicKey>& house) {
    const HouseAnswer answer = line.get("/api/house");
    HouseOffer offer;
    try {
        if (answer.status != http_ok) throw Error(answer.reason());
        offer = parse_house_offer(answer.body);
    } catch (const Error& error) {
        throw Error(fmt::format("{} does not answer as a blackjack server: {}", line.url(), error.what()));
    }
    const auto wanted = house ? house : known_house(line.url());
    if (wanted.value_or(offer.house) == offer.house) return offer;
    const std::string words =
        fmt::format("the house at {} has the key {}, and not {}", line.url(), hex_text(offer.house), hex_text(*wanted));
    if (house) throw FalseHouse(words);
    throw FalseHouse(Cause::house_has_changed, words + " as it had before, so somebody may be posing as it");
}

std::optional<std::string> url_of_game(const Setup& setup) {
    const auto note = setup.player ? PlayerNote::read(*setup.player) : std::nullopt;
    return note ? std::optional(note->url) : std::nullopt;
}

struct RemoteGame::Parts {
    Places places;
    std::optional<PlayerNote> note{};
    std::optional<GameId> game{};
    AnswerAudit audit{};
    std::vector<Record> committed{};
    State before_committed{};

    std::string path(std::string_view last_part) const {
        return fmt::format("/api/games/{}/{}", hex_text(audit.state().setup->house->salt), last_part);
    }
    const Receipt& receipt() const { return audit.last().receipt; }

    std::string own_log() const {
        std::string lines;
        if (!game) return lines;
        for (const auto records = read_range(places.database, *game, {1, receipt().seq});
             const Record* record = records->next();)
            lines.append(log_line(*record)).push_back('\n');
        return lines;
    }

    /// A house that has only withheld something may yet give it. One whose lines are false may not go on.
    enum class Stop : std::uint8_t { for_now, for_good };

    [[noreturn]] void accuse(const std::string& falsehood, std::string_view evidence, Stop stop) {
        const std::filesystem::path file =
            fmt::format("{}{}.jsonl", places.evidence.string(), random_seed().substr(0, 8));
        std::string words = fmt::format("the house is false: {}. The evidence is in {}", falsehood, display_name(file));
        try {
            OutputFile(file, {.name = "evidence"}).write(evidence);
            if (note && stop == Stop::for_good) note->stop_for_good(words);
        } catch (const Error& error) {
            words = fmt::format("the house is false: {}. But {}", falsehood, error.what());
        }
        throw FalseHouse(words);
    }

    void commit(AnswerAudit checked, const std::vector<Record>& records) {
        GameId stored{};
        transact(places.database, [&](Appender& appender) {
            stored = game ? *game : appender.next_game_id();
            appender.append(stored, records);
        });
        game = stored;
        audit = std::move(checked);
        committed.insert(committed.end(), records.begin(), records.end());
    }

    void begin_committing() {
        committed.clear();
        before_committed = audit.state();
    }

    /// Every move in them bears our signature, and we make one for each place, so none needs comparing with ours.
    void take_moves(std::vector<Record> records, const std::function<std::string()>& evidence) {
        AnswerAudit checked = audit;
        const auto taken = checked.take(std::move(records));
        if (const auto* fault = std::get_if<Fault>(&taken))
            accuse(falsehood_text(*fault), evidence(), is_in_pieces(*fault) ? Stop::for_now : Stop::for_good);
        commit(std::move(checked), std::get<std::vector<Record>>(taken));
    }

    void take_start(const Setup& asked, const SigningKey& key, const std::string& lines) {
        AnswerAudit checked;
        const auto taken = checked.take(records_in(lines, 0));
        if (const auto* fault = std::get_if<Fault>(&taken))
            accuse("at the game's start, " + falsehood_text(*fault), lines, Stop::for_good);
        if (const std::string_view difference = difference_from(asked, *checked.state().setup); !difference.empty())
            accuse(fmt::format("the game that it started {}", difference), lines, Stop::for_good);
        remember_house(places.line->url(), asked.house->key);
        PlayerNote::create(key, places.line->url());
        note.emplace(key.public_key());
        commit(std::move(checked), std::get<std::vector<Record>>(taken));
    }

    /// Holds the house's log to our copy, and takes the moves that follow that.
    void catch_up() {
        const HouseAnswer answer = places.line->get(path("log"));
        if (answer.status != http_ok) throw Error("the house does not give the game's log: " + answer.reason());
        std::vector<Record> theirs = records_in(answer.body, 0);
        auto next = theirs.begin();
        for (const auto ours = read_range(places.database, *game, {1, receipt().seq});
             const Record* record = ours->next(); ++next) {
            if (next == theirs.end()) accuse_of_losing_moves(receipt());
            if (!is_same_line(*record, *next))
                accuse(fmt::format("its log parts at event {} from the one that it signed for you, which is game {} of "
                                   "your database",
                                   record->event.seq, number(*game)),
                       answer.body, Stop::for_good);
        }
        theirs.erase(theirs.begin(), next);
        if (!theirs.empty()) take_moves(std::move(theirs), [&] { return answer.body; });
    }

    [[noreturn]] void accuse_of_losing_moves(const Receipt& given) {
        accuse(fmt::format("its log does not lead to the receipt {}, which it gave you", receipt_text(given)),
               own_log(), Stop::for_now);
    }

    HouseAnswer answer_to(const MoveRequest& request) const try {
        return places.line->post(path("moves"), json_text(request));
    } catch (Error& error) {
        error.cause = Cause::move_is_unanswered;
        throw;
    }

    void send(const MoveRequest& request) {
        const HouseAnswer answer = answer_to(request);
        if (answer.status == http_ok) {
            std::vector<Record> records = records_in(answer.body, receipt().seq);
            if (records.empty())
                accuse(fmt::format("it answered {} with nothing", move_in_words(request.move)), own_log(),
                       Stop::for_now);
            take_moves(std::move(records), [&] { return own_log() + answer.body; });
            return;
        }
        const auto problem = from_name<Problem>(json_string(answer.body, "error").value_or(""));
        if (problem == Problem::stale || problem == Problem::closed) catch_up();
        if (receipt() != request.after) return;
        if (problem == Problem::stale || problem == Problem::bad_signature || problem == Problem::illegal)
            accuse(fmt::format("it refuses {}, which is signed and allowed, and whose cards it has seen ({})",
                               move_in_words(request.move), answer.reason()),
                   own_log(), Stop::for_now);
        throw Error(fmt::format("the house did not take {}: {}", move_in_words(request.move), answer.reason()));
    }
};

RemoteGame::RemoteGame(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
RemoteGame::RemoteGame(RemoteGame&& other) noexcept = default;
RemoteGame& RemoteGame::operator=(RemoteGame&& other) noexcept = default;
RemoteGame::~RemoteGame() = default;

RemoteGame RemoteGame::start(Places places, const PublicKey& house, const TableOffer& table, const std::string& label) {
    const SigningKey key = SigningKey::generate();
    Setup asked = table.setup(label);
    asked.house = House{.key = house};
    asked.player = key.public_key();
    const HouseAnswer answer =
        places.line->post("/api/games", json_text(GameRequest{table.name, *asked.player, label}));
    if (answer.status != http_created) throw Error("the house did not start a game: " + answer.reason());
    auto parts = std::make_unique<Parts>(Parts{std::move(places)});
    parts->take_start(asked, key, answer.body);
    return RemoteGame(std::move(parts));
}

RemoteGame RemoteGame::resume(Places places, GameId game) {
    const auto player = Game(places.database, game, Sealing::required).setup().player;
    if (!player) throw Error(fmt::format("game {} was not played at a server", number(game)));
    auto parts = std::make_unique<Parts>(Parts{.places = std::move(places), .game = game});
    const PlayerNote::Contents& noted = parts->note.emplace(*player).contents();
    if (!noted.falsehood.empty()) throw FalseHouse("this game has been stopped for good, since " + noted.falsehood);
    if (const auto copy = parts->audit.take(read_game(parts->places.database, game));
        std::holds_alternative<Fault>(copy)) {
        Fault fault = std::get<Fault>(copy);
        fault.game = game;
        throw Damage("cannot resume: " + fault_text(fault));
    }

    parts->begin_committing();
    parts->catch_up();
    parts->note->move_to(parts->places.line->url());
    if (const auto last = noted.last_signed; last && last->after.seq >= parts->receipt().seq) {
        if (last->after != parts->receipt()) parts->accuse_of_losing_moves(last->after);
        parts->send(*last);
    }
    return RemoteGame(std::move(parts));
}

std::optional<Refusal> RemoteGame::submit(const Command& command) {
    const auto move = move_text(state(), command);
    if (!move) return std::get<Refusal>(requested_event(state(), command));
    const MoveRequest request = parts_->note->sign(receipt(), *move);
    parts_->begin_committing();
    parts_->send(request);
    return std::nullopt;
}

Awaited RemoteGame::awaits() const {
    if (state().table.open) return Awaited::action;
    return ending() ? Awaited::nothing : Awaited::bet;
}

std::optional<Refusal> RemoteGame::give_client_seed(const std::string& /*seed*/) {
    return Refusal{Refusal::Code::move_not_signed};
}

std::optional<Refusal> RemoteGame::ending() const { return ending_of(state()); }
const State& RemoteGame::state() const { return parts_->audit.state(); }
std::span<const Record> RemoteGame::committed() const { return parts_->committed; }
const State& RemoteGame::state_before_committed() const { return parts_->before_committed; }
GameId RemoteGame::game() const { return *parts_->game; }
const Receipt& RemoteGame::receipt() const { return parts_->receipt(); }
const Tally& RemoteGame::tally() const { return parts_->audit.last().tally; }

}  // namespace blackjack
