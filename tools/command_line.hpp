#pragma once

#include "tools/cli/commands.hpp"

namespace blackjack {

/// Parses the arguments and runs the subcommand, or shows help. Throws Error for a bad call.
Status run_command_line(int count, const char* const* arguments);

}  // namespace blackjack
