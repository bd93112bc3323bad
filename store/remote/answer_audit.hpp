// Checks a house's answers as they come, with the checks that `verify` makes.
#pragma once

#include <variant>

#include "store/games/auditor.hpp"

namespace blackjack {

/// The records in an answer, which may be unreadable. They are numbered as lines that follow so many others.
std::vector<Record> records_in(std::string_view lines, Seq lines_before);

/// A game as far as it has been found sound.
class AnswerAudit {
public:
    /// The records that come next, with their tallies; or what is false in them, and then nothing has changed. They
    /// must end where a move does.
    std::variant<std::vector<Record>, Fault> take(std::unique_ptr<RecordSource> source);
    std::variant<std::vector<Record>, Fault> take(std::vector<Record> records);

    const State& state() const { return auditor_.state(); }
    const Checkpoint& last() const { return last_; }

private:
    Auditor auditor_{GameId{}, Sealing::required};
    Checkpoint last_;
};

/// With the two cards or the two payouts, where it is about those.
std::string falsehood_text(const Fault& fault);

}  // namespace blackjack
