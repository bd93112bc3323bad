#include "server/http/exchange.hpp"

#include <blackjack/json.hpp>

namespace blackjack::server {
namespace {

unsigned status_of(Problem problem) {
    switch (problem) {
    case Problem::bad_request: return 400;
    case Problem::bad_signature: return 403;
    case Problem::not_found: return 404;
    case Problem::stale:
    case Problem::closed: return 409;
    case Problem::too_large: return 413;
    case Problem::illegal: return 422;
    case Problem::busy: break;
    }
    return 503;
}

}  // namespace

Response refusal(Problem problem, std::string_view message) {
    return {status_of(problem), json_type, Json::object({{"error", problem}, {"message", message}}).text() + "\n"};
}

Response busy(std::string_view message, std::chrono::seconds retry_after) {
    Response response = refusal(Problem::busy, message);
    response.headers.emplace_back("Retry-After", std::to_string(retry_after.count()));
    return response;
}

}  // namespace blackjack::server
