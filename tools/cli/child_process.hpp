// The program under test: a child process that answers a line with a line.
#pragma once

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace blackjack {

/// Its standard error is ours. It does not outlive this object, and nor does any process that it starts.
class ChildProcess {
public:
    /// Throws Error if the command will not start.
    explicit ChildProcess(const std::vector<std::string>& command);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Its next line that is not empty. Throws Error if it exits, or is silent for ten seconds.
    std::string ask(const std::string& line);

private:
    void write_some(std::string_view& unsent) const;
    void read_some();
    /// Whether it has, within a second. It is left unreaped, so that its number stays its own.
    bool has_exited(siginfo_t& how) const;
    [[noreturn]] void fail_for_its_end() const;

    std::string name_;
    pid_t id_ = -1;
    int its_input_ = -1;
    int its_output_ = -1;
    std::string unread_;
};

}  // namespace blackjack
