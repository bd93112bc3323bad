// Lists of any length. They scroll by whole rows: by pixels they would lose their accuracy near a million.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "inspector/draw/widgets.hpp"

namespace blackjack::inspector {

/// `top` is the first row in sight, from 0 to `highest_top`. Gives it as the mouse leaves it.
std::int64_t scrollbar(Box track, std::string_view id, std::int64_t top, std::int64_t highest_top, float share_shown);

/// The rows that the wheel asks for over this box, downwards.
std::int64_t wheel_rows(Box box);

class ListView {
public:
    struct Rows {
        std::size_t count;
        float height;
        std::optional<std::size_t> selected;
        std::function<void(Box, std::size_t)> draw;
    };

    /// Scrolls to the selection when that moves. Gives the row that was clicked.
    std::optional<std::size_t> draw(Box box, std::string_view id, const Rows& rows);
    std::int64_t rows_in_sight() const { return rows_in_sight_; }

    /// The room that is kept at the right.
    static float scrollbar_width() { return px(12); }

private:
    void follow(std::int64_t selected);

    std::int64_t top_ = 0;
    std::int64_t rows_in_sight_ = 1;
    std::optional<std::size_t> followed_;
};

}  // namespace blackjack::inspector
