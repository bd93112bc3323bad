#include "tests/support/process.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace blackjack::test {
namespace {

constexpr int patience_milliseconds = 300'000;

std::array<int, 2> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
    return ends;
}

double seconds(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

}  // namespace

std::string read_file(const std::filesystem::path& file) {
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + file.string());
    std::ostringstream content;
    content << stream.rdbuf();
    return content.str();
}

std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

int in_child_process(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
        } catch (const std::exception&) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("no child process");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Process::Process(const std::string& command, const std::filesystem::path& folder, Wiring wiring) {
    const std::string script = fmt::format(
        "cd '{}' && unset NO_COLOR && export PATH='{}':\"$PATH\" ROOT='{}' XDG_CONFIG_HOME=\"$PWD/config\" "
        "SOURCE_DATE_EPOCH=1700000000 TERM=xterm || exit\n{}",
        folder.string(), BLACKJACK_PROGRAM_DIR, project_root.string(), command);
    const auto until_exec = make_pipe();
    if (wiring == Wiring::terminal) {
        id_ = forkpty(&output_, nullptr, nullptr, nullptr);
        if (id_ != 0) input_ = dup(output_);
    } else {
        const auto to_child = make_pipe();
        const auto from_child = make_pipe();
        id_ = fork();
        if (id_ == 0) {
            dup2(to_child[0], STDIN_FILENO);
            dup2(from_child[1], STDOUT_FILENO);
        }
        close(to_child[0]);
        close(from_child[1]);
        input_ = to_child[1];
        output_ = from_child[0];
    }
    if (id_ < 0) throw std::runtime_error("cannot start " + command);
    if (id_ > 0) {
        // Until then the child is a copy of the test runner, and a signal would run the runner's handlers.
        close(until_exec[1]);
        char nothing = 0;
        while (read(until_exec[0], &nothing, 1) < 0 && errno == EINTR) {
        }
        close(until_exec[0]);
        return;
    }
    // A signal that the runner ignores, as under nohup, would be ignored by the program under test too.
    for (const int number : {SIGPIPE, SIGHUP, SIGINT, SIGTERM}) static_cast<void>(std::signal(number, SIG_DFL));
    execlp("bash", "bash", "-o", "pipefail", "-c", script.c_str(), nullptr);
    _exit(127);
}

Process::~Process() {
    if (id_ > 0) {
        signal(SIGKILL);
        wait();
    }
    close_input();
    close(output_);
}

void Process::send(const std::string& input) const {
    if (write(input_, input.data(), input.size()) != std::ssize(input))
        throw std::runtime_error("the process takes no input");
}

bool Process::read_more() {
    pollfd ready{.fd = output_, .events = POLLIN, .revents = 0};
    if (poll(&ready, 1, patience_milliseconds) <= 0)
        throw std::runtime_error("the process fell silent after: " + unread_);
    std::array<char, 4096> buffer{};
    const ssize_t count = read(output_, buffer.data(), buffer.size());
    if (count > 0) unread_.append(buffer.data(), static_cast<std::size_t>(count));
    return count > 0;
}

std::string Process::read_until(const std::string& ending) {
    while (unread_.find(ending) == std::string::npos) {
        if (!read_more()) throw std::runtime_error(fmt::format("the output ended before '{}': {}", ending, unread_));
    }
    std::string output = unread_.substr(0, unread_.find(ending) + ending.size());
    unread_.erase(0, output.size());
    return output;
}

std::string Process::read_to_end() {
    while (read_more()) {
    }
    return std::exchange(unread_, "");
}

void Process::signal(int number) const {
    if (id_ > 0) kill(id_, number);
}

void Process::close_input() {
    if (input_ >= 0) close(std::exchange(input_, -1));
}

Exit Process::wait() {
    int status = 0;
    rusage usage{};
    if (id_ > 0) wait4(std::exchange(id_, -1), &status, 0, &usage);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024};
}

namespace {

std::filesystem::path new_folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "blackjack-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    return pattern;
}

/// One for this process and all that it starts, so that no note of a fair game reaches the user's own.
struct StateFolder {
    StateFolder() { setenv("XDG_STATE_HOME", path.c_str(), 1); }
    StateFolder(const StateFolder&) = delete;
    StateFolder& operator=(const StateFolder&) = delete;
    ~StateFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path path = new_folder();
};

}  // namespace

const std::filesystem::path& state_folder() {
    static const StateFolder folder;
    return folder.path;
}

Sandbox::Sandbox() : folder_(new_folder()) { state_folder(); }

Sandbox::~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

Result Sandbox::run(const std::string& command) const {
    const Sandbox elsewhere;
    const std::filesystem::path errors = elsewhere.path() / "errors";
    Process process(fmt::format("exec 2>'{}'\n{}", errors.string(), command), path());
    process.close_input();
    std::string out = process.read_to_end();
    const int status = process.wait().status;
    return {status, std::move(out), read_file(errors)};
}

std::string Sandbox::output(const std::string& command) const {
    Result result = run("set -e\n" + command);
    if (result.status != 0)
        throw std::runtime_error(
            fmt::format("`{}` gave status {}: {}{}", command, result.status, result.out, result.err));
    return std::move(result.out);
}

void Sandbox::write(const std::string& file, const std::string& content) const {
    std::ofstream(path() / file, std::ios::binary) << content;
}

std::string python_with(const std::string& module) {
    return Sandbox().run("python3 -c 'import " + module + "'").status == 0 ? "python3" : "/usr/bin/python3";
}

bool pages_pass(const std::filesystem::path& log) {
    return Sandbox().output(fmt::format(R"(node "$ROOT/tests/web/check.mjs" '{}')", log.string())) == "sound\n";
}

std::string junit_summary(const Sandbox& sandbox, const std::string& file) {
    return sandbox.output(R"(python3 "$ROOT/tests/scripts/junit_summary.py" )" + file);
}

std::vector<std::string> all_commands() {
    return lines_of(Sandbox().output(R"(blackjack --help | sed -nE '/^Examples/q; s/^  ([a-z]+)  +[A-Z].*/\1/p')"));
}

}  // namespace blackjack::test
