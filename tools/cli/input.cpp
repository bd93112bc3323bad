#include "cli/input.hpp"

#include <cerrno>
#include <csignal>

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "cli/output.hpp"

namespace blackjack {
namespace {

constexpr std::size_t longest_input_line = 1 << 16;
constexpr int poll_milliseconds = 200;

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

struct Terminal {
    termios original;
    Screen screen;
    void (*on_suspend)(int);
    volatile std::sig_atomic_t was_continued;
};

Terminal terminal{};  // NOLINT(*-non-const-global-variables): a handler can reach no other

void switch_screen(std::string_view code) {
    if (terminal.screen != Screen::full) return;
    [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, code.data(), code.size());
}

void take_terminal() {
    termios single_keys = terminal.original;
    single_keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    single_keys.c_cc[VMIN] = 1;
    single_keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
    switch_screen("\x1b[?1049h");  // the alternate screen leaves the scrollback as it was
}

void give_terminal_back() {
    switch_screen("\x1b[?1049l");
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.original);
}

void suspend(int /*signal*/) {
    const int earlier_error = errno;
    give_terminal_back();
    static_cast<void>(std::signal(SIGTSTP, SIG_DFL));
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &stop, nullptr);
    static_cast<void>(std::raise(SIGTSTP));
    static_cast<void>(std::signal(SIGTSTP, suspend));
    terminal.was_continued = 1;  // even if no shell was there to stop for
    errno = earlier_error;
}

std::optional<char> byte_within(int milliseconds) {
    return input().has_more(milliseconds) ? input().next() : std::nullopt;
}

/// All of it is taken, so that no part can pass for a letter.
Key read_escape_sequence() {
    constexpr int after_the_key_itself = 50;
    constexpr int inside_a_sequence = 1000;  // a slow line may cut it in two
    auto byte = byte_within(after_the_key_itself);
    while (byte == '\x1b') byte = byte_within(after_the_key_itself);  // Alt puts another in front
    if (byte != '[' && byte != 'O') return {};

    std::string code;
    while ((byte = byte_within(inside_a_sequence))) {
        code += *byte;
        // The Linux console's F1 to F5 are [A to [E, and rxvt ends a key with $ if Shift is held.
        if ((*byte >= '@' && code != "[") || *byte == '$') break;
    }
    if (code == "A") return {Key::Type::up};
    if (code == "B") return {Key::Type::down};
    if (code == "C") return {Key::Type::right};
    if (code == "D") return {Key::Type::left};
    if (code == "H" || code == "1~") return {Key::Type::home};
    if (code == "F" || code == "4~") return {Key::Type::end};
    return {};
}

}  // namespace

bool input_is_terminal() { return isatty(STDIN_FILENO) == 1; }

std::optional<std::string> read_line() {
    flush_output();
    std::string line;
    auto byte = input().next();
    if (!byte) return std::nullopt;
    for (; byte && *byte != '\n'; byte = input().next()) {
        if (line.size() <= longest_input_line) line += *byte;
    }
    if (line.size() > longest_input_line) line += "...";  // so that its start cannot pass for an answer
    if (interrupted()) return std::nullopt;
    if (holds_private_key(line)) throw Error("the input is a private key, which is never an answer");
    return std::string(trim(replace_all(line, "\xEF\xBB\xBF", "")));
}

std::optional<std::string> read_and_echo_line() {
    auto line = read_line();
    say("{}", printable(line.value_or("")));
    return line;
}

Keyboard::Keyboard(Screen screen) {
    flush_output();
    tcgetattr(STDIN_FILENO, &terminal.original);
    terminal.screen = screen;
    take_terminal();
    terminal.on_suspend = std::signal(SIGTSTP, SIG_IGN);
    if (terminal.on_suspend != SIG_IGN) static_cast<void>(std::signal(SIGTSTP, suspend));
    static_cast<void>(std::signal(SIGCONT, [](int) { terminal.was_continued = 1; }));
}

Keyboard::~Keyboard() {
    static_cast<void>(std::signal(SIGTSTP, terminal.on_suspend));
    static_cast<void>(std::signal(SIGCONT, SIG_DFL));
    static_cast<void>(std::fflush(stdout));
    give_terminal_back();
}

std::optional<Key> Keyboard::read_key(const std::function<void()>& redraw) {
    const auto catch_up = [&] {
        if (terminal.was_continued != 0) {
            terminal.was_continued = 0;
            take_terminal();
            redraw();
        }
        flush_output();
    };
    catch_up();
    const auto byte = input().next(catch_up);

    constexpr char control_d = 4;
    if (!byte || *byte == control_d) return std::nullopt;
    if (*byte == '\x1b') return read_escape_sequence();
    if (*byte == '\n' || *byte == '\r') return Key{Key::Type::enter};
    if (*byte == '\b' || *byte == '\x7f') return Key{Key::Type::backspace};
    return Key{Key::Type::character, lower_case(std::string(1, *byte))[0]};
}

bool Keyboard::has_key(std::chrono::milliseconds patience) const {
    flush_output();
    return input().has_more(static_cast<int>(patience.count())) || interrupted() || terminal.was_continued != 0;
}

std::optional<std::string> Keyboard::read_whole_line() {
    give_terminal_back();
    auto line = read_line();
    take_terminal();
    return line;
}

}  // namespace blackjack
