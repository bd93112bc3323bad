#include "server/http/listener.hpp"

#include <blackjack/error.hpp>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <sys/resource.h>

#include "server/http/connection.hpp"

namespace blackjack::server {
namespace {

constexpr std::size_t most_being_turned_away = 64;
constexpr std::size_t other_open_files = 64;

std::size_t room_for_connections() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    getrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur - std::min<rlim_t>(files.rlim_cur / 2, most_being_turned_away + other_open_files);
}

Tcp::endpoint endpoint_of(asio::io_context& io, std::string_view given) {
    const std::size_t colon = given.rfind(':');
    std::string_view host = given.substr(0, colon);
    const std::int64_t port =
        colon == std::string_view::npos ? -1 : parse_integer(given.substr(colon + 1)).value_or(-1);
    const bool has_brackets = take_prefix(host, "[") && take_suffix(host, "]");
    if (host.empty() || port < 0 || port > 65'535 || (!has_brackets && host.find(':') != std::string_view::npos))
        throw Error(fmt::format(
            "cannot listen on {}: give HOST:PORT, such as 127.0.0.1:8021, 0.0.0.0:8021 or [::]:8021", quote(given)));
    return Tcp::resolver(io).resolve(std::string(host), std::to_string(port)).begin()->endpoint();
}

void tune(Tcp::socket& socket) {
    constexpr int most_unsent_bytes = 65'536;  // so that a client that reads nothing is noticed, and costs little
    constexpr int seconds_before_asking_after_it = 120;
    Failure ignored;
    socket.non_blocking(true, ignored);
    socket.set_option(Tcp::no_delay(true), ignored);
    socket.set_option(asio::socket_base::send_buffer_size(most_unsent_bytes), ignored);
    // The kernel finds the watchers that have vanished, so that idle ones cost us no time.
    socket.set_option(asio::socket_base::keep_alive(true), ignored);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_KEEPIDLE, &seconds_before_asking_after_it, sizeof(int));
}

}  // namespace

struct Listener::Parts {
    std::shared_ptr<Site> site;
    Tcp::acceptor acceptor;
    Places connections;
    Places refusals{most_being_turned_away};
    Tcp::endpoint peer{};

    void accept() {
        acceptor.async_accept(peer, [this](Failure failure, Tcp::socket socket) {
            if (site->is_closing) return;
            if (failure) {
                site->handlers.on_warning("cannot take a connection: " + failure.message());
                return site->loop.after(std::chrono::milliseconds(100), [this] { accept(); });
            }
            admit(std::move(socket), client_at(peer.address()));
            accept();
        });
    }

    void admit(Tcp::socket socket, const Client& client) {
        tune(socket);
        if (auto place = connections.take(client)) return serve(site, std::move(socket), client, std::move(place));
        if (auto place = refusals.take(client)) turn_away(site, std::move(socket), client, std::move(place));
    }
};

Listener::Listener(Loop& loop, const HttpOptions& options) try
    : parts_(std::make_unique<Parts>(
          Parts{std::make_shared<Site>(Site{loop, options}),
                Tcp::acceptor(loop.context().io, endpoint_of(loop.context().io, options.listen)),
                Places(std::min(options.connections, room_for_connections()))})) {
} catch (const boost::system::system_error& failure) {
    throw Error(fmt::format("cannot listen on {}: {}", quote(options.listen), failure.code().message()));
}

Listener::~Listener() { parts_->site->when_none_is_open = nullptr; }

std::string Listener::url() const {
    const Tcp::endpoint own = parts_->acceptor.local_endpoint();
    const std::string host = own.address().to_string();
    return fmt::format("http://{}:{}", own.address().is_v6() ? "[" + host + "]" : host, own.port());
}

const Places& Listener::connections() const { return parts_->connections; }

void Listener::open(HttpHandlers handlers) {
    parts_->site->handlers = std::move(handlers);
    parts_->accept();
}

void Listener::close(Job then) {
    Site& site = *parts_->site;
    site.is_closing = true;
    parts_->acceptor.close();
    if (site.open.empty()) return then();
    site.when_none_is_open = std::move(then);
    for (OpenConnection* connection : std::vector(site.open.begin(), site.open.end())) connection->wind_up();
}

}  // namespace blackjack::server
