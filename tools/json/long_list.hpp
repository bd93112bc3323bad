#pragma once

#include <string>
#include <string_view>

#include "store/system/scratch.hpp"

namespace blackjack {

/// The items of a list in a JSON report, however many there are. They wait here, so that a report is whole or not
/// there.
class LongList {
public:
    void add(std::string_view json);

    /// Prints a report that ends with an empty list, with these items in it.
    void print_in(std::string_view report);

private:
    Spool items_;
    bool is_empty_ = true;
};

}  // namespace blackjack
