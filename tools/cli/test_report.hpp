// How `regress`, `conform` and `check` show their failures: by cause, for a person and for CI.
#pragma once

#include "cli/output.hpp"

namespace blackjack {

struct ShownCause {
    std::string cause;
    std::string count;  ///< "3 tests"
    std::vector<std::string> lines{};

    std::string heading() const { return capitalised(cause) + ": " + count; }
    /// With an empty line below.
    void print() const;
};

/// Counts every failure, and keeps the first few of each cause.
class FailuresByCause {
public:
    /// Gives a failure's lines. The first of each cause may say more than the rest.
    using Describe = std::function<std::vector<std::string>(bool is_first)>;

    void add(const std::string& cause, const Describe& describe);
    /// The commonest first.
    std::vector<ShownCause> shown(std::string_view noun) const;

private:
    struct Entry {
        std::string cause;
        std::size_t place = 0;  ///< In order of their first failures.
        std::int64_t count = 0;
        std::vector<std::string> lines{};
    };

    std::vector<Entry> entries_;
};

/// A report for CI. Without a file it does nothing.
class JUnit {
public:
    enum class Verdict : std::uint8_t { pass, failure, error, skipped };

    /// Runs a command's work, and then writes the report. If the work breaks off, the report says so, so that CI does
    /// not read an older one.
    static Status around(const std::optional<std::string>& file, std::string_view command,
                         const std::function<Status(JUnit&)>& work);

    bool is_wanted() const { return is_wanted_; }
    void add(Verdict verdict, const std::string& test, const std::string& message = "",
             std::span<const std::string> lines = {});
    void add(Verdict verdict, const ShownCause& shown) { add(verdict, shown.cause, shown.heading(), shown.lines); }

private:
    JUnit(std::string_view command, bool is_wanted) : command_(command), is_wanted_(is_wanted) {}
    void write_to(OutputFile& file) const;

    std::string_view command_;
    bool is_wanted_;
    Spool tests_;
    std::array<std::int64_t, 4> counts_{};  ///< Of each verdict.
};

}  // namespace blackjack
