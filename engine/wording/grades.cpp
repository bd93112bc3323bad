#include <blackjack/grading.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

struct Verb {
    std::string_view past;
    std::string_view before_hand;
    std::string_view doing;
};

Verb verb(Action action) {
    constexpr std::array<Verb, all_actions.size()> verbs{{{"hit", "", "hitting"},
                                                          {"stood", " on", "standing"},
                                                          {"doubled", "", "doubling"},
                                                          {"split", "", "splitting"},
                                                          {"surrendered", "", "surrendering"},
                                                          {"insured", "", "insuring"},
                                                          {"declined", " to insure", "declining"}}};
    return verbs[static_cast<std::size_t>(action)];
}

std::string points_label(int points) { return std::string(label(static_cast<Rank>(points))); }

std::string pair_text(int points) {
    return points == ace_points ? "a pair of aces" : fmt::format("a pair of {}s", points);
}

std::string hand_text(const Situation& situation) {
    switch (situation.kind) {
    case Situation::Kind::soft: return fmt::format("soft {}", situation.value);
    case Situation::Kind::pair: return pair_text(situation.value);
    case Situation::Kind::insurance: return "insurance";
    case Situation::Kind::hard: break;
    }
    return std::to_string(situation.value);
}

std::string against_text(const Situation& situation) {
    if (situation.against_rival) return fmt::format("{}{}", situation.rival_is_soft ? "soft " : "", situation.against);
    if (situation.against == ten_points) return "a ten";
    return situation.against == 1 ? "an ace" : std::to_string(situation.against);
}

std::string plural_of(int points) {
    if (points == ten_points) return "tens";
    return points == ace_points ? "aces" : fmt::format("{}s", points);
}

std::string cause_text(const std::optional<Sway>& sway) {
    if (!sway) return "because of these very cards, which a chart of totals cannot see";
    return fmt::format("because the cards seen left {} {} than usual: {:.1f}% of the shoe, not {:.1f}%",
                       sway->share > sway->usual_share ? "more" : "fewer", plural_of(sway->points), 100 * sway->share,
                       100 * sway->usual_share);
}

std::string grade_text_with(const Grade& grade, std::string_view unit) {
    if (!grade.is_mistake()) return fmt::format("{}; that was {}", choice_text(grade), verdict_text(grade));
    return fmt::format("{}; {} was worth {}{} more", choice_text(grade), verb(grade.advised).doing,
                       cost_text(grade.cost()), unit);
}

}  // namespace

std::string_view mark_of(Severity severity) {
    constexpr auto marks = std::to_array<std::string_view>({"✓", "?!", "?", "??"});
    return marks[static_cast<std::size_t>(severity)];
}

std::string_view size_text(Severity severity) {
    constexpr auto sizes = std::to_array<std::string_view>({"none", "small", "medium", "big"});
    return sizes[static_cast<std::size_t>(severity)];
}

std::string severity_text(Severity severity) {
    return severity == Severity::none ? "right" : fmt::format("{} mistake", size_text(severity));
}

std::string verdict_text(const Grade& grade) {
    return grade.values.shortfall(grade.chosen) == 0 ? "best" : severity_text(grade.severity());
}

std::string yardstick_text(const Yardstick& yardstick) {
    if (yardstick.kind() == Yardstick::Kind::own) return quote(yardstick.name());
    return yardstick.kind() == Yardstick::Kind::basic ? "basic strategy" : "perfect play";
}

std::string cost_text(double chips) {
    return chips > 0 && chips < 0.005 ? fmt::format("{:.4f}", std::max(chips, 0.0001)) : fmt::format("{:.2f}", chips);
}

std::string accuracy_text(std::optional<double> accuracy) {
    return accuracy ? fmt::format("{:.1f}%", 100 * *accuracy) : "-";
}

std::string_view doing_text(Action action) { return verb(action).doing; }

std::string choice_text(const Grade& grade) {
    const bool as_pair = ActionSet{grade.chosen, grade.advised, grade.values.best()}.contains(Action::split);
    const std::string hand = as_pair ? pair_text(grade.hand[0].points()) : total_text(grade.hand.total());
    const std::string against =
        grade.opponent.size() == 1 ? points_label(grade.opponent[0].points()) : total_text(grade.opponent.total());
    return fmt::format("{}{}{} {} against {}", grade.box ? fmt::format("box {} ", *grade.box) : "",
                       verb(grade.chosen).past, verb(grade.chosen).before_hand, hand, against);
}

std::string grade_text(const Grade& grade) { return grade_text_with(grade, ""); }

std::string grade_text_in_chips(const Grade& grade) { return grade_text_with(grade, " chips"); }

std::string note_text(const Grade& grade) {
    if (grade.gain_over_advice() == 0) return "";
    return fmt::format("{} says {}. Here {} is worth {} chips more, {}.",
                       grade.advised_by == Yardstick::Kind::basic ? "Basic strategy" : "The strategy",
                       name(grade.advised), verb(grade.values.best()).doing, cost_text(grade.gain_over_advice()),
                       cause_text(grade.sway));
}

std::string count_text(int count, TrueCount true_count) {
    return fmt::format("a {} count of {}", true_count == TrueCount::running ? "running" : "true",
                       card_count_text(count));
}

std::string reading_text(const CountReading& reading) {
    std::string running = "running count " + card_count_text(reading.running.value());
    if (reading.true_count == TrueCount::running) return running;
    return fmt::format("{}, with {:.1f} decks unseen: true count {}", running,
                       static_cast<double>(reading.cards_unseen) / deck_size, card_count_text(reading.count));
}

std::string grade_text(const BetGrade& grade) {
    const auto bet_text = [](Money bet, std::string_view bets, std::string_view sits_out) {
        return bet == Money{} ? std::string(sits_out) : fmt::format("{} {}", bets, money_text(bet));
    };
    return fmt::format("{} at {}{}", bet_text(grade.bet, "bet", "sat out"),
                       count_text(grade.count.count, grade.count.true_count),
                       grade.is_right() ? "" : "; the plan " + bet_text(grade.advised, "bets", "sits out"));
}

std::string right_bets_text(const Marks& marks) {
    if (marks.bets == 0) return "";
    return fmt::format("{} of {} {} the plan's", with_commas(marks.right_bets), count_of(marks.bets, "bet"),
                       marks.bets == 1 ? "was" : "were");
}

std::string situation_text(const Situation& situation) {
    return fmt::format("{} against {}", hand_text(situation), against_text(situation));
}

std::string habit_text(const Habit& habit) {
    std::vector<std::string_view> better;
    for (const Action action : to_list(habit.better)) better.push_back(verb(action).doing);
    return fmt::format("{}: {} {} times of {}, costing {}; {} was better", situation_text(habit.situation),
                       verb(habit.chosen).past, with_commas(habit.times), with_commas(habit.decisions),
                       cost_text(habit.cost), one_of(better));
}

std::string right_share_text(const Marks& marks, const Yardstick& yardstick) {
    return fmt::format("{} of {} {} right by {}", with_commas(marks.count(Severity::none)),
                       count_of(marks.decisions(), "decision"), marks.decisions() == 1 ? "was" : "were",
                       yardstick_text(yardstick));
}

std::string mistakes_text(const Marks& marks) {
    std::vector<std::string> counts;
    for (const Severity severity : worst_first) {
        if (marks.count(severity) > 0)
            counts.push_back(fmt::format("{} {}", with_commas(marks.count(severity)), size_text(severity)));
    }
    if (counts.empty()) return "";
    return fmt::format("{} {} cost {} chips", list_of(counts), marks.mistake_count() == 1 ? "mistake" : "mistakes",
                       cost_text(marks.cost));
}

}  // namespace blackjack
