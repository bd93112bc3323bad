#include "cli/play.hpp"

#include <blackjack/remote_game.hpp>

namespace blackjack {
namespace {

constexpr std::int64_t most_rounds_told = 20;  // past this, a strategy's run is summed up

void require_consistent(const PlayFlags& flags) {
    if (flags.actions && flags.strategy) throw Error("--actions and --strategy both make the decisions: give one");
    if (flags.house_key && (flags.seed || flags.cards))
        throw Error(
            "a fair game's cards come from the house's key and the client seed: --house-key takes no --seed or "
            "--cards");
    if (flags.house_key && flags.no_sync)
        throw Error(
            "a fair game that lost its last moves would deal known cards again: --house-key takes no --no-sync");
    if (flags.game && !flags.resume)
        throw Error("--game picks a game to continue: add --resume, or leave it out for a new game");
    if (flags.resume && (flags.rules || !flags.set.empty() || flags.seed || flags.cards)) {
        throw Error("a game keeps its rules and seed: --resume takes no --rules, --set, --seed or --cards");
    }
    if (flags.resume && (flags.limits != Limits{} || flags.label))
        throw Error("a game keeps its limits and label: --resume takes no --bankroll, --min-bet, --max-bet or --label");
    if (flags.newest && !(flags.resume && flags.house_key))
        throw Error("--newest is for continuing a fair game: give it with --resume and --house-key");
    if (flags.label == "") throw Error("--label is empty: give some text, or leave it out");
}

void require_consistent_with_server(const PlayFlags& flags) {
    if (flags.table && (!flags.at || flags.resume))
        throw Error("--table picks a server's table for a new game: give it with --at, and without --resume");
    if ((flags.house || flags.patience) && !flags.at && !flags.resume)
        throw Error("--house and --patience are for playing at a server: add --at, or leave them out");
    if (!flags.at) return;
    if (flags.rules || !flags.set.empty() || flags.limits != Limits{})
        throw Error(
            "a server's table has its own rules and limits: pick one with --table, and leave out --rules, --set, "
            "--bankroll, --min-bet and --max-bet");
    if (flags.seed || flags.cards || flags.house_key)
        throw Error("the server deals: --at takes no --seed, --cards or --house-key");
}

std::optional<BoxNumber> own_box_in(const Setup& setup, const PlayFlags& flags) {
    if (flags.box && setup.started_by == StartedBy::remote)
        throw Error("at a server every box is yours: leave out --box");
    if (setup.own_box && flags.box && flags.box != setup.own_box)
        throw Error(fmt::format("the player has box {} in this game: leave out --box", *setup.own_box));
    return setup.own_box ? setup.own_box : flags.chosen_box(setup.rules);
}

/// The file is opened to read, and left again.
std::pair<GameId, Setup> game_to_resume(const PlayFlags& flags) {
    const Game game = flags.chosen_file().game(flags.game);
    return {game.id(), game.setup()};
}

StartedBy starter(const PlayOrders& orders) {
    if (orders.strategy) return orders.strategy->identity();
    if (orders.script) return StartedBy::script;
    return orders.asked == Asked::bot ? StartedBy::bot : StartedBy::person;
}

Setup new_setup(const PlayFlags& flags) {
    Setup setup = flags.house_key ? Setup{.seed = "", .rules = flags.chosen_rules()} : flags.chosen_setup();
    setup.limits = flags.limits;
    setup.own_box = flags.chosen_box(setup.rules);
    setup.label = flags.label.value_or("");
    validate_table(setup);
    return setup;
}

std::unique_ptr<Display> make_display(const PlayFlags& flags, const PlayOrders& orders, const GameInPlay& game) {
    const State& state = flags.resume ? game.state_before_committed() : game.state();
    std::optional<Coach> coach;
    if (flags.coach || starter(orders) == StartedBy::person)
        coach.emplace(state, orders.own_box, orders.yardstick,
                      flags.coach ? Coach::Manner::outspoken : Coach::Manner::quiet);
    if (flags.json) return make_json_display(std::move(coach));
    const Detail detail = orders.shows_progress ? Detail::summary : Detail::every_round;
    const std::string url = url_of_game(*state.setup).value_or("");
    const bool offers_count = orders.yardstick.counting_for(state.rules()).has_value();
    return make_text_display({flags.db, flags.house_key, url, detail, orders.own_box, offers_count}, std::move(coach));
}

void play_and_show(GameInPlay& game, const Database& database, PlayOrders orders, const PlayFlags& flags) {
    const auto display = make_display(flags, orders, game);
    display->begin(game);
    flush_output();
    try {
        PlayLoop(game, *display, std::move(orders)).play();
        database.require_in_place();
    } catch (const Error& error) {
        if (flags.json) display->complain(error.what());
        display->end(game);  // what came before stays recorded, and has its receipt
        flush_output();
        throw;
    }
    display->end(game);
    flush_output();  // before the database is left, which may take a wait
}

}  // namespace

PlayOrders make_orders(const PlayFlags& flags, const Setup& setup) {
    const Rules& rules = setup.rules;
    PlayOrders orders{
        .rounds = flags.rounds, .own_box = own_box_in(setup, flags), .yardstick = flags.chosen_yardstick()};
    if (flags.against) orders.yardstick.plan_for(rules);  // a bad file is refused before a card is dealt
    if (orders.own_box && !flags.strategy) orders.neighbours = best_chart(rules);
    if (input_is_terminal()) orders.asked = Asked::keyboard;
    if (flags.json) orders.asked = Asked::bot;
    // Even with no bet to choose, being asked lets a fair game's player give a new seed for the deal.
    if (!flags.house_key || flags.bet != "ask") flags.require_betting_for_bet(rules);
    if (flags.actions) {
        const auto actions = parse_actions(*flags.actions);
        orders.script.emplace(actions.begin(), actions.end());
    }
    if (flags.strategy)
        orders.strategy = choose_strategy(*flags.strategy, rules, {orders.own_box, !flags.bet}, watch());

    const bool automatic = orders.script || orders.strategy;
    if (automatic) orders.rounds = flags.rounds.value_or(1);
    const bool asks =
        flags.bet == "ask" || (!flags.bet && rules.betting && !automatic && orders.asked == Asked::keyboard);
    if (!asks) orders.bet = parse_bet_reply(flags.bet.value_or("1"), rules, orders.own_box);
    orders.cuts_bet = orders.strategy || !flags.bet;
    if (orders.bet && !orders.cuts_bet)
        throw_if_refused(refusal_by_limits({.setup = std::make_shared<const Setup>(setup),
                                            .balance = flags.resume ? std::nullopt : setup.limits.bankroll},
                                           *orders.bet));
    orders.strategy_bets = orders.strategy && orders.strategy->counts() && !flags.bet;
    orders.shows_progress = orders.strategy && orders.bet && orders.rounds > most_rounds_told && !flags.json;
    return orders;
}

Status play_in_database(const PlayFlags& flags, PlayOrders orders,
                        const std::function<std::unique_ptr<GameInPlay>(const Database&)>& begin) {
    end_in_order_on_interrupts();
    const Database database =
        Database::open_to_write(flags.db, flags.no_sync ? Durability::normal : Durability::full, watch());
    if (interrupted()) throw Stopped("stopped before anything was recorded");
    try {
        play_and_show(*begin(database), database, std::move(orders), flags);
    } catch (const OutputClosed&) {
        database.finish_writing();  // its status is 0 too
        throw;
    }
    database.finish_writing();
    return Status::fine;
}

Status run_play(const PlayFlags& flags) {
    // All input is checked before the database is opened for writing, so that bad input leaves nothing behind.
    require_consistent(flags);
    require_consistent_with_server(flags);
    if (flags.at && !flags.resume) return start_at_server(flags);
    const auto resumed = flags.resume ? std::optional(game_to_resume(flags)) : std::nullopt;
    if (resumed && resumed->second.player) return resume_at_server(flags, resumed->first, resumed->second);
    if (resumed && (flags.at || flags.house || flags.patience))
        throw Error(fmt::format("game {} was not played at a server: leave out --at, --house and --patience",
                                number(resumed->first)));

    StartGame start{resumed ? resumed->second : new_setup(flags), now()};
    const auto key = flags.house_key ? std::optional(HouseKey::read(*flags.house_key)) : std::nullopt;
    PlayOrders orders = make_orders(flags, start.setup);
    start.setup.started_by = starter(orders);
    return play_in_database(flags, std::move(orders), [&](const Database& database) {
        return std::make_unique<Recorder>(
            resumed ? Recorder::resume(database, resumed->first, key, flags.newest ? Copy::newest : Copy::unknown)
                    : Recorder::start(database, start, key));
    });
}

}  // namespace blackjack
