// Real processes in a scratch folder, with the built programs on the PATH and the clock fixed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace blackjack::test {

inline const std::filesystem::path project_root = BLACKJACK_SOURCE_DIR;

std::string read_file(const std::filesystem::path& file);
std::vector<std::string> lines_of(const std::string& text);

/// Polls until the condition holds, and says whether it did within half a minute.
bool eventually(const std::function<bool()>& condition);

struct Exit {
    int status = 0;  ///< 128 plus the signal, if it was killed.
    double cpu_seconds = 0;
    double peak_megabytes = 0;
};

enum class Wiring : std::uint8_t { pipes, terminal };

/// A shell command. It is killed if it outlives this object.
class Process {
public:
    Process(const std::string& command, const std::filesystem::path& folder, Wiring wiring = Wiring::pipes);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }
    void send(const std::string& input) const;
    /// The output up to and with `ending`. Throws if the output ends, or stays silent for minutes, before that.
    std::string read_until(const std::string& ending);
    std::string read_to_end();
    void signal(int number) const;
    void close_input();
    Exit wait();

private:
    bool read_more();

    pid_t id_ = -1;
    int input_ = -1;
    int output_ = -1;
    std::string unread_;
};

/// Runs `work` in a copy of this process, for work that may kill it. Gives the status as `Exit` has it.
int in_child_process(const std::function<void()>& work);

struct Result {
    int status = 0;
    std::string out;
    std::string err;
};

/// What `XDG_STATE_HOME` names, once there has been a sandbox.
const std::filesystem::path& state_folder();

class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    const std::filesystem::path& path() const { return folder_; }
    std::filesystem::path operator/(const std::string& file) const { return path() / file; }

    Result run(const std::string& command) const;
    /// The output of a command that must succeed: it throws otherwise.
    std::string output(const std::string& command) const;
    std::string read(const std::string& file) const { return read_file(path() / file); }
    void write(const std::string& file, const std::string& content) const;

private:
    std::filesystem::path folder_;
};

/// A command for a Python that has this module. The system's packages may not be seen by the first on the PATH.
std::string python_with(const std::string& module);

/// Whether the checker of the web pages finds no fault in a log.
bool pages_pass(const std::filesystem::path& log);

/// As an XML parser reads it: "5 tests: 2 failure, 1 skipped". Throws if its totals are not those of its tests.
std::string junit_summary(const Sandbox& sandbox, const std::string& file);

/// The subcommands that `blackjack --help` lists.
std::vector<std::string> all_commands();

}  // namespace blackjack::test
