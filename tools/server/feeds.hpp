// Games' logs, for those who ask once and those who watch.
#pragma once

#include <set>

#include "server/store.hpp"

namespace blackjack::server {

/// A reader who is behind is given a page at a time from the file, as fast as it takes them. So a long game or a slow
/// reader needs no more memory than any other.
class Feeds {
public:
    Feeds(Loop& loop, Store& store, std::size_t most_watchers) : loop_(loop), store_(store), places_(most_watchers) {}

    void give_log(const Asker& asker, const Salt& id, Seq after);
    void watch(const Asker& asker, const Salt& id, Seq after);
    /// The records have been committed.
    void publish(const Salt& id, const LogLines& lines);

    const Places& watchers() const { return places_; }

private:
    struct Feed;
    using FeedPointer = std::shared_ptr<Feed>;

    void open(const FeedPointer& feed);
    void begin(const FeedPointer& feed, const LogLines& first_page);
    void send(const FeedPointer& feed, const LogLines& lines);
    void go_on(const FeedPointer& feed);
    void drop(const FeedPointer& feed);

    Loop& loop_;
    Store& store_;
    Places places_;
    std::map<Salt, std::set<FeedPointer>> watchers_;
};

}  // namespace blackjack::server
