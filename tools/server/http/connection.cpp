#include "server/http/connection.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

namespace http = boost::beast::http;
using std::chrono::seconds;

constexpr std::size_t longest_body = 4096;
constexpr std::size_t longest_head = 8192;
constexpr std::size_t usual_request = 1024;
constexpr seconds longest_idle(60);
constexpr seconds longest_farewell(1);

bool is_loopback(const Client& client) {
    return client.starts_with("127.") || client == client_at(asio::ip::address_v6::loopback());
}

class Connection final : public OpenConnection, public std::enable_shared_from_this<Connection> {
public:
    Connection(std::shared_ptr<Site> site, Tcp::socket socket, Client peer, Places::Place place)
        : site_(std::move(site)), socket_(std::move(socket)), peer_(std::move(peer)), place_(std::move(place)) {
        site_->open.insert(this);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() override { leave_site(); }

    void await_request() {
        if (site_->is_closing) return close_gently();
        if (input_.size() > 0) return read_head();
        stage_ = Stage::idle;
        allow(longest_idle);
        socket_.async_read_some(input_.prepare(usual_request),
                                [self = shared_from_this()](Failure failure, std::size_t count) {
                                    if (failure) return self->close();
                                    self->input_.commit(count);
                                    self->read_head();
                                });
    }

    void refuse(Response response) {
        is_last_ = true;
        answer(std::move(response));
    }

    const Request& request() const override { return request_; }

    void answer(Response response) override {
        const bool has_body = response.status != 204;
        prepare(std::move(response));
        if (has_body) output_.content_length(output_.body().size());
        if (request_.method == "HEAD") output_.body().clear();
        http::async_write(socket_, output_, when_written([this] {
                              output_ = {};
                              is_last_ ? close_gently() : await_request();
                          }));
    }

    void begin(Response head, Job then) override {
        is_last_ = true;
        prepare(std::move(head));
        output_.chunked(is_chunked());
        const auto writer = std::make_shared<http::response_serializer<http::string_body>>(output_);
        http::async_write_header(socket_, *writer, when_written([this, writer, then = std::move(then)] {
                                     request_.method == "HEAD" ? close_gently() : then();
                                 }));
    }

    void write(std::string piece, Job then) override {
        if (stage_ == Stage::over) return;
        if (piece.empty()) return then();  // an empty chunk would be the last
        const auto text = std::make_shared<const std::string>(std::move(piece));
        auto handler = when_written([text, then = std::move(then)] { then(); });
        if (is_chunked()) return asio::async_write(socket_, http::make_chunk(asio::buffer(*text)), std::move(handler));
        asio::async_write(socket_, asio::buffer(*text), std::move(handler));
    }

    void end() override {
        if (std::exchange(stage_, Stage::over) == Stage::over) return;
        if (!is_chunked()) return close_gently();
        asio::async_write(socket_, http::make_chunk_last(), when_written([this] { close_gently(); }));
    }

    void cut_off() override { close(); }

    void keep_open(Job when_gone) override {
        when_gone_ = std::move(when_gone);
        input_.clear();
        input_.shrink_to_fit();
        socket_.async_wait(Tcp::socket::wait_read, [self = shared_from_this()](Failure /*any*/) { self->close(); });
        if (site_->is_closing) wind_up();
    }

    void wind_up() override {
        if (stage_ == Stage::idle || (when_gone_ && is_writing_)) return close();
        if (when_gone_) end();
    }

private:
    enum class Stage : std::uint8_t { idle, reading, answering, over };

    bool is_chunked() const { return version_ >= 11; }

    void allow(seconds time) {
        deadline_.expires_after(time);
        deadline_.async_wait([weak = weak_from_this()](Failure cancelled) {
            const auto self = weak.lock();
            if (cancelled || !self || self->deadline_.expiry() > Clock::now()) return;
            Failure ignored;
            if (self->stage_ != Stage::reading) return self->close();
            self->socket_.shutdown(Tcp::socket::shutdown_receive, ignored);  // the read ends, and the refusal follows
        });
    }

    void stop_clock() { deadline_.expires_at(Clock::time_point::max()); }

    std::function<void(Failure, std::size_t)> when_written(Job then) {
        is_writing_ = true;
        allow(site_->options.timeout);
        return [self = shared_from_this(), then = std::move(then)](Failure failure, std::size_t /*count*/) {
            self->is_writing_ = false;
            self->stop_clock();
            failure ? self->close() : then();
        };
    }

    std::function<void(Failure, std::size_t)> when_read(void (Connection::*then)()) {
        return [self = shared_from_this(), then](Failure failure, std::size_t /*count*/) {
            const bool is_late = self->deadline_.expiry() <= Clock::now();
            if (self->request_.method.empty()) self->take_head();
            failure || is_late ? self->refuse_unread(failure, is_late) : (*self.*then)();
        };
    }

    // The head is read by itself because Beast 1.74 would otherwise overlook a length that is past the limit.
    void read_head() {
        stage_ = Stage::reading;
        began_ = Clock::now();
        request_ = {peer_};
        allow(site_->options.timeout);
        parser_ = std::make_unique<http::request_parser<http::string_body>>();
        parser_->header_limit(longest_head);
        parser_->body_limit(longest_body);
        http::async_read_header(socket_, input_, *parser_, when_read(&Connection::invite_body));
    }

    void take_head() {
        const auto& head = parser_->get();
        if (head.target().empty()) return;
        request_ = {client_of(head),
                    std::string(head.method_string()),
                    std::string(head.target()),
                    std::string(head[http::field::accept]),
                    std::string(head[http::field::accept_encoding]),
                    std::string(head["Last-Event-ID"])};
        request_.is_local = is_loopback(request_.client) && head.count(http::field::origin) == 0 &&
                            head.count(http::field::forwarded) == 0 && head.count("X-Forwarded-For") == 0;
        version_ = head.version();
        is_last_ = !head.keep_alive();
    }

    /// A proxy adds to the end of what the client sent, so only the end is believed.
    Client client_of(const http::fields& fields) const {
        if (site_->options.address_header.empty()) return peer_;
        std::string last;
        for (auto [field, end] = fields.equal_range(site_->options.address_header); field != end; ++field)
            last = std::string(field->value());
        Failure no_address;
        const auto address = asio::ip::make_address(std::string(trim(last.substr(last.rfind(',') + 1))), no_address);
        return no_address ? peer_ : client_at(address);
    }

    void invite_body() {
        if (parser_->is_done()) return hand_over();
        static constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
        if (!is_chunked() || !boost::beast::iequals(parser_->get()[http::field::expect], "100-continue"))
            return read_body();
        Failure failure;
        socket_.write_some(asio::buffer(go_on), failure);  // it does not block
        failure ? close() : read_body();
    }

    void read_body() { http::async_read(socket_, input_, *parser_, when_read(&Connection::hand_over)); }

    void hand_over() {
        stage_ = Stage::answering;
        stop_clock();
        request_.body = std::move(parser_->get().body());
        parser_.reset();
        site_->loop.in_turn(request_.client, [self = shared_from_this()] { self->site_->handlers.on_request(self); });
    }

    void refuse_unread(Failure failure, bool is_late) {
        if (is_late)
            return refuse(with_status(
                408, refusal(Problem::bad_request,
                             "the request took more than " + count_of(site_->options.timeout.count(), "second"))));
        if (failure == http::error::body_limit)
            return refuse(refusal(Problem::too_large, fmt::format("a body may have {} bytes", longest_body)));
        if (failure == http::error::header_limit || failure == http::error::buffer_overflow)
            return refuse(with_status(
                431, refusal(Problem::too_large, fmt::format("a request's head may have {} bytes", longest_head))));
        if (failure.category() != make_error_code(http::error::bad_method).category()) return close();
        refuse(refusal(Problem::bad_request, "this is not HTTP: " + failure.message()));
    }

    void prepare(Response response) {
        stage_ = Stage::answering;
        site_->handlers.on_answer(request_, response.status, Clock::now() - began_);
        is_last_ = is_last_ || site_->is_closing;
        output_.version(version_);
        output_.result(response.status);
        output_.keep_alive(!is_last_);
        if (!response.type.empty()) output_.set(http::field::content_type, std::string(response.type));
        output_.set(http::field::cache_control, "no-store");
        output_.set("X-Content-Type-Options", "nosniff");
        output_.set(http::field::access_control_allow_origin, "*");
        if (response.status > 200) output_.set(http::field::access_control_expose_headers, "Location, Retry-After");
        for (const auto& [header, value] : response.headers) output_.set(header, value);
        output_.body() = std::move(response.body);
    }

    /// To close with input unread would reset the connection, and the client might never see the answer.
    void close_gently() {
        stage_ = Stage::over;
        Failure ignored;
        socket_.shutdown(Tcp::socket::shutdown_send, ignored);
        allow(longest_farewell);
        discard_input();
    }

    void discard_input() {
        input_.clear();
        socket_.async_read_some(input_.prepare(longest_head),
                                [self = shared_from_this()](Failure failure, std::size_t /*count*/) {
                                    failure ? self->close() : self->discard_input();
                                });
    }

    void close() {
        stage_ = Stage::over;
        Failure ignored;
        socket_.close(ignored);
        if (when_gone_) site_->loop.post(std::exchange(when_gone_, nullptr));
        leave_site();
    }

    void leave_site() {
        place_.reset();
        if (site_->open.erase(this) > 0 && site_->open.empty() && site_->when_none_is_open) site_->when_none_is_open();
    }

    std::shared_ptr<Site> site_;
    Tcp::socket socket_;
    Client peer_;
    Places::Place place_;
    asio::steady_timer deadline_{socket_.get_executor()};
    boost::beast::flat_buffer input_{2 * longest_head};
    std::unique_ptr<http::request_parser<http::string_body>> parser_;
    Request request_{peer_};
    Clock::time_point began_ = Clock::now();
    http::response<http::string_body> output_;
    Job when_gone_;
    unsigned version_ = 11;
    Stage stage_ = Stage::idle;
    bool is_last_ = false;
    bool is_writing_ = false;
};

}  // namespace

Client client_at(const asio::ip::address& address) {
    if (address.is_v4()) return address.to_string();
    const asio::ip::address_v6 six = address.to_v6();
    if (six.is_v4_mapped()) return asio::ip::make_address_v4(asio::ip::v4_mapped, six).to_string();
    auto network = six.to_bytes();
    std::fill(network.begin() + 8, network.end(), 0);
    return asio::ip::address_v6(network).to_string() + "/64";
}

void serve(std::shared_ptr<Site> site, Tcp::socket socket, Client peer, Places::Place place) {
    std::make_shared<Connection>(std::move(site), std::move(socket), std::move(peer), std::move(place))
        ->await_request();
}

void turn_away(std::shared_ptr<Site> site, Tcp::socket socket, Client peer, Places::Place place) {
    std::make_shared<Connection>(std::move(site), std::move(socket), std::move(peer), std::move(place))
        ->refuse(busy("there are too many connections, in all or from your address"));
}

}  // namespace blackjack::server
