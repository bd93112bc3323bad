#include "server/api.hpp"

#include <blackjack/error.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

constexpr std::int64_t moves_a_minute_worth_a_warning = 6000;

Response preflight_for_any_origin() {
    return {.status = 204,
            .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                        {"Access-Control-Allow-Headers", "Content-Type, Last-Event-ID"},
                        {"Access-Control-Max-Age", "86400"}}};
}

}  // namespace

Api::Api(Loop& loop, Journal& journal, Store& store, const Places& connections, const HouseKey& key,
         const ApiOptions& options)
    : journal_(journal),
      store_(store),
      connections_(connections),
      offer_{key.public_key(), options.tables},
      new_games_per_minute_(options.new_games_per_minute),
      public_metrics_(options.public_metrics),
      edges_(loop, options.tables),
      feeds_(loop, store, connections.count() * 3 / 4),
      dealer_(loop, journal, store, feeds_, key, options.dealing) {}

HttpHandlers Api::handlers() {
    return {.on_request =
                [this](const Asker& asker) {
                    try {
                        handle(asker);
                    } catch (const Error& error) {
                        asker->answer(refusal(Problem::bad_request, error.what()));
                    }
                },
            .on_answer =
                [this](const Request& request, unsigned status, Clock::duration taken) {
                    answers_.add(destination_of(request).route, status, taken);
                    journal_.answered(request, status, taken);
                },
            .on_warning = [this](std::string_view words) { journal_.warn(words); }};
}

void Api::handle(const Asker& asker) {
    const auto [route, game] = destination_of(asker->request());
    switch (route) {
    case Route::games: return start_game(asker);
    case Route::moves: return move(asker, game);
    case Route::log: return give_log(asker, game);
    case Route::page: return asker->answer(page_for(asker->request()));
    case Route::edges: return edges_.give(asker);
    case Route::house: return asker->answer({200, json_type, json_text(offer_) + "\n"});
    case Route::healthz: return asker->answer(store_.trouble().value_or(Response{200, json_type, "{\"ok\":true}\n"}));
    case Route::metrics:
        if (!public_metrics_ && !asker->request().is_local)
            return asker->answer(refusal(Problem::not_found, "the metrics are for the server's own machine"));
        return asker->answer({200, "text/plain; version=0.0.4; charset=utf-8", metrics()});
    case Route::options: return asker->answer(preflight_for_any_origin());
    case Route::other: return asker->answer(refusal(Problem::not_found, "there is no such path for that method"));
    }
}

void Api::start_game(const Asker& asker) {
    const GameRequest request = parse_game_request(asker->request().body);
    Setup setup;
    try {
        setup = offer_.table(request.table).setup(request.label);
    } catch (const Error& error) {
        return asker->answer(refusal(Problem::not_found, error.what()));
    }
    setup.player = request.player;
    const auto [times, until] = new_games_.add(asker->request().client);
    if (times <= new_games_per_minute_) return dealer_.start(asker, std::move(setup));
    asker->answer(
        with_status(429, busy(fmt::format("an address may start {} a minute", count_of(new_games_per_minute_, "game")),
                              std::chrono::ceil<std::chrono::seconds>(until - Clock::now()))));
}

void Api::move(const Asker& asker, const std::optional<Salt>& id) {
    MoveRequest request = parse_move_request(asker->request().body);
    if (!id) return asker->answer(no_such_game());
    if (const Client& client = asker->request().client; moves_.add(client).times == moves_a_minute_worth_a_warning)
        journal_.warn(fmt::format("{} has sent {} within a minute, and the disk has {} MB free", client,
                                  count_of(moves_a_minute_worth_a_warning, "move"),
                                  with_commas(static_cast<std::int64_t>(store_.free_bytes() / 1'000'000))));
    dealer_.move(asker, *id, std::move(request));
}

void Api::give_log(const Asker& asker, const std::optional<Salt>& id) {
    const Seq after = log_wanted_after(asker->request());
    if (!id) return asker->answer(no_such_game());
    const bool wants_events = lower_case(asker->request().accept).find("text/event-stream") != std::string::npos;
    wants_events ? feeds_.watch(asker, *id, after) : feeds_.give_log(asker, *id, after);
}

std::string Api::metrics() const {
    const Dealer::Counts& counts = dealer_.counts();
    return answers_.text() + metric_text("games_started_total", "Games started.", counts.games_started) +
           metric_text("moves_total", "Moves committed.", counts.moves) +
           metric_text("commits_total", "Commits of moves, each of them synced.", counts.commits) +
           metric_text("games_in_memory", "Games that have been played lately.", dealer_.games_in_memory()) +
           metric_text("connections", "Open connections.", connections_.taken()) +
           metric_text("connections_limit", "The most connections.", connections_.count()) +
           metric_text("watchers", "Open event streams.", feeds_.watchers().taken()) +
           metric_text("watchers_limit", "The most event streams.", feeds_.watchers().count()) +
           metric_text("disk_free_bytes", "Room on the database's disk.", store_.free_bytes()) +
           metric_text("log_lines_dropped_total", "Lines that standard error had no room for.",
                       journal_.lines_dropped());
}

}  // namespace blackjack::server
