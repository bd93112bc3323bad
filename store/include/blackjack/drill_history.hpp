// A learner's answers, kept from one drill to the next. schemas/drills.sql is the file's table.
#pragma once

#include <filesystem>

#include <blackjack/drill.hpp>

namespace blackjack {

/// Several programs may share one. Every failure is thrown as Error.
class DrillHistory {
public:
    /// By default it is in the user's state folder. It is made with the first answer.
    explicit DrillHistory(const std::optional<std::filesystem::path>& file = std::nullopt);

    /// In the order that they were made.
    std::vector<Attempt> attempts() const;
    /// It is on the disk when this returns.
    void add(const Attempt& attempt) const;

private:
    std::filesystem::path file_;
};

}  // namespace blackjack
