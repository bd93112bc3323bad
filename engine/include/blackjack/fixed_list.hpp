// A list held in place, so that copying a table of one box allocates nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace blackjack {

/// Holds up to `Capacity` items and ignores any more, which only a damaged record can offer.
template <typename Item, std::uint8_t Capacity>
class FixedList {
public:
    constexpr void push_back(const Item& item) {
        if (size_ < Capacity) items_[size_++] = item;
    }
    constexpr void insert(std::size_t index, const Item& item) {
        if (size_ == Capacity) return;
        for (std::size_t place = size_++; place > index; --place) items_[place] = items_[place - 1];
        items_[index] = item;
    }

    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr Item& operator[](std::size_t index) { return items_[index]; }
    constexpr const Item& operator[](std::size_t index) const { return items_[index]; }
    constexpr const Item* begin() const { return items_.data(); }
    constexpr const Item* end() const { return items_.data() + size_; }

    constexpr bool operator==(const FixedList& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    std::array<Item, Capacity> items_{};
    std::uint8_t size_ = 0;
};

}  // namespace blackjack
