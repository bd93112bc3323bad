// Signals, for the commands that have a database or a terminal to put in order. The others simply end.
#pragma once

#include "store/system/interrupts.hpp"

namespace blackjack {

/// From now on Ctrl-C, SIGTERM and SIGHUP only make `interrupted()` true. If nobody is reading the output a second
/// after one, the rest of it is thrown away, so that a stalled pipe cannot keep the program from ending.
void end_in_order_on_interrupts();

bool output_was_thrown_away();

}  // namespace blackjack
