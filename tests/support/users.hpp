// Two real users at one folder: an operator who owns the database, and an auditor who may only read it.
#pragma once

#include "tests/support/process.hpp"

namespace blackjack::test {

/// Only root can be two users. For anybody else it throws, in words by which ctest lists the test as skipped.
class SharedFolder {
public:
    /// Makes `shared/` with this mode, and in it `games.db` with one game.
    explicit SharedFolder(const std::string& mode);

    /// A shell command that runs the program as that user.
    static std::string as_operator(const std::string& arguments);
    static std::string as_auditor(const std::string& arguments);

    /// What `ls` finds in `shared/`.
    std::string listing() const { return sandbox.output("ls -A shared"); }

    Sandbox sandbox;
};

}  // namespace blackjack::test
