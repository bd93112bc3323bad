// What keeps one client from starving the others.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>

namespace blackjack::server {

/// An IPv4 address, or the first 64 bits of an IPv6 one, since whoever has one of those has them all.
using Client = std::string;
using Job = std::function<void()>;

/// Jobs that wait, taken from each client in turn.
class Turns {
public:
    bool empty() const { return order_.empty(); }

    void add(const Client& client, Job job) {
        const auto [queue, is_new] = waiting_.try_emplace(client);
        if (is_new) order_.push_back(queue);
        queue->second.push_back(std::move(job));
    }

    /// It is not empty.
    Job take() {
        const auto queue = order_.front();
        Job job = std::move(queue->second.front());
        queue->second.pop_front();
        order_.splice(order_.end(), order_, order_.begin());
        if (queue->second.empty()) {
            order_.pop_back();
            waiting_.erase(queue);
        }
        return job;
    }

private:
    using Queues = std::map<Client, std::list<Job>>;

    Queues waiting_;
    std::list<Queues::iterator> order_;
};

/// So many places, of which a client may hold four times as many as it leaves free. So one address, which may be a
/// whole school's, can have most of them, and the next still finds room.
class Places {
public:
    /// It is given back when its last copy goes.
    using Place = std::shared_ptr<void>;

    explicit Places(std::size_t count) : count_(count) {}

    /// Null if there is none for that client.
    Place take(const Client& client) {
        const auto held = taken_->by_client.find(client);
        if ((held == taken_->by_client.end() ? 0 : held->second) >= 4 * (count_ - taken_->all)) return nullptr;
        ++taken_->all;
        ++taken_->by_client[client];
        return {taken_.get(), [taken = taken_, client](void* /*place*/) {
                    --taken->all;
                    if (--taken->by_client[client] == 0) taken->by_client.erase(client);
                }};
    }

    std::size_t count() const { return count_; }
    std::size_t taken() const { return taken_->all; }

private:
    struct Taken {
        std::size_t all = 0;
        std::map<Client, std::size_t> by_client;
    };

    std::size_t count_;
    std::shared_ptr<Taken> taken_ = std::make_shared<Taken>();
};

}  // namespace blackjack::server
