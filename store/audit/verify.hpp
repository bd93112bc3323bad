// What `verify` offers beyond its public header.
#pragma once

#include <filesystem>
#include <span>

#include "blackjack/verify.hpp"
#include "store/rounds/secrets.hpp"

namespace blackjack {

/// Audits a log, which holds one game. Throws Error if the file is no log.
Report verify_log(const std::filesystem::path& log, const VerifyOptions& options = {});

/// The report with what its faults would give away of an open round taken out.
Report without_secrets(Report report, Sight sight);

/// What is wrong with a receipt that a game of this house holds. A seeded game has no house.
std::optional<Fault> fault_of_held_receipt(const Receipt& receipt, const std::optional<PublicKey>& house);
/// The faults of one that no game holds. `houses` are those that may have signed it.
std::vector<Fault> faults_of_stray_receipt(const Receipt& receipt, std::span<const PublicKey> houses);

}  // namespace blackjack
