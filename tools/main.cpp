#include <csignal>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"
#include "tools/command_line.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

Status run(int count, const char* const* arguments) {
    try {
        const Status status = run_command_line(count, arguments);
        flush_output();
        return status;
    } catch (const OutputClosed&) {
        return Status::fine;
    } catch (const Damage& damage) {
        warn(damage.what());
        return Status::fault;
    } catch (const Error& error) {
        warn(error.what());
    } catch (const std::exception& failure) {
        warn(printable(failure.what()));
    }
    return Status::unusable;
}

}  // namespace
}  // namespace blackjack

int main(int count, char** arguments) {
    // As failed writes, a closed pipe and a file-size limit still let the database close in good order.
    for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
    return static_cast<int>(blackjack::run(count, arguments));
}
