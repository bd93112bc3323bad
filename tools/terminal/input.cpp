#include "tools/terminal/input.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <functional>

#include <poll.h>
#include <unistd.h>

#include "engine/text/text.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

constexpr std::size_t longest_input_line = 1 << 16;
constexpr int poll_milliseconds = 200;

volatile std::sig_atomic_t interrupt_flag = 0;  // NOLINT(*-non-const-global-variables): a handler can reach no other

bool input_is_ready(int milliseconds) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    return poll(&input, 1, milliseconds) > 0;
}

class Bytes {
public:
    bool has_more(int milliseconds) const { return next_ < size_ || input_is_ready(milliseconds); }

    std::optional<char> next(const std::function<void()>& while_waiting = [] {}) {
        while (next_ == size_ && !interrupted()) {
            // Waits in short spells, so that a signal which came just before the wait is still seen.
            if (!input_is_ready(poll_milliseconds)) {
                while_waiting();
                continue;
            }
            const ssize_t count = read(STDIN_FILENO, buffer_.data(), buffer_.size());
            if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
            if (count <= 0) return std::nullopt;
            next_ = 0;
            size_ = static_cast<std::size_t>(count);
        }
        if (interrupted()) return std::nullopt;
        return buffer_[next_++];
    }

private:
    std::array<char, 4096> buffer_{};
    std::size_t next_ = 0;
    std::size_t size_ = 0;
};

Bytes& input() {
    static Bytes bytes;
    return bytes;
}

Key read_escape_sequence() {
    std::string sequence;
    while (input().has_more(50)) {
        const auto byte = input().next();
        if (!byte) break;
        sequence += *byte;
        if (sequence.size() > 1 && *byte >= '@') break;
    }
    const std::string code = sequence.empty() ? "" : sequence.substr(1);
    if (code == "A") return {Key::Type::up};
    if (code == "B") return {Key::Type::down};
    if (code == "C") return {Key::Type::right};
    if (code == "D") return {Key::Type::left};
    if (code == "H" || code == "1~") return {Key::Type::home};
    if (code == "F" || code == "4~") return {Key::Type::end};
    return {};
}

}  // namespace

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        static_cast<void>(std::signal(signal, [](int) { interrupt_flag = 1; }));
}

bool interrupted() { return interrupt_flag != 0; }

bool input_is_terminal() { return isatty(STDIN_FILENO) == 1; }

std::optional<std::string> read_line() {
    flush_output();
    std::string line;
    auto byte = input().next();
    if (!byte) return std::nullopt;
    for (; byte && *byte != '\n'; byte = input().next()) {
        if (line.size() < longest_input_line) line += *byte;
    }
    if (interrupted()) return std::nullopt;
    return std::string(trim(replace_all(line, "\xEF\xBB\xBF", "")));
}

Keyboard::Keyboard() {
    tcgetattr(STDIN_FILENO, &original_);
    single_keys_ = original_;
    single_keys_.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    single_keys_.c_cc[VMIN] = 1;
    single_keys_.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys_);
}

Keyboard::~Keyboard() { tcsetattr(STDIN_FILENO, TCSANOW, &original_); }

std::optional<Key> Keyboard::read_key() {
    flush_output();
    // The shell resets the terminal when the program is suspended.
    const auto byte = input().next([&] { tcsetattr(STDIN_FILENO, TCSANOW, &single_keys_); });
    constexpr char control_d = 4;
    if (!byte || *byte == 'q' || *byte == 'Q' || *byte == control_d) return std::nullopt;
    if (*byte == '\x1b') return read_escape_sequence();
    if (*byte == '\n' || *byte == '\r') return Key{Key::Type::enter};
    if (*byte == '\b' || *byte == '\x7f') return Key{Key::Type::backspace};
    return Key{Key::Type::character, lower_case(std::string(1, *byte))[0]};
}

}  // namespace blackjack
