#include "server/dealer.hpp"

#include <blackjack/system.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

constexpr std::size_t most_games_in_memory = 5000;

/// Empty if it may pass.
std::string_view why_closed(const Error& error) {
    if (dynamic_cast<const Damage*>(&error) != nullptr) return "the house's record of this game is damaged";
    if (error.cause == Cause::other_house_key) return "this game is another house's";
    if (error.cause == Cause::is_an_old_copy) return "the house has only an old copy of this game";
    if (error.cause == Cause::may_be_an_old_copy || error.cause == Cause::unreadable_note)
        return "the house cannot tell whether its copy of this game is the newest";
    return "";
}

Command command_of(const MoveRequest& request) { return parse_move(request.move, request.client_seed, now()).value(); }

}  // namespace

Dealer::Dealer(Loop& loop, Journal& journal, Store& store, Feeds& feeds, HouseKey key, DealerOptions options)
    : loop_(loop),
      journal_(journal),
      store_(store),
      feeds_(feeds),
      key_(std::move(key)),
      options_(options),
      opener_(loop) {}

void Dealer::start(const Asker& asker, Setup setup) {
    if (auto refused = store_.lack_of_room()) return asker->answer(std::move(*refused));
    const auto begin = [this, command = StartGame{std::move(setup), now()}] {
        return Recorder::start(store_.to_write(), command, key_);
    };
    opener_.run(asker->request().client, begin, [this, asker](std::future<Recorder> started) {
        try {
            Recorder recorder = started.get();
            store_.has_written();
            ++counts_.games_started;
            const Salt id = recorder.state().setup->house->salt;
            asker->answer({201,
                           lines_type,
                           log_lines(recorder.committed()).text,
                           {{"Location", fmt::format("games/{}/log", hex_text(id))}}});
            keep(games_[id], std::move(recorder));
        } catch (const Refused& refused) {
            asker->answer(refusal(Problem::bad_request, refused.what()));
        } catch (const Error& error) {
            asker->answer(store_.failed_to_write(error));
        }
    });
}

void Dealer::move(const Asker& asker, const Salt& id, MoveRequest request) {
    Game& game = games_[id];
    const Move move{asker, id, std::move(request), &game};
    if (!std::exchange(game.is_serving, true)) return serve(move);
    game.waiting.add(move.client(), [this, move] { serve(move); });
}

// The usual move passes every check, so it is tried at once. Only one that fails needs them in their order.
void Dealer::serve(const Move& move) {
    const auto& recorder = move.game->recorder;
    const Command command = command_of(move.request);
    const bool is_usual = recorder && recorder->receipt() == move.request.after &&
                          move_text(recorder->state(), command) == move.request.move &&
                          (recorder->state().table.open || !store_.lack_of_room());
    if (!is_usual || stage(move, command)) examine(move);
}

void Dealer::examine(const Move& move) {
    using Found = std::optional<std::pair<GameId, MoveStanding>>;
    const auto look = [id = move.id, request = move.request](ServedGames& games) -> Found {
        const auto stored = games.find(id);
        return stored ? Found({*stored, games.examine(*stored, request)}) : std::nullopt;
    };
    store_.read(move.client(), look, [this, move](std::future<Found> result) {
        Found found;
        try {
            found = result.get();
        } catch (const Damage& damage) {
            journal_.warn(damage.what());
            return answer(move, refusal(Problem::closed, why_closed(damage)));
        } catch (const Error& error) {
            return answer(move, store_.failed_to_read(error));
        }
        if (!found) return answer(move, no_such_game());
        const auto& [stored, standing] = *found;
        if (!standing.is_signed)
            return answer(move, refusal(Problem::bad_signature,
                                        "'client_seed' is not the player's signature of that move after that receipt"));
        if (standing.repeat) return answer(move, {200, lines_type, *standing.repeat});
        const auto& recorder = move.game->recorder;
        recorder && recorder->receipt().seq == standing.events ? judge(move) : open(move, stored);
    });
}

void Dealer::open(const Move& move, GameId stored) {
    move.game->recorder.reset();
    const auto resume = [this, stored] { return Recorder::resume(store_.to_write(), stored, key_, options_.copy); };
    opener_.run(move.client(), resume, [this, move](std::future<Recorder> resumed) {
        try {
            keep(*move.game, resumed.get());
        } catch (const Error& error) {
            if (why_closed(error).empty()) return answer(move, store_.failed_to_write(error));
            const bool lacks_note = error.cause == Cause::may_be_an_old_copy;
            journal_.warn(
                fmt::format("{}{}", error.what(),
                            lacks_note ? ": start with --newest only if no copy has been played further" : ""));
            return answer(move, refusal(Problem::closed, why_closed(error)));
        }
        const std::span<const Record> owed = move.game->recorder->committed();
        if (owed.empty()) return judge(move);
        store_.has_written();
        feeds_.publish(move.id, log_lines(owed));
        examine(move);  // it may be among those
    });
}

void Dealer::judge(const Move& move) {
    const Recorder& recorder = *move.game->recorder;
    if (const auto ending = recorder.ending()) return answer(move, refusal(Problem::closed, message(*ending)));
    if (recorder.receipt() != move.request.after)
        return answer(move, refusal(Problem::stale, "the latest receipt is " + receipt_text(recorder.receipt())));
    const Command command = command_of(move.request);
    const auto in_full = move_text(recorder.state(), command);
    if (in_full && *in_full != move.request.move)
        return answer(move, refusal(Problem::illegal,
                                    fmt::format("a bet names every box's stake in hundredths, as in '{}'", *in_full)));
    if (auto refused = in_full && !recorder.state().table.open ? store_.lack_of_room() : std::nullopt)
        return answer(move, std::move(*refused));
    if (const auto refused = stage(move, command)) answer(move, refusal(Problem::illegal, message(*refused)));
}

std::optional<Refusal> Dealer::stage(const Move& move, const Command& command) {
    if (auto refused = move.game->recorder->stage(command)) return refused;
    staged_.push_back(move);
    begin_commit();
    return std::nullopt;
}

// The moves that come while one commit waits for the disk share the next.
void Dealer::begin_commit() {
    if (commit_ || staged_.empty()) return;
    committing_ = std::exchange(staged_, {});
    std::vector<Recorder*> recorders;
    recorders.reserve(committing_.size());
    for (const Move& move : committing_) recorders.push_back(&*move.game->recorder);
    commit_.emplace(recorders).begin(writer_);
    writer_.run([this] { loop_.post([this] { finish_commit(); }); });
}

void Dealer::finish_commit() {
    std::optional<Response> failure;
    try {
        commit_->finish();
        store_.has_written();
        ++counts_.commits;
        counts_.moves += committing_.size();
    } catch (const Error& error) {
        failure = store_.failed_to_write(error);
    }
    commit_.reset();
    const std::vector<Move> moves = std::exchange(committing_, {});
    begin_commit();
    for (const Move& move : moves) {
        if (failure) {
            move.game->recorder.reset();  // its note may have fixed the move, and resuming makes that
            answer(move, *failure);
        } else {
            LogLines lines = log_lines(move.game->recorder->committed());
            feeds_.publish(move.id, lines);
            answer(move, {200, lines_type, std::move(lines.text)});
        }
    }
}

void Dealer::answer(const Move& move, Response response) {
    move.asker->answer(std::move(response));
    Game& game = *move.game;
    if (!game.waiting.empty()) return loop_.post(game.waiting.take());
    game.is_serving = false;
    game.last_used = Clock::now();
    if (!game.recorder) games_.erase(move.id);
}

void Dealer::keep(Game& game, Recorder recorder) {
    game.recorder = std::move(recorder);
    game.last_used = Clock::now();
    if (games_.size() > most_games_in_memory) {
        const auto stalest = std::ranges::min_element(
            games_, {}, [](const auto& each) { return std::pair(each.second.is_serving, each.second.last_used); });
        if (!stalest->second.is_serving) games_.erase(stalest);
    }
    if (!sweep_is_due_) forget_idle_games();
}

void Dealer::forget_idle_games() {
    std::erase_if(games_, [&](const auto& each) {
        return !each.second.is_serving && Clock::now() - each.second.last_used >= options_.longest_idle;
    });
    sweep_is_due_ = !games_.empty();
    if (sweep_is_due_) loop_.after(Clock::duration(options_.longest_idle) / 4, [this] { forget_idle_games(); });
}

}  // namespace blackjack::server
