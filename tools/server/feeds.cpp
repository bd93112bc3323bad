#include "server/feeds.hpp"

#include <blackjack/json.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

std::string as_events(const LogLines& lines) {
    std::string events;
    for (const std::string_view line : split(lines.text, "\n"))
        events += fmt::format("id: {}\ndata: {}\n\n", printable(json_member(line, "seq").value_or("")), line);
    return events;
}

}  // namespace

struct Feeds::Feed {
    Asker asker;
    Salt id;
    Seq sent = 0;
    Places::Place watchers_place{};
    GameId game{};
    Seq last = 0;             ///< The latest event that it is known to be owed.
    bool is_waiting = false;  ///< For a move, with nothing left to send.

    const Client& client() const { return asker->request().client; }
};

void Feeds::give_log(const Asker& asker, const Salt& id, Seq after) {
    open(std::make_shared<Feed>(Feed{asker, id, after}));
}

void Feeds::watch(const Asker& asker, const Salt& id, Seq after) {
    if (asker->request().method == "HEAD") return give_log(asker, id, after);
    const auto feed = std::make_shared<Feed>(Feed{asker, id, after, places_.take(asker->request().client)});
    if (!feed->watchers_place)
        return asker->answer(busy("there are too many watchers, in all or from your address", std::chrono::seconds(5)));
    watchers_[id].insert(feed);  // before the file is read, so that no move falls between
    open(feed);
}

void Feeds::publish(const Salt& id, const LogLines& lines) {
    const auto found = watchers_.find(id);
    if (found == watchers_.end()) return;
    const auto shared = std::make_shared<const LogLines>(lines);
    for (const FeedPointer& feed : found->second) {
        feed->last = std::max(feed->last, lines.last);
        if (!std::exchange(feed->is_waiting, false)) continue;
        loop_.in_turn(feed->client(),
                      [this, feed, shared] { feed->sent == shared->after ? send(feed, *shared) : go_on(feed); });
    }
}

void Feeds::open(const FeedPointer& feed) {
    struct Opening {
        GameId game;
        Seq events;
        LogLines first_page;
    };
    const auto look = [id = feed->id, after = feed->sent](ServedGames& games) -> std::optional<Opening> {
        const auto game = games.find(id);
        if (!game) return std::nullopt;
        const Seq events = games.events_in(*game);
        return Opening{*game, events, games.page(*game, after, events)};
    };
    store_.read(feed->client(), look, [this, feed](std::future<std::optional<Opening>> result) {
        try {
            if (const auto opening = result.get()) {
                feed->game = opening->game;
                feed->last = std::max(feed->last, opening->events);
                return begin(feed, opening->first_page);
            }
            feed->asker->answer(no_such_game());
        } catch (const Error& error) {
            feed->asker->answer(store_.failed_to_read(error));
        }
        drop(feed);
    });
}

void Feeds::begin(const FeedPointer& feed, const LogLines& first_page) {
    if (!feed->watchers_place) {
        if (first_page.last >= feed->last) return feed->asker->answer({200, lines_type, first_page.text});
        return feed->asker->begin({200, lines_type}, [this, feed, first_page] { send(feed, first_page); });
    }
    // The header keeps nginx from holding events back.
    feed->asker->begin({.type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}},
                       [this, feed, first_page] { send(feed, first_page); });
    feed->asker->keep_open([this, feed] { drop(feed); });
}

void Feeds::send(const FeedPointer& feed, const LogLines& lines) {
    feed->sent = lines.last;
    feed->asker->write(feed->watchers_place ? as_events(lines) : lines.text, [this, feed] { go_on(feed); });
}

void Feeds::go_on(const FeedPointer& feed) {
    if (feed->sent >= feed->last) {
        feed->is_waiting = true;
        if (!feed->watchers_place) feed->asker->end();
        return;
    }
    const auto look = [game = feed->game, after = feed->sent, last = feed->last](const ServedGames& games) {
        return games.page(game, after, last);
    };
    store_.read(feed->client(), look, [this, feed](std::future<LogLines> page) {
        try {
            send(feed, page.get());
        } catch (const Error& error) {
            store_.failed_to_read(error);
            feed->asker->cut_off();
        }
    });
}

void Feeds::drop(const FeedPointer& feed) {
    const auto found = watchers_.find(feed->id);
    if (found != watchers_.end() && found->second.erase(feed) > 0 && found->second.empty()) watchers_.erase(found);
}

}  // namespace blackjack::server
