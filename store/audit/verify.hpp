// What `verify` offers beyond its public header.
#pragma once

#include <filesystem>

#include "blackjack/verify.hpp"

namespace blackjack {

/// Audits a log, which holds one game. Throws Error if the file is no log.
Report verify_log(const std::filesystem::path& log, std::optional<Receipt> receipt = std::nullopt);

Fault receipt_fault(const Receipt& receipt);

}  // namespace blackjack
