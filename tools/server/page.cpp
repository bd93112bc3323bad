#include "server/page.hpp"

#include <blackjack/json.hpp>
#include <blackjack/odds.hpp>

namespace blackjack {

// The build makes these from tools/web/.
extern const std::string_view table_page;
extern const std::string_view table_page_gzip;

namespace server {
namespace {

bool takes_gzip(const Request& request) {
    const std::string codings = replace_all(lower_case(request.accept_encoding), " ", "");
    return std::ranges::any_of(split(codings, ","), [](std::string_view coding) {
        return coding == "gzip" || (take_prefix(coding, "gzip;q=") && coding.find_first_not_of("0.") != coding.npos);
    });
}

}  // namespace

Response page_for(const Request& request) {
    const bool is_packed = takes_gzip(request);
    // The rest of the policy is in the page, so that it holds for a saved copy too, which may call any server.
    Response page{
        200,
        "text/html; charset=utf-8",
        std::string(is_packed ? table_page_gzip : table_page),
        {{"Content-Security-Policy", "connect-src 'self'; frame-ancestors 'none'"}, {"Vary", "Accept-Encoding"}}};
    if (is_packed) page.headers.emplace_back("Content-Encoding", "gzip");
    return page;
}

void Edges::give(const Asker& asker) {
    helper_.run(
        asker->request().client, [this] { return json(); },
        [asker](std::future<std::string> edges) { asker->answer({200, json_type, edges.get()}); });
}

std::string Edges::json() {
    if (!json_.empty()) return json_;
    const auto edge_of = [&](const TableOffer& table) {
        const double value = round_value(table.rules, shoe_without(table.rules, {}), nullptr, {stop_.get_token()});
        return Json::object({{"name", table.name}, {"house_edge", -value}});
    };
    return json_ = Json::object({{"tables", Json::list(tables_, edge_of)}}).text() + "\n";
}

}  // namespace server
}  // namespace blackjack
