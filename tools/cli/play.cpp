#include "cli/commands.hpp"
#include "cli/play_loop.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t most_rounds_told = 20;  // past this, a strategy's run is summed up

void require_consistent(const PlayOptions& options) {
    if (options.actions && options.strategy) throw Error("--actions and --strategy both make the decisions: give one");
    if (options.house_key && (options.seed || options.cards))
        throw Error(
            "a fair game's cards come from the house's key and the client seed: --house-key takes no --seed or "
            "--cards");
    if (options.house_key && options.no_sync)
        throw Error(
            "a fair game that lost its last moves would deal known cards again: --house-key takes no --no-sync");
    if (options.game && !options.resume)
        throw Error("--game picks a game to continue: add --resume, or leave it out for a new game");
    if (options.resume && (options.rules || !options.set.empty() || options.seed || options.cards)) {
        throw Error("a game keeps its rules and seed: --resume takes no --rules, --set, --seed or --cards");
    }
}

PlayOrders make_orders(const PlayOptions& options, const Rules& rules) {
    PlayOrders orders{
        .rounds = options.rounds, .own_box = options.chosen_box(rules), .yardstick = options.chosen_yardstick()};
    if (options.against) orders.yardstick.plan_for(rules);  // a bad file is refused before a card is dealt
    if (orders.own_box && !options.strategy) orders.neighbours = best_chart(rules);
    if (input_is_terminal()) orders.asked = Asked::keyboard;
    if (options.json) orders.asked = Asked::bot;
    options.require_betting_for_bet(rules);
    if (options.actions) {
        const auto actions = parse_actions(*options.actions);
        orders.script.emplace(actions.begin(), actions.end());
    }
    if (options.strategy)
        orders.strategy = choose_strategy(*options.strategy, rules, {orders.own_box, !options.bet}, watch());

    const bool automatic = orders.script || orders.strategy;
    if (automatic) orders.rounds = options.rounds.value_or(1);
    const bool asks =
        options.bet == "ask" || (!options.bet && rules.betting && !automatic && orders.asked == Asked::keyboard);
    if (!asks) orders.bet = parse_bet_reply(options.bet.value_or("1"), rules, orders.own_box);
    orders.strategy_bets = orders.strategy && orders.strategy->counts() && !options.bet;
    orders.shows_progress = orders.strategy && orders.bet && orders.rounds > most_rounds_told && !options.json;
    return orders;
}

/// The file is opened to read, and left again.
std::pair<GameId, Setup> game_to_resume(const PlayOptions& options) {
    const Game game = options.chosen_file().game(options.game);
    return {game.id(), game.setup()};
}

StartedBy starter(const PlayOrders& orders) {
    if (orders.strategy) return orders.strategy->identity();
    if (orders.script) return StartedBy::script;
    return orders.asked == Asked::bot ? StartedBy::bot : StartedBy::person;
}

Setup new_setup(const PlayOptions& options) {
    return options.house_key ? Setup{.seed = "", .rules = options.chosen_rules()} : options.chosen_setup();
}

std::unique_ptr<Display> make_display(const PlayOptions& options, const PlayOrders& orders, const State& state) {
    std::optional<Coach> coach;
    if (options.coach || starter(orders) == StartedBy::person)
        coach.emplace(state, orders.own_box, orders.yardstick,
                      options.coach ? Coach::Manner::outspoken : Coach::Manner::quiet);
    if (options.json) return make_json_display(std::move(coach));
    const Detail detail = orders.shows_progress ? Detail::summary : Detail::every_round;
    return make_text_display({options.db, options.house_key, detail, orders.own_box}, std::move(coach));
}

void play_and_show(Recorder& recorder, const Database& database, PlayOrders orders, const PlayOptions& options) {
    const auto display = make_display(options, orders, recorder.state());
    display->begin(recorder);
    flush_output();
    try {
        PlayLoop(recorder, *display, std::move(orders)).play();
        database.require_in_place();
    } catch (const Error& error) {
        if (options.json) display->complain(error.what());
        display->end(recorder);  // what came before stays recorded, and has its receipt
        flush_output();
        throw;
    }
    display->end(recorder);
    flush_output();  // before the database is left, which may take a wait
}

}  // namespace

Status run_play(const PlayOptions& options) {
    // All input is checked before the database is opened for writing, so that bad input leaves nothing behind.
    require_consistent(options);
    const auto resumed = options.resume ? std::optional(game_to_resume(options)) : std::nullopt;
    StartGame start{resumed ? resumed->second : new_setup(options), now()};
    const auto key = options.house_key ? std::optional(HouseKey::read(*options.house_key)) : std::nullopt;
    PlayOrders orders = make_orders(options, start.setup.rules);
    start.setup.started_by = starter(orders);

    end_in_order_on_interrupts();
    const Database database =
        Database::open_to_write(options.db, options.no_sync ? Durability::normal : Durability::full, watch());
    if (interrupted()) throw Stopped("stopped before anything was recorded");
    try {
        Recorder recorder =
            resumed ? Recorder::resume(database, resumed->first, key) : Recorder::start(database, start, key);
        play_and_show(recorder, database, std::move(orders), options);
    } catch (const OutputClosed&) {
        database.finish_writing();  // its status is 0 too
        throw;
    }
    database.finish_writing();
    return Status::fine;
}

Status run_keygen(const Options& options) {
    const std::string key = hex_text(HouseKey::create(options.operands.front()).public_key());
    say("{}", options.json ? Json::object({{"house", key}}).text() : key);
    return Status::fine;
}

}  // namespace blackjack
