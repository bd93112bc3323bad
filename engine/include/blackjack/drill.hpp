// Practice: questions from a chart or a plan, each asked again just before it would be forgotten.
#pragma once

#include <deque>
#include <random>
#include <set>

#include <blackjack/grading.hpp>
#include <blackjack/planning.hpp>

namespace blackjack {

enum class Topic : std::uint8_t { hard, soft, pairs, indices, bets, count };

template <>
struct Names<Topic> {
    static constexpr auto all = std::to_array<std::string_view>({"hard", "soft", "pairs", "indices", "bets", "count"});
};

constexpr Topic topic_of(ChartHand row) {
    return std::array{Topic::hard, Topic::soft, Topic::pairs}[static_cast<std::size_t>(row.type)];
}
constexpr bool needs_a_plan(Topic topic) { return topic >= Topic::indices; }

/// One thing to learn: a cell, an index or a step of the bets.
struct Fact {
    Topic topic = Topic::hard;
    /// It is stored, and holds the answer: so charts and plans share what they agree on, and nothing else.
    std::string name;
    std::optional<ChartCell> cell{};  ///< None for insurance or a bet.
    std::optional<IndexPlay> index{};
    int count = 0;            ///< From which a bet is made.
    bool is_obvious = false;  ///< Its whole row is alike, so it is taught last.
};

std::vector<Fact> facts_of(const Strategy& strategy, const Rules& rules);
/// Those on which a round's mistakes and wrong bets turned: at all its boxes, or at one. The yardstick cannot be
/// `perfect`.
std::vector<Fact> facts_missed(RoundGrader& grader, const State& before, std::span<const Event> events,
                               std::optional<BoxNumber> only = std::nullopt);

// What has been learnt. All of it follows from the attempts, which are all that need be kept.

/// Where the learner lives.
using Day = std::chrono::local_days;

struct Attempt {
    Timestamp at{};
    Day day{};
    Topic topic = Topic::hard;
    std::string fact;
    bool is_right = false;
    bool in_play = false;  ///< A mistake in a recorded game.
};

/// The schedule is SuperMemo 2's, as Anki has it.
struct Memory {
    Day due{};
    int days = 0;  ///< From the last answer that counted until it is due; 0 after a miss.
    double ease = 2.5;

    bool is_due(Day today) const { return days == 0 || due <= today; }
};

struct DrillScore {
    std::int64_t asked = 0;
    std::int64_t right = 0;
    std::int64_t missed_in_play = 0;

    DrillScore& operator+=(const DrillScore& other);
    std::optional<double> accuracy() const { return accuracy_of(asked, asked - right); }
};

/// How far one topic has been learnt.
struct Mastery {
    DrillScore score{};  ///< Of all time.
    std::int64_t unseen = 0;
    std::int64_t due = 0;    ///< Facts to go over today,
    std::int64_t known = 0;  ///< and those that can wait.
};

class DrillProgress {
public:
    /// They may be in any order. Within one second, a mistake in play comes first.
    explicit DrillProgress(const std::vector<Attempt>& attempts = {});

    void add(const Attempt& attempt);
    /// Null if it was never met.
    const Memory* memory_of(const std::string& fact) const;

    const std::map<Day, std::map<Topic, DrillScore>>& by_day() const { return by_day_; }
    std::map<Topic, Mastery> by_topic(std::span<const Fact> facts, Day today) const;
    /// The first day on which one of these is due, if any has been met.
    std::optional<Day> next_due(std::span<const Fact> facts) const;

private:
    std::map<std::string, Memory> memories_;
    std::map<Day, std::map<Topic, DrillScore>> by_day_;
};

// One sitting.

/// An action; or chips, or a count.
using DrillReply = std::variant<Action, double>;

struct DrillQuestion {
    enum class Kind : std::uint8_t { action, bet, running_count, true_count };

    Kind kind = Kind::action;
    Fact fact;
    bool was_missed = false;  ///< When it was last met.
    PlayerView view{};        ///< For an action.
    /// For a bet or an index, its `count` is given; for a true count, the rest; for a new shoe, its start.
    std::optional<CountReading> count{};
    State round{};  ///< For a running count: once the round whose cards are to be added is over.
};

template <>
struct Names<DrillQuestion::Kind> {
    static constexpr auto all = std::to_array<std::string_view>({"action", "bet", "running_count", "true_count"});
};

/// What an answer rests on. Each is there only where it is the reason.
struct Reasons {
    std::optional<ActionValues> values{};  ///< Off a full shoe.
    std::optional<double> hit_busts{};
    std::optional<double> dealer_busts{};
    std::optional<double> share_of_tens{};  ///< At the count.
    std::optional<double> edge{};
    std::vector<std::pair<Card, RunningCount>> tags{};
};

struct DrillVerdict {
    DrillQuestion question;
    DrillReply given;
    DrillReply right_answer;
    Reasons reasons{};
    Attempt attempt{};                       ///< For the caller to keep.
    std::optional<std::int64_t> again_in{};  ///< Days; 0 is later in this drill. A count has no schedule.

    bool is_right() const { return given == right_answer; }
};

struct DrillOptions {
    /// By default, all that the strategy has but `count`, which can only be drilled alone.
    std::vector<Topic> topics{};
    std::optional<std::int64_t> questions{};  ///< By default 20; or for `count`, one shoe.
    std::string seed{};
    std::set<std::string> first{};  ///< The names of facts to begin with, whatever is known of them.
};

/// It asks what was missed, then what is due, then what is new, and then the rest. It never waits for input.
class Drill {
public:
    /// Throws Error if the strategy has nothing on a topic under these rules.
    Drill(const Rules& rules, std::shared_ptr<const Strategy> strategy, const DrillOptions& options,
          DrillProgress progress, Day today);

    /// Null once it is over.
    const DrillQuestion* question() const { return question_ ? &*question_ : nullptr; }
    /// And goes on to the next. Throws Error, changing nothing, if the reply is not one that the question allows.
    DrillVerdict answer(DrillReply reply, Timestamp at, Day day);

    const DrillScore& score() const { return score_; }
    const DrillProgress& progress() const { return progress_; }
    /// On its topics.
    std::span<const Fact> facts() const { return facts_; }

private:
    const Plan& plan() const { return strategy_->plan().value(); }
    int random_below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    void line_up(Day today);
    void ask(Day today);
    DrillQuestion question_on(const Fact& fact);
    PlayerView deal_hand(const Fact& fact);
    std::optional<DrillQuestion> next_of_the_shoe();
    DrillReply right_reply(const DrillQuestion& question) const;
    Reasons reasons_for(const DrillQuestion& question);

    Rules rules_;
    std::shared_ptr<const Strategy> strategy_;
    DrillProgress progress_;
    std::mt19937_64 random_;
    std::unique_ptr<Solver> solver_;
    std::vector<Fact> facts_;
    std::set<std::string> first_;
    std::deque<Fact> waiting_;
    std::map<std::string, int> misses_;
    std::optional<State> shoe_;
    std::optional<std::int64_t> most_questions_;
    std::optional<DrillQuestion> question_;
    DrillScore score_;
    CountValues count_values_;
};

// Drills in words, for every front end.

/// "16 against a ten, at a true count of +2"
std::string question_text(const DrillQuestion& question);
/// "stand", "8", "+3"
std::string reply_text(const DrillQuestion& question, DrillReply reply);
std::vector<std::string> why_sentences(const DrillVerdict& verdict);
/// "It comes again in 4 days."; empty for a count, which has no schedule.
std::string again_sentence(const DrillVerdict& verdict);
/// "17 of 20 right: 85.0%."
std::string score_sentence(const DrillScore& score);
/// "3 facts to go over today."; empty if none has been met.
std::string next_due_sentence(const Drill& drill, Day today);
/// "2025-03-01"
std::string day_text(Day day);

}  // namespace blackjack
