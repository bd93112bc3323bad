// Tests another blackjack: gives it rounds to play, and sorts what it gets wrong.
#pragma once

#include <blackjack/conform_lines.hpp>
#include <blackjack/games.hpp>
#include <blackjack/narration.hpp>

namespace blackjack {

class ConformCases {
public:
    /// The suite for these rules.
    explicit ConformCases(const Rules& rules) : suite_(make_suite(rules)) {}
    /// The finished rounds of these logs and databases.
    explicit ConformCases(const std::vector<std::filesystem::path>& files, const Watch& watch = {});

    /// `use` is given each case's number, and the case. Throws Damage at a round that is not sound, and Error if there
    /// is no case.
    void for_each(const std::function<void(std::int64_t, const TestCase&)>& use, const Watch& watch = {}) const;

private:
    std::vector<TestCase> suite_;
    std::vector<GameFile> files_;
};

struct ConformFindings {
    Payouts payouts = Payouts::exact;
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    std::int64_t known = 0;                       ///< They failed just as the file of known differences says.
    std::map<std::string, std::int64_t> skips{};  ///< By reason.
    std::int64_t rounded = 0;                     ///< Of those that passed or failed: with a net in whole chips.
    std::int64_t gone = 0;                        ///< Known differences that are no more.
    std::vector<FailureGroup> groups{};
    std::vector<std::filesystem::path> saved{};  ///< For each group, if they have been.
    std::optional<std::string> updated{};        ///< The file of known differences, if the failures are now in it.

    std::int64_t skipped() const;
    std::int64_t cases() const { return passed + failed + known + skipped(); }
    bool is_all_skipped() const { return passed + failed + known == 0; }
    bool ok() const { return !is_all_skipped() && (failed == 0 || updated); }
};

/// A file of known differences, if one is named. Make it before the test, so that a refusal comes first.
class KnownFile {
public:
    /// Only one that is to be updated may be missing.
    KnownFile(const std::optional<std::filesystem::path>& file, bool updates, const std::stop_token& stop = {});

    /// Null without a file.
    KnownDifferences* differences() { return known_ ? &*known_ : nullptr; }
    /// If that was asked for and some case was played. The findings then say so.
    void update(ConformFindings& findings);

private:
    std::string name_;
    std::optional<KnownDifferences> known_;
    std::optional<OutputFile> update_;
};

struct ConformOptions {
    Payouts payouts = Payouts::exact;
    KnownDifferences* known = nullptr;  ///< It is told of every case that is played.
};

/// `ask` is given a `case_line`, and gives the other program's answer.
ConformFindings conform(const ConformCases& cases, const std::function<std::string(const std::string&)>& ask,
                        const ConformOptions& options = {}, const Watch& watch = {});

/// Our round, a sentence for each event.
std::vector<std::string> story_of(const TestCase& test, const Voice& voice = {});
/// What is wrong, and then that story.
std::vector<std::string> failure_lines(const Failure& failure, const Voice& voice = {});

}  // namespace blackjack
