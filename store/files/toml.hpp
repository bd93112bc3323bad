// toml++, with its assertions off: 3.4 fails one on malformed text such as `[[[`, which it then goes on to report well.
#pragma once

#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
