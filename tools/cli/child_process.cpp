#include "cli/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/output.hpp"

namespace blackjack {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto patience = 10s;

/// In a process group of its own, and with the signals that we ignore back to their defaults. Gives an `errno`.
int spawn(pid_t& id, std::vector<std::string> command, int input, int output) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t wiring;
    posix_spawn_file_actions_init(&wiring);
    posix_spawn_file_actions_adddup2(&wiring, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&wiring, output, STDOUT_FILENO);
    sigset_t ignored;
    sigemptyset(&ignored);
    for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored, signal);
    posix_spawnattr_t setting;
    posix_spawnattr_init(&setting);
    posix_spawnattr_setsigdefault(&setting, &ignored);
    posix_spawnattr_setflags(&setting, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const int failure = posix_spawnp(&id, arguments.front(), &wiring, &setting, arguments.data(), environ);
    posix_spawnattr_destroy(&setting);
    posix_spawn_file_actions_destroy(&wiring);
    return failure;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command) : name_(quote(command.front())) {
    std::array<int, 2> input{};
    std::array<int, 2> output{};
    if (pipe2(input.data(), O_CLOEXEC) != 0 || pipe2(output.data(), O_CLOEXEC) != 0)
        throw Error("cannot make a pipe: " + system_reason());
    const int failure = spawn(id_, command, input[0], output[1]);
    close(input[0]);
    close(output[1]);
    its_input_ = input[1];
    its_output_ = output[0];
    fcntl(its_input_, F_SETFL, O_NONBLOCK);
    if (failure == 0) return;
    close(its_input_);
    close(its_output_);
    errno = failure;
    throw Error(fmt::format("cannot start {}: {}", name_, system_reason()));
}

ChildProcess::~ChildProcess() {
    close(its_input_);
    siginfo_t how{};
    has_exited(how);  // it may have a report of its own to write
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    close(its_output_);
}

std::string ChildProcess::ask(const std::string& line) {
    const std::string question = line + "\n";
    std::string_view unsent = question;
    for (const auto deadline = Clock::now() + patience; Clock::now() < deadline;) {
        if (interrupted()) throw Stopped("stopped before all the cases were run");
        unread_.erase(0, unread_.find_first_not_of(" \t\r\n"));
        const std::size_t end = unread_.find('\n');
        if (unsent.empty() && end != std::string::npos) {
            std::string answer = unread_.substr(0, end);
            unread_.erase(0, end);
            return answer;
        }
        if (unread_.size() > longest_line) throw Error(name_ + " wrote more than 1 MiB in answer");

        std::array<pollfd, 2> ends{
            {{end == std::string::npos ? its_output_ : -1, POLLIN, 0}, {unsent.empty() ? -1 : its_input_, POLLOUT, 0}}};
        if (poll(ends.data(), ends.size(), 100) <= 0) continue;
        if (ends[1].revents != 0) write_some(unsent);
        if (ends[0].revents != 0) read_some();
    }
    throw Error(
        fmt::format("{} gave no answer for {} seconds: it must read each case, end its answer with a line feed, and "
                    "flush its output",
                    name_, patience.count()));
}

void ChildProcess::write_some(std::string_view& unsent) const {
    const ssize_t written = write(its_input_, unsent.data(), unsent.size());
    if (written < 0 && errno == EPIPE) fail_for_its_end();
    if (written > 0) unsent.remove_prefix(static_cast<std::size_t>(written));
}

void ChildProcess::read_some() {
    std::array<char, 4096> bytes{};
    const ssize_t count = read(its_output_, bytes.data(), bytes.size());
    if (count == 0) fail_for_its_end();
    if (count > 0) unread_.append(bytes.data(), static_cast<std::size_t>(count));
}

bool ChildProcess::has_exited(siginfo_t& how) const {
    for (const auto deadline = Clock::now() + 1s; Clock::now() < deadline; std::this_thread::sleep_for(2ms)) {
        if (waitid(P_PID, static_cast<id_t>(id_), &how, WEXITED | WNOHANG | WNOWAIT) == 0 && how.si_pid == id_)
            return true;
    }
    return false;
}

void ChildProcess::fail_for_its_end() const {
    siginfo_t how{};
    if (!has_exited(how)) throw Error(name_ + " closed its input or output without an answer");
    throw Error(fmt::format("{} {} {} without an answer: it must answer every line until its input ends", name_,
                            how.si_code == CLD_EXITED ? "exited with status" : "was killed by signal", how.si_status));
}

}  // namespace blackjack
