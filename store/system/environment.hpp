// The two inputs that a pure engine cannot make for itself.
#pragma once

#include <span>
#include <string>

#include "blackjack/event.hpp"

namespace blackjack {

/// The time, or `SOURCE_DATE_EPOCH` if that is set. Throws Error if it is set to no usable time.
Timestamp now();

/// 128 bits from the operating system, as hex.
std::string random_seed();

/// Throws Error if one was put among a program's arguments, from where it would reach messages or the record.
void refuse_private_keys(std::span<const char* const> arguments);

}  // namespace blackjack
