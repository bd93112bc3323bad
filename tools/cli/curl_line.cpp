#include "cli/curl_line.hpp"

#include <blackjack/json.hpp>
#include <curl/curl.h>
#include <fmt/format.h>

namespace blackjack {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr std::size_t longest_answer = 1 << 20;
constexpr std::size_t longest_log = 1 << 27;  // twice that of a game with every move that it may have
constexpr seconds longest_silence(10);

/// Without a default port or a closing slash, and with the host in lower case.
std::string in_one_spelling(const std::string& given) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
    const bool is_url = curl_url_set(url.get(), CURLUPART_URL, given.c_str(), CURLU_GUESS_SCHEME) == CURLUE_OK;
    const auto part = [&](CURLUPart which) {
        char* text = nullptr;
        curl_url_get(url.get(), which, &text, CURLU_NO_DEFAULT_PORT);
        const std::unique_ptr<char, void (*)(void*)> held(text, curl_free);
        return std::string(text == nullptr ? "" : text);
    };
    if (!part(CURLUPART_USER).empty() || !part(CURLUPART_PASSWORD).empty())
        throw Error("a table takes no user or password: leave them out of the URL");
    if (!is_url || !is_among(part(CURLUPART_SCHEME), "http https") || !part(CURLUPART_QUERY).empty())
        throw Error(quote(given) + " is not a server's URL: give one such as http://127.0.0.1:8021");
    const std::string port = part(CURLUPART_PORT);
    std::string path = part(CURLUPART_PATH);
    while (path.ends_with('/')) path.pop_back();
    return printable(fmt::format("{}://{}{}{}{}", part(CURLUPART_SCHEME), lower_case(part(CURLUPART_HOST)),
                                 port.empty() ? "" : ":", port, path));
}

/// Those that another try would not mend, once the server has been found.
bool is_lasting(CURLcode code) {
    return code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE || code == CURLE_WRITE_ERROR ||
           code == CURLE_UNSUPPORTED_PROTOCOL;
}

class CurlLine final : public HouseLine {
public:
    CurlLine(const std::string& url, seconds patience, Watch watch)
        : url_(in_one_spelling(url)), patience_(patience), watch_(std::move(watch)) {
        if (!curl_ || !headers_) throw Error("libcurl could not start");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_USERAGENT, "blackjack/" BLACKJACK_VERSION);
        set(CURLOPT_HTTPHEADER, headers_.get());
        set(CURLOPT_WRITEFUNCTION, &CurlLine::take_bytes);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_XFERINFOFUNCTION, &CurlLine::should_give_up);
        set(CURLOPT_XFERINFODATA, this);
        set(CURLOPT_NOPROGRESS, 0L);
        if (const char* const trusted = std::getenv("SSL_CERT_FILE")) set(CURLOPT_CAINFO, trusted);
    }

    const std::string& url() const override { return url_; }

    HouseAnswer get(const std::string& path) override {
        set(CURLOPT_HTTPGET, 1L);
        return ask(path, path.ends_with("/log") ? longest_log : longest_answer);
    }

    HouseAnswer post(const std::string& path, const std::string& json) override {
        set(CURLOPT_COPYPOSTFIELDS, json.c_str());
        return ask(path, longest_answer);
    }

private:
    struct Loss {
        std::string cause;
        seconds retry_after{};
    };

    template <typename Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(curl_.get(), option, value);
    }

    template <typename Value>
    Value info(CURLINFO which) const {
        Value value{};
        curl_easy_getinfo(curl_.get(), which, &value);
        return value;
    }

    static std::size_t take_bytes(char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
        CurlLine& line = *static_cast<CurlLine*>(self);
        line.last_heard_ = Clock::now();
        return line.answer_.body.append(bytes, count).size() <= line.room_ ? count : 0;
    }

    /// An interrupt leaves an answer a moment to come, so that a move is seldom left in the air.
    static int should_give_up(void* self, curl_off_t /*all*/, curl_off_t /*got*/, curl_off_t /*ours*/,
                              curl_off_t /*sent*/) {
        const CurlLine& line = *static_cast<CurlLine*>(self);
        const bool is_stopped = line.watch_.stop.stop_requested() && Clock::now() - line.asked_at_ > seconds(1);
        const milliseconds silence = std::min<milliseconds>(longest_silence, milliseconds(line.patience_) / 3);
        return is_stopped || Clock::now() - line.last_heard_ > silence ? 1 : 0;
    }

    HouseAnswer ask(const std::string& path, std::size_t room) {
        set(CURLOPT_URL, (url_ + path).c_str());
        room_ = room;
        asked_at_ = Clock::now();
        const Clock::time_point deadline = asked_at_ + patience_;
        bool has_told = false;
        for (milliseconds pause(50); const auto loss = try_once(deadline);
             pause = std::min(2 * pause, milliseconds(2000))) {
            const Clock::time_point next_try = Clock::now() + std::max<milliseconds>(pause, loss->retry_after);
            if (next_try >= deadline) throw Error(fmt::format("gave up on {}: {}", url_, loss->cause));
            const bool is_long = next_try - asked_at_ >= seconds(1) && !watch_.stop.stop_requested();
            if (is_long && watch_.on_wait && !std::exchange(has_told, true))
                watch_.on_wait(
                    fmt::format("{}; asking again for up to {}", loss->cause, count_of(patience_.count(), "second")));
            while (Clock::now() < next_try && !watch_.stop.stop_requested())
                std::this_thread::sleep_for(milliseconds(10));
            if (watch_.stop.stop_requested()) throw Stopped("stopped while waiting for " + url_);
        }
        return std::move(answer_);
    }

    std::optional<Loss> try_once(Clock::time_point deadline) {
        answer_ = {};
        last_heard_ = Clock::now();
        set(CURLOPT_TIMEOUT_MS,
            std::max<long>(1, std::chrono::duration_cast<milliseconds>(deadline - last_heard_).count()));
        const CURLcode code = curl_easy_perform(curl_.get());
        if (code != CURLE_OK) return loss_by(code);
        was_reached_ = true;
        answer_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
        if (answer_.status < 500 && answer_.status != 429 && answer_.status != 408) return std::nullopt;
        return Loss{"the house is busy: " + answer_.reason(),
                    seconds(std::clamp<curl_off_t>(info<curl_off_t>(CURLINFO_RETRY_AFTER), 0, patience_.count()))};
    }

    Loss loss_by(CURLcode code) const {
        if (code == CURLE_ABORTED_BY_CALLBACK || code == CURLE_OPERATION_TIMEDOUT) return {"the house does not answer"};
        const std::string cause = code == CURLE_WRITE_ERROR ? "its answer is too long" : curl_easy_strerror(code);
        const bool is_not_there = code == CURLE_COULDNT_CONNECT || code == CURLE_COULDNT_RESOLVE_HOST ||
                                  code == CURLE_COULDNT_RESOLVE_PROXY || code == CURLE_SSL_CONNECT_ERROR;
        if (is_lasting(code) || (is_not_there && !was_reached_))
            throw Error(fmt::format("cannot play at {}: {}", url_, cause));
        return {fmt::format("the house's answer was lost ({})", cause)};
    }

    std::string url_;
    seconds patience_;
    Watch watch_;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{
        curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all};
    std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
    bool was_reached_ = false;  ///< Until then, a URL that leads nowhere is more likely mistyped than down.
    HouseAnswer answer_;
    std::size_t room_ = 0;
    Clock::time_point asked_at_;
    Clock::time_point last_heard_;
};

}  // namespace

std::shared_ptr<HouseLine> line_to(const std::string& url, seconds patience, Watch watch) {
    return std::make_shared<CurlLine>(url, patience, std::move(watch));
}

}  // namespace blackjack
