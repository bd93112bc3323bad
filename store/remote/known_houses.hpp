// The key that each URL has had, in the user's state folder. Failures are thrown as Error.
#pragma once

#include <blackjack/event.hpp>

namespace blackjack {

std::optional<PublicKey> known_house(const std::string& url);
void remember_house(const std::string& url, const PublicKey& house);

}  // namespace blackjack
