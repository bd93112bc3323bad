// `review --json`. docs/json.md lists the keys.
#pragma once

#include <span>
#include <string>

#include <blackjack/review.hpp>

namespace blackjack {

std::string review_json(GameId game, const Review& review, std::span<const Grade> listed, const Yardstick& yardstick);
void print_file_review_json(bool ok, const FileReview& review, const Yardstick& yardstick);

}  // namespace blackjack
