// The way to a table server, over HTTP or HTTPS.
#pragma once

#include <blackjack/remote_game.hpp>

namespace blackjack {

inline constexpr std::chrono::seconds default_patience(60);

/// A request whose answer is lost is sent again for as long as `patience`. Throws Error if the text is no such URL.
std::shared_ptr<HouseLine> line_to(const std::string& url, std::chrono::seconds patience, Watch watch);

}  // namespace blackjack
