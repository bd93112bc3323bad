#include "tests/support/users.hpp"

#include <stdexcept>

#include <fmt/format.h>
#include <unistd.h>

namespace blackjack::test {
namespace {

constexpr int operator_id = 60001;
constexpr int auditor_id = 60002;

std::string as_user(int id, const std::string& arguments) {
    // Both are in the operator's group, which may read a database and not write it.
    return fmt::format("setpriv --reuid={0} --regid={0} --groups={1} ./program {2} --db shared/games.db", id,
                       operator_id, arguments);
}

}  // namespace

SharedFolder::SharedFolder(const std::string& mode) {
    if (getuid() != 0) throw std::runtime_error("skipped: only root can be two users");
    // The build may lie where other users cannot reach it.
    sandbox.output(fmt::format(R"sh(cp "$(command -v blackjack)" program; mkdir shared; chmod 755 . program
        chown {} shared; chmod {} shared; umask 022; {})sh",
                               operator_id, mode, as_operator("play --strategy dealer --rounds 3")));
}

std::string SharedFolder::as_operator(const std::string& arguments) { return as_user(operator_id, arguments); }

std::string SharedFolder::as_auditor(const std::string& arguments) { return as_user(auditor_id, arguments); }

}  // namespace blackjack::test
