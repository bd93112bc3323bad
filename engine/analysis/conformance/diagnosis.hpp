// Sorts failed cases by what they have in common, and the cases that pass do not.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include <blackjack/conformance.hpp>

namespace blackjack {

/// A part of an answer, both ways, in words.
struct Mismatch {
    std::string part;
    std::string ours;
    std::string theirs;
};

struct Failure {
    std::int64_t id = 0;
    TestCase test;
    std::vector<Mismatch> mismatches;
};

struct FailureGroup {
    std::string cause;  ///< "the player has a natural, and the stake is odd"
    std::int64_t failed = 0;
    std::int64_t alike = 0;  ///< The cases of that kind which no earlier group explains, failed or not.
    Failure smallest;
};

/// Its memory does not grow with the number of cases, only with their kinds.
class Diagnosis {
public:
    /// With no mismatches, it has passed.
    void add(Failure result);

    std::int64_t cases() const { return cases_; }
    std::int64_t failed() const { return failed_; }
    /// The best explanation first.
    std::vector<FailureGroup> groups() const;

    /// A bit for each thing that can happen in a round.
    using Traits = std::uint64_t;
    struct Kind {
        std::int64_t cases = 0;
        std::int64_t failed = 0;
        std::shared_ptr<const Failure> smallest;
    };

private:
    std::map<Traits, Kind> kinds_;
    std::int64_t cases_ = 0;
    std::int64_t failed_ = 0;
};

}  // namespace blackjack
