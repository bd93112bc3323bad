// Rounds as tests of another program, and what its failures have in common.
#pragma once

#include <map>
#include <unordered_map>

#include <blackjack/traits.hpp>

namespace blackjack {

/// After those that are dealt, so that a program which wrongly draws gives a wrong answer and does not crash.
inline constexpr std::size_t spare_card_count = 12;

/// Each side's cards in the order that it gets them, and the player's choices.
struct Script {
    std::vector<Card> player{};
    std::vector<Card> dealer{};
    std::vector<Action> actions{};  ///< Apart from insurance. Where they run out, the player stands.
    bool insures = false;
    Money stake = one_chip;
};

struct TestCase {
    Rules rules;
    std::vector<Event> events;     ///< From `round_start` on, without their places in a game.
    std::vector<ActionSet> legal;  ///< At each decision.
    Table table;                   ///< Settled.
    std::vector<Card> spares;

    const TableBox& box() const { return table.box(1); }
    /// Those dealt, in order: one side's, or both.
    std::vector<Card> cards(std::optional<Seat> seat = std::nullopt) const;
    std::vector<Action> actions() const;
    Traits traits() const { return traits_of(rules, events, table, 1); }
};

/// Nothing if the rules refuse an action, a side has too few cards, or the shoe has. The dealer's cards that are not
/// needed are the first spares.
std::optional<TestCase> play_script(const Rules& rules, const Script& script);

/// One for each staked box of a finished round, played alone.
std::vector<TestCase> cases_of_round(Rules rules, std::span<const Event> round);

inline constexpr std::size_t most_cases = 5000;

/// Cases for one box of these rules: the same every time, and `most_cases` at most.
std::vector<TestCase> make_suite(Rules rules);

// Sorts failed cases by what they have in common, and the cases that pass do not.

/// A part of an answer, both ways: as JSON, and in words.
struct Mismatch {
    /// The gravest first. A net that whole chips would give has a cause of its own.
    enum class Part : std::uint8_t { error, net, rounded_net, player, dealer, legal };

    Part part = Part::net;
    std::string ours;
    std::string theirs;
    std::string words;  ///< "in your game the player was paid 12, and in ours is paid 15"
};

template <>
struct Names<Mismatch::Part> {
    static constexpr auto all = std::to_array<std::string_view>({"error", "net", "net", "player", "dealer", "legal"});
};

struct Failure {
    std::int64_t id = 0;
    TestCase test;
    std::vector<Mismatch> mismatches;

    Mismatch::Part part() const { return mismatches.front().part; }
};

/// Cases that are wrong in the same part, so that an error hides no wrong payout.
struct FailureGroup {
    Mismatch::Part part = Mismatch::Part::net;
    Traits traits{};           ///< What its cases have in common.
    bool is_the_rest = false;  ///< Of the cases that no earlier group explains.
    std::int64_t failed = 0;
    std::int64_t alike = 0;  ///< The cases of that kind which no earlier group explains, and have no graver fault.
    Failure smallest;        ///< Of those that are clear of the other groups' causes, if any are.
    bool has_rounded_nets = false;

    /// A failure belongs to the first group that it fits.
    bool fits(Mismatch::Part wrong, const Traits& own) const {
        return (wrong == part || (wrong == Mismatch::Part::rounded_net && has_rounded_nets)) && has_all(own, traits);
    }
};

/// "the player has a natural and the stake is odd", "any round"
std::string cause_text(const FailureGroup& group);
/// "When the dealer has soft 17, the payout is wrong"
std::string heading_text(const FailureGroup& group);

/// Its memory does not grow with the number of cases, only with their kinds.
class Diagnosis {
public:
    /// With no mismatches, it has passed.
    void add(Failure result);

    /// Wrong payouts first, and for each part the best explanation first.
    std::vector<FailureGroup> groups() const;

private:
    struct Failures {
        std::int64_t count = 0;
        Failure smallest;
    };
    struct Kind {
        std::int64_t cases = 0;
        std::map<Mismatch::Part, Failures> failures;
    };

    Mismatch::Part part_to_explain(Mismatch::Part wrong) const;

    std::unordered_map<Traits, Kind> kinds_;
    bool really_rounds_ = false;
};

}  // namespace blackjack
