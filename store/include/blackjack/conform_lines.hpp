// The lines of `conform`, and its file of known differences. schemas/conform-*.schema.json describe them.
#pragma once

#include <filesystem>

#include <blackjack/conformance.hpp>
#include <blackjack/foreign_hands.hpp>

namespace blackjack {

enum class Expected : std::uint8_t { left_out, given };

std::string case_line(std::int64_t id, const TestCase& test, Expected expected);

struct JudgedAnswer {
    std::vector<Mismatch> mismatches{};  ///< None if it is right, or skips the case.
    std::optional<std::string> skip{};   ///< Why.
    bool is_rounded = false;             ///< Its net is not exact, but is what whole chips can give.
};

/// Throws Error if the line is no answer to this case at all.
JudgedAnswer judge_answer(std::string_view line, std::int64_t id, const TestCase& test, Payouts payouts);

/// Cases that a program is known to get wrong, each with its wrong answer, so that any other fault is new.
class KnownDifferences {
public:
    KnownDifferences() = default;
    /// Throws Error naming the line.
    explicit KnownDifferences(const std::filesystem::path& file);

    /// Give it every case that is played, failed or not. It says whether this is a known failure.
    bool take(const Failure& result);

    /// Those whose case has been run, with another result.
    std::int64_t gone() const;
    /// The file without those, and with the new failures under their causes. Its notes stay, and so do the cases that
    /// were not run.
    std::string updated(std::span<const FailureGroup> groups) const;

private:
    struct Line {
        std::string text;
        std::string wrong_answer{};
        bool was_run = false;
        bool was_met = false;

        bool is_gone() const { return was_run && !was_met; }
    };
    struct NewLine {
        Mismatch::Part part = Mismatch::Part::net;
        Traits traits;
    };

    std::vector<Line> lines_;
    std::multimap<std::string, std::size_t> lines_by_case_;
    std::map<std::string, NewLine> new_lines_;
};

}  // namespace blackjack
