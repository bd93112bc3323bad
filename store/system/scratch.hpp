// Text on its way somewhere. It may hold a seed, so nothing of it may outlive the program.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "store/system/files.hpp"

namespace blackjack {

/// Text that waits for later. Once it is long it waits in a file with no name, which cannot outlive the program.
class Spool {
public:
    /// All throw Error if that file fails.
    void write(std::string_view text);
    void pour_into(const std::function<void(std::string_view)>& sink) const;
    /// Adds up to `most` bytes from `offset` on, and says how many: none only at the end.
    std::size_t append_to(std::string& text, std::size_t offset, std::size_t most) const;

private:
    std::string recent_;
    std::size_t earlier_size_ = 0;
    File earlier_{nullptr, nullptr};
};

}  // namespace blackjack
