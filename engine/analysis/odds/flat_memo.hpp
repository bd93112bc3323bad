// Values by keys of one word, in one flat table. With millions of them a map's nodes would take most of the time.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace blackjack {

class FlatMemo {
public:
    /// `work_out()` is called only if the value is not known, and may ask for other values. No key may be 0.
    template <typename WorkOut>
    double value(std::uint64_t key, WorkOut work_out) {
        if (slots_.empty()) grow();
        if (const Slot& slot = slot_for(key); slot.key == key) return slot.value;
        const double found = work_out();
        if (4 * ++size_ > 3 * slots_.size()) grow();
        slot_for(key) = {key, found};
        return found;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        double value = 0;
    };

    /// Its own, or else the empty one where it belongs.
    Slot& slot_for(std::uint64_t key) {
        constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;  // Fibonacci hashing
        std::size_t place = (key * golden) >> (64U - bits_);
        while (slots_[place].key != key && slots_[place].key != 0) place = (place + 1) & (slots_.size() - 1);
        return slots_[place];
    }

    void grow() {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::size_t{1} << ++bits_));
        for (const Slot& slot : old) {
            if (slot.key != 0) slot_for(slot.key) = slot;
        }
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
    unsigned bits_ = 2;
};

}  // namespace blackjack
