// What `verify` offers beyond its public header.
#pragma once

#include <filesystem>

#include "blackjack/verify.hpp"
#include "store/rounds/secrets.hpp"

namespace blackjack {

/// Audits a log, which holds one game. Throws Error if the file is no log.
Report verify_log(const std::filesystem::path& log, std::optional<Receipt> receipt = std::nullopt);

/// The report with what its faults would give away of an open round taken out.
Report without_secrets(Report report, Sight sight);

Fault receipt_fault(const Receipt& receipt);

}  // namespace blackjack
