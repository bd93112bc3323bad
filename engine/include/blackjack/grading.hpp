// Each decision against the one that a yardstick advises, judged only on what the player could see.
#pragma once

#include <blackjack/strategy.hpp>

namespace blackjack {

/// What decisions are held to. Copies share the plans that any of them has worked out, and threads may share a copy.
class Yardstick {
public:
    /// `perfect` is the best action for the cards seen, which no person can follow.
    enum class Kind : std::uint8_t { basic, perfect, own };
    using StrategyMaker = std::function<Strategy(const Rules&)>;

    /// Basic strategy.
    Yardstick();
    static Yardstick perfect() { return {Kind::perfect, "perfect", nullptr}; }
    static Yardstick own(std::string name, StrategyMaker make_strategy) {
        return {Kind::own, std::move(name), std::move(make_strategy)};
    }

    Kind kind() const { return kind_; }
    /// As a person would ask for it: "basic", "perfect", "hi-lo", "mine.csv"
    const std::string& name() const { return name_; }

    /// Null for `perfect`. Throws Error if a chart or a plan does not suit these rules.
    std::shared_ptr<const Strategy> strategy_for(const Rules& rules) const;
    std::shared_ptr<const Plan> plan_for(const Rules& rules) const;
    /// Nothing unless it counts cards.
    std::optional<Counting> counting_for(const Rules& rules) const {
        return kind_ == Kind::own ? plan_for(rules)->counting : std::nullopt;
    }
    /// The value of a round off a full shoe to a player who makes no mistake. It is that of best play, except under a
    /// chart of one's own, which may be far from the best.
    double value_of_round(const Rules& rules) const;

private:
    struct Plans;
    Yardstick(Kind kind, std::string name, StrategyMaker make_strategy);

    Kind kind_;
    std::string name_;
    StrategyMaker make_strategy_;
    std::shared_ptr<Plans> plans_;
};

// Why one action is worth more than another for the cards seen.

/// A value of card that the shoe has more or less of than usual.
struct Sway {
    int points = 0;
    double share = 0;        ///< Of the unseen cards.
    double usual_share = 0;  ///< Off a full shoe, with the same hand and up card.

    bool operator==(const Sway&) const = default;
};

/// The one that does most to make `better` so. Nothing if it is better off a full shoe too.
std::optional<Sway> sway_towards(Action better, Action worse, const PlayerView& view, Solver& solver);

enum class Severity : std::uint8_t { none, slight, real, gross };

template <>
struct Names<Severity> {
    static constexpr auto all = std::to_array<std::string_view>({"none", "slight", "real", "gross"});
};

inline constexpr std::array worst_first{Severity::gross, Severity::real, Severity::slight};

/// It goes by the share of the stake that is given away, so a bet's size never changes it.
Severity severity_of(double shortfall);

/// A mistake is a choice that is worth less, for the cards seen, than the advised one.
struct Grade {
    Seq seq = 0;  ///< Of the event that records the choice.
    RoundNumber round = 0;
    Money stake;
    Hand hand;
    Hand opponent;  ///< Its face-up cards.
    Action chosen = Action::stand;
    ActionValues values;
    Action advised = Action::stand;
    Yardstick::Kind advised_by = Yardstick::Kind::basic;
    std::optional<BoxNumber> box{};  ///< At a table of several.
    std::int64_t game = 0;           ///< Set where the grades of several games meet.
    /// Where the advice is not the best: the position, until `RoundGrader::explained` has put the cause in its place.
    std::shared_ptr<const PlayerView> unexplained{};
    std::optional<Sway> sway{};

    double shortfall() const { return values.shortfall(chosen, advised); }
    bool is_mistake() const { return shortfall() > 0; }
    Severity severity() const { return severity_of(shortfall()); }
    /// What the choice gave away, in chips.
    double cost() const { return in_chips(stake) * shortfall(); }
    /// What the best action is worth over the advised one, in chips.
    double gain_over_advice() const { return in_chips(stake) * values.shortfall(advised); }
};

/// A round's first stake beside the plan's at that count, once the plan's is cut to the table's limits and the balance.
struct BetGrade {
    RoundNumber round = 0;
    CountReading count;
    Money bet;      ///< Of several boxes, one that is wrong if any is.
    Money advised;  ///< Nothing if the plan sits the round out.

    bool is_right() const { return bet == advised; }
};

/// Of the round that these events start, given the state before: for all its boxes, or for one. Nothing if they start
/// none, or unless the yardstick's bets go by the count.
std::optional<BetGrade> grade_bet(const Yardstick& yardstick, const State& before, std::span<const Event> events,
                                  std::optional<BoxNumber> only = std::nullopt);

/// Grades decisions of any game, with one solver for as long as the rules stay the same.
class RoundGrader {
public:
    explicit RoundGrader(Yardstick yardstick) : yardstick_(std::move(yardstick)) {}

    const Yardstick& yardstick() const { return yardstick_; }

    /// The grade of doing as advised, for a decision that is yet to be made.
    Grade advice(const PlayerView& view);
    /// The grade of the choice that `event` records, made with this view.
    Grade grade(const PlayerView& view, const Event& event);
    /// The grades of one round or of one box in it, given the state before. They stop where the record breaks the
    /// rules.
    std::vector<Grade> grades(const State& before, std::span<const Event> events,
                              std::optional<BoxNumber> only = std::nullopt);
    /// Finding the cause takes as long as ten grades, so it is only for those that are shown.
    Grade explained(Grade grade);

    /// It remembers the positions of the round last graded.
    Solver& solver_for(const Rules& rules);

private:
    Grade advice_in_round(const PlayerView& view);

    Yardstick yardstick_;
    Rules rules_;
    std::unique_ptr<Solver> solver_;
};

/// A result split three ways, in chips, so that edge + mistakes + luck = net.
struct Account {
    Money staked;
    Money net;
    double edge = 0;      ///< What the rules give, off a full shoe, to play with no mistake.
    double mistakes = 0;  ///< Zero or less.

    /// With `only`, that box alone counts, and the grades must be its own.
    void add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                   std::optional<BoxNumber> only = std::nullopt);
    Account& operator+=(const Account& other);
    double luck() const { return in_chips(net) - edge - mistakes; }
};

// Grades added up for a player: how often they chose right, their worst mistakes, and those that they repeat.

/// A decision as a player remembers it, much like a cell of a chart.
struct Situation {
    enum class Kind : std::uint8_t { hard, soft, pair, insurance };

    Kind kind = Kind::hard;
    int value = 0;    ///< The total, or the points of one of a pair.
    int against = 0;  ///< The up card's points, or a rival's total.
    bool against_rival = false;
    bool rival_is_soft = false;

    /// A pair counts as one only where it may be split.
    static Situation of(const Hand& hand, const Hand& opponent, ActionSet legal);
    static Situation of(const Grade& grade) { return of(grade.hand, grade.opponent, grade.values.actions()); }

    auto operator<=>(const Situation&) const = default;
};

/// One wrong choice in one situation, as often as it was made.
struct Habit {
    Situation situation;
    Action chosen = Action::stand;
    ActionSet better{};
    std::int64_t times = 0;
    std::int64_t decisions = 0;  ///< All that were made in that situation.
    double cost = 0;             ///< In chips.
    double shortfalls = 0;

    /// That of its average mistake.
    Severity severity() const { return severity_of(shortfalls / static_cast<double>(times)); }
};

struct Marks {
    std::array<std::int64_t, Names<Severity>::all.size()> by_severity{};
    double cost = 0;              ///< In chips.
    std::int64_t exceptions = 0;  ///< Decisions with no mistake in which the advice was not the best.
    std::int64_t bets = 0;        ///< That were graded. They count in nothing else here.
    std::int64_t right_bets = 0;

    std::int64_t count(Severity severity) const { return by_severity[static_cast<std::size_t>(severity)]; }
    std::int64_t decisions() const;
    std::int64_t mistake_count() const { return decisions() - count(Severity::none); }
    std::optional<double> accuracy() const;
};

/// The share of the decisions that were no mistake, if there were any.
std::optional<double> accuracy_of(std::int64_t decisions, std::int64_t mistake_count);

class Scorecard {
public:
    explicit Scorecard(std::int64_t most_listed = 1) : most_listed_(most_listed) {}

    void add(const Grade& grade);
    void add(const BetGrade& grade);
    Scorecard& operator+=(const Scorecard& other);

    const Marks& marks() const { return marks_; }
    /// Each has the costliest first, and is no longer than was asked for. A habit was repeated at least once.
    const std::vector<Grade>& costliest() const { return costliest_; }
    std::vector<Habit> habits() const;
    /// Of `Marks::exceptions`, those with the most to gain.
    const std::vector<Grade>& exceptions() const { return exceptions_; }
    /// Finds the causes for the grades that are listed.
    void explain(RoundGrader& grader);

private:
    void list(const Grade& grade);
    void add(const Habit& more);

    std::int64_t most_listed_;
    Marks marks_;
    std::vector<Grade> costliest_;
    std::vector<Grade> exceptions_;
    std::map<Situation, std::int64_t> decisions_;
    std::map<std::pair<Situation, Action>, Habit> habits_;
};

// Grades in words, for every front end.

/// As in chess: "?!", "?" and "??". No mistake has a tick.
std::string_view mark_of(Severity severity);
/// "small", "medium", "big": what people read where JSON and tables have its `name`.
std::string_view size_text(Severity severity);
/// "right", "small mistake"
std::string severity_text(Severity severity);
/// That, or "best" if no action was worth more.
std::string verdict_text(const Grade& grade);
/// "basic strategy", "perfect play", "'mine.csv'"
std::string yardstick_text(const Yardstick& yardstick);

/// In chips, with more decimals only where two would show nothing: "2.70", "0.0031"
std::string cost_text(double chips);
/// "87.5%", or "-" where there is none.
std::string accuracy_text(std::optional<double> accuracy);

/// "standing"
std::string_view doing_text(Action action);
/// "stood on soft 17 against 9"
std::string choice_text(const Grade& grade);
/// That, and "; hitting was worth 0.27 more" or "; that was right".
std::string grade_text(const Grade& grade);
/// The same with the unit of the cost, for where values per chip staked stand beside it.
std::string grade_text_in_chips(const Grade& grade);
/// For a grade that has been explained: why another action was worth more than the advised one. Empty if none was.
std::string note_text(const Grade& grade);

/// "a true count of +3", "a running count of -4"
std::string count_text(int count, TrueCount true_count);
/// "running count +7, with 2.3 decks unseen: true count +3"
std::string reading_text(const CountReading& reading);
/// "bet 10 at a true count of +3; the plan bets 80"
std::string grade_text(const BetGrade& grade);
/// "35 of 40 bets were the plan's"; empty if none was graded.
std::string right_bets_text(const Marks& marks);

/// "16 against a ten", "a pair of 8s against 6"
std::string situation_text(const Situation& situation);
/// "16 against a ten: stood 9 times of 11, costing 0.40; hitting was better"
std::string habit_text(const Habit& habit);

/// "35 of 40 decisions were right by basic strategy"
std::string right_share_text(const Marks& marks, const Yardstick& yardstick);
/// "2 big, 1 medium and 2 small mistakes cost 4.10 chips"; empty if there are none.
std::string mistakes_text(const Marks& marks);

}  // namespace blackjack
