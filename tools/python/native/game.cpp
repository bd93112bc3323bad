// A game in play: in memory, or recorded.
#include <blackjack/games.hpp>
#include <blackjack/narration.hpp>
#include <blackjack/play_rules.hpp>
#include <blackjack/recorder.hpp>
#include <blackjack/results.hpp>
#include <fmt/format.h>

#include "native/native.hpp"

namespace blackjack {
namespace {

using Amount = std::optional<std::int64_t>;

Setup setup_of(const Rules& rules, const std::string& seed, const std::string& cards,
               const std::array<Amount, 3>& limits, const std::string& label) {
    Setup setup{.seed = seed,
                .rules = rules,
                .stacked = pick_cards(parse_cards(cards), rules.decks),
                .limits = {money_of(limits[0]), money_of(limits[1]), money_of(limits[2])},
                .label = label};
    validate(setup);
    throw_if_refused(refusal_of_new_seed(seed));
    return setup;
}

/// The database of a recorded game. A stop ends its waits for good, so after Ctrl-C the game must be resumed.
struct Recording {
    std::stop_source stop;
    std::optional<Database> database;
    std::optional<Recorder> recorder;

    void open(const std::filesystem::path& file) {
        database = Database::open_to_write(file, Durability::full,
                                           {.stop = stop.get_token(), .stop_tidying = stop.get_token()});
    }
};

/// The package lets one thread use it at a time.
class PlayedGame {
public:
    explicit PlayedGame(State state) : state_(std::move(state)) {}

    static PlayedGame start(const Setup& setup, const std::optional<std::filesystem::path>& file) {
        PlayedGame game{State{}};
        if (!file) {
            game.submit(StartGame{setup});
        } else {
            game.record([&](Recording& recording) {
                recording.open(*file);
                recording.recorder = Recorder::start(*recording.database, {setup, now()});
            });
        }
        return game;
    }

    static PlayedGame resume(const std::filesystem::path& file, std::optional<std::int64_t> number) {
        PlayedGame game{State{}};
        game.record([&](Recording& recording) {
            // Read first, so that no file is made.
            const GameId id = GameFile::open_database(file).game(game_numbered(number)).id();
            recording.open(file);
            recording.recorder = Recorder::resume(*recording.database, id);
        });
        return game;
    }

    const State& state() const { return state_; }
    const std::optional<std::pair<std::int64_t, std::string>>& place() const { return place_; }

    void deal(const std::vector<std::int64_t>& bets) {
        StartRound command{.at = recording_ ? now() : Timestamp{}};
        for (const std::int64_t bet : bets) command.stakes.push_back({bet});
        submit(command);
    }

    void act(const std::string& word) {
        const auto action = parse_action(word);
        if (!action) throw Error(fmt::format("unknown action {}: use {}", quote(word), one_of(Names<Action>::all)));
        submit(*action);
    }

    void close() {
        if (!recording_) return;
        const std::unique_ptr<Recording> recording = std::move(recording_);
        Job(py::none(), recording->stop).run([&](const Watch& /*watch*/) {
            recording->recorder.reset();
            std::exchange(recording->database, std::nullopt)->finish_writing();
        });
    }

private:
    void submit(const Command& command) {
        if (recording_)
            return record([&](Recording& recording) { throw_if_refused(recording.recorder->submit(command)); });
        if (place_) throw Error("this game's database has been closed: Game.resume continues it");
        std::vector<Event> events;
        throw_if_refused(advance(state_, command, events));
    }

    void record(const std::function<void(Recording&)>& change) {
        if (!recording_) recording_ = std::make_unique<Recording>();
        Job(py::none(), recording_->stop).run([&](const Watch& /*watch*/) {
            change(*recording_);
            state_ = recording_->recorder->state();  // here, because Ctrl-C may come once a move is committed
            place_ = {number(recording_->recorder->game()), receipt_text(recording_->recorder->receipt())};
        });
    }

    State state_;
    std::unique_ptr<Recording> recording_;
    std::optional<std::pair<std::int64_t, std::string>> place_;  ///< Its number in the database, and its receipt.
};

template <typename Items>
py::tuple names_of(const Items& items) {
    py::tuple names(items.size());
    for (std::size_t index = 0; const auto item : items) names[index++] = name(item);
    return names;
}

/// The members of `blackjack.Hand`, in order.
py::tuple members_of(const TableBox& box, const PlayerHand& hand) {
    const Total total = hand.cards.total();
    const auto& result = hand.result;
    return py::make_tuple(box.number, hand.number, names_of(hand.cards), total.value(), total.soft(),
                          in_chips(stake_of(hand, box.stake)),
                          result ? std::optional(name(result->outcome)) : std::nullopt,
                          result ? std::optional(name(result->reason)) : std::nullopt,
                          result ? std::optional(in_chips(result->net)) : std::nullopt);
}

py::dict view_of(const PlayedGame& game) {
    using namespace py::literals;
    const PlayerView view = player_view(game.state());
    py::list hands;
    std::optional<std::size_t> to_play;
    for (const TableBox& box : view.boxes) {
        if (box.number == view.box && !view.legal.empty()) to_play = hands.size() + view.active;
        for (const PlayerHand& hand : box.hands) hands.append(members_of(box, hand));
    }
    const CardCounts counts = cards_to_come(view);
    py::tuple unseen(ten_points);
    for (int points = ace_points; points <= ten_points; ++points)
        unseen[static_cast<std::size_t>(points - ace_points)] = counts[points];
    const auto seen = to_play ? std::optional(members_of(Observation::of(view), view.rules.opponent)) : std::nullopt;
    return py::dict("round"_a = game.state().round, "legal"_a = names_of(to_list(view.legal)), "hands"_a = hands,
                    "to_play"_a = to_play, "dealer"_a = names_of(view.dealer),
                    "dealer_total"_a = view.dealer.total().value(), "unseen"_a = unseen, "observation"_a = seen,
                    "net"_a = in_chips(game.state().table.net()),
                    "balance"_a = view.balance ? std::optional(in_chips(*view.balance)) : std::nullopt);
}

std::string text_of(const PlayedGame& game) {
    const Table& table = game.state().table;
    const PlayerView view = player_view(game.state());
    if (view.boxes.empty()) return "No round has been dealt.";
    std::string text =
        fmt::format("{}: {} ({})\n", opponent_title(view.rules), cards_text(view.dealer),
                    view.dealer.size() == 1 ? showing_text(view.dealer[0]) : standing_text(view.rules, view.dealer));
    for (const TableBox& box : view.boxes) {
        for (const std::size_t index : hands_by_number(box)) {
            const PlayerHand& hand = box.hands[index];
            text += fmt::format("{}: {} ({})", hand_title(table, box, hand), cards_text(hand.cards),
                                player_standing_text(view.rules, hand.cards, box.is_split()));
            if (view.rules.betting) text += ", stake " + money_text(stake_of(hand, box.stake));
            if (hand.result) text += fmt::format(", {}", name(hand.result->outcome));
            if (table.open && box.number == view.box && index == view.active)
                text += fmt::format(": {}?", choices_text(view.legal));
            text += '\n';
        }
    }
    return table.open ? text.substr(0, text.size() - 1) : text + "Net " + signed_money_text(table.net());
}

std::string odds_of(const PlayedGame& game) {
    const PlayerView view = player_view(game.state());
    if (view.legal.empty()) throw Error("no round is open, so there is no decision to value");
    const py::gil_scoped_release released;
    // A search asks of many copies, and a new solver takes longer to make than to ask.
    thread_local std::pair<Rules, std::unique_ptr<Solver>> last;
    if (!last.second || last.first != view.rules) last = {view.rules, make_solver(view.rules)};
    last.second->trim();
    return values_json(last.second->values(view)).text();
}

}  // namespace

void bind_game(py::module_& module) {
    py::class_<Setup>(module, "Setup")
        .def(py::init(&setup_of))
        .def(py::init([](const Rules& rules, const std::string& seed) { return setup_of(rules, seed, "", {}, ""); }));
    py::class_<PlayedGame>(module, "Game")
        .def(py::init(&PlayedGame::start))
        .def_static("resume", &PlayedGame::resume)
        .def("deal", &PlayedGame::deal)
        .def("act", &PlayedGame::act)
        .def("close", &PlayedGame::close)
        .def("place", &PlayedGame::place)
        .def("view", view_of)
        .def("text", text_of)
        .def("odds", odds_of)
        .def("seed", [](const PlayedGame& game) { return game.state().setup->seed; })
        .def("rules", [](const PlayedGame& game) { return rules_json(game.state().rules()).text(); })
        .def("copy", [](const PlayedGame& game, const std::optional<std::string>& seed) {
            return PlayedGame(seed ? with_unseen_cards_shuffled(game.state(), *seed) : game.state());
        });
}

}  // namespace blackjack
