// A request and its answer, as the rest of the server sees them.
#pragma once

#include <blackjack/table_api.hpp>

#include "server/http/loop.hpp"

namespace blackjack::server {

struct Request {
    Client client{};
    std::string method{};  ///< This and the target are empty if it was refused before they could be read.
    std::string target{};
    std::string accept{};
    std::string accept_encoding{};
    std::string last_event_id{};
    std::string body{};
    bool is_local = false;  ///< From a program on this machine, and not through a proxy or from a web page.
};

inline constexpr std::string_view json_type = "application/json";
inline constexpr std::string_view lines_type = "application/x-ndjson";

struct Response {
    unsigned status = 200;
    std::string_view type{};
    std::string body{};
    std::vector<std::pair<std::string, std::string>> headers{};
};

/// With the status that the problem usually has.
Response refusal(Problem problem, std::string_view message);
Response busy(std::string_view message, std::chrono::seconds retry_after = std::chrono::seconds(1));

inline Response with_status(unsigned status, Response response) {
    response.status = status;
    return response;
}

/// Give it one `answer`, or else `begin` and then pieces, one at a time. If the client has gone or stalls, nothing more
/// is called back but `when_gone`.
class Exchange {
public:
    virtual ~Exchange() = default;

    virtual const Request& request() const = 0;
    virtual void answer(Response response) = 0;

    virtual void begin(Response head, Job then) = 0;
    virtual void write(std::string piece, Job then) = 0;
    virtual void end() = 0;
    /// So that the client can tell that it has not had all.
    virtual void cut_off() = 0;
    /// For an answer that has begun and has no end: it lasts until the client leaves or the server stops.
    virtual void keep_open(Job when_gone) = 0;
};

using Asker = std::shared_ptr<Exchange>;

}  // namespace blackjack::server
