#include <cmath>

#include <blackjack/drill.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace blackjack {
namespace {

using Asks = DrillQuestion::Kind;

std::string percent_text(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string days_ahead_text(std::int64_t days) { return days == 1 ? "tomorrow" : fmt::format("in {} days", days); }

std::string count_in(const DrillQuestion& question) {
    return count_text(question.count->count, question.count->true_count);
}

std::string decks_text(int cards) {
    return cards == deck_size ? "1 deck" : fmt::format("{} decks", static_cast<double>(cards) / deck_size);
}

/// Beside the action that was chosen; or if that was right, the best of the others.
std::string values_text(const DrillVerdict& verdict) {
    const ActionValues& values = *verdict.reasons.values;
    const Action right = std::get<Action>(verdict.right_answer);
    ActionValues others;
    for (const Action action : to_list(values.actions())) {
        if (action != right) others.set(action, values[action]);
    }
    const Action other = verdict.is_right() ? others.best() : std::get<Action>(verdict.given);
    // Close calls need a third place to differ.
    const int decimals = std::abs(values[right] - values[other]) < 0.02 ? 3 : 2;
    const std::string worth =
        fmt::format("{} is worth {} for each chip, and {} {}", doing_text(right), signed_text(values[right], decimals),
                    doing_text(other), signed_text(values[other], decimals));
    return values.shortfall(right, other) > 0 ? fmt::format("The chart says so, though with these cards {}.", worth)
                                              : capitalised(worth) + ".";
}

std::string busts_text(const Reasons& reasons) {
    const std::string own = *reasons.hit_busts == 0
                                ? "One card cannot bust you"
                                : fmt::format("A hit busts you {} of the time", percent_text(*reasons.hit_busts));
    return reasons.dealer_busts
               ? fmt::format("{}; the dealer busts {} of the time.", own, percent_text(*reasons.dealer_busts))
               : own + ".";
}

std::vector<std::string> index_why(const DrillVerdict& verdict) {
    const IndexPlay& index = *verdict.question.fact.index;
    const int count = verdict.question.count->count;
    const auto side = [](const std::optional<Advice>& advice) { return advice ? name(advice->first) : "do not split"; };
    std::vector sentences{fmt::format("The index is {}: from there up {}, and below it {}.", card_count_text(index.at),
                                      side(index.play), side(index.below))};
    const Action right = std::get<Action>(verdict.right_answer);
    if (const auto& advice = index.advice_at(count); advice && advice->among(verdict.question.view.legal) != right)
        sentences.push_back(fmt::format("But at this count another index for this hand says {}.", name(right)));
    if (verdict.reasons.share_of_tens)
        sentences.push_back(fmt::format("At {} about {:.1f}% of the cards are tens; in a new shoe, {:.1f}%.",
                                        card_count_text(count), 100 * *verdict.reasons.share_of_tens,
                                        100 * usual_share(ten_points)));
    return sentences;
}

std::vector<std::string> bet_why(const DrillVerdict& verdict) {
    std::vector sentences{fmt::format("That is the plan's step for {}.", card_count_text(verdict.question.fact.count))};
    if (const auto edge = verdict.reasons.edge)
        sentences.push_back(fmt::format("At {} {} about {:.1f}% of each bet.",
                                        card_count_text(verdict.question.count->count),
                                        *edge > 0 ? "you can expect to win" : "the house wins", 100 * std::abs(*edge)));
    return sentences;
}

std::string running_why(const DrillVerdict& verdict) {
    std::vector<std::string> counted;
    RunningCount sum;
    for (const auto& [card, tag] : verdict.reasons.tags) {
        if (tag != RunningCount{})
            counted.push_back(fmt::format("{} {}", label(card.rank()), card_count_text(tag.value())));
        sum = sum + tag;
    }
    const RunningCount before = running_count_of(std::get<double>(verdict.right_answer)) - sum;
    if (counted.empty())
        return fmt::format("It was {}, and none of these cards counts.", card_count_text(before.value()));
    return fmt::format("It was {}, and these cards add {}: {}.", card_count_text(before.value()),
                       card_count_text(sum.value()), fmt::join(counted, ", "));
}

std::string true_count_why(const CountReading& reading) {
    constexpr auto ways =
        std::to_array<std::string_view>({"rounded down", "without its fraction", "rounded to the nearest"});
    return fmt::format("{} over {} is {}, and the plan takes that {}.", card_count_text(reading.running.value()),
                       decks_text(reading.cards_unseen),
                       signed_text(true_count(reading.running, reading.cards_unseen), 2),
                       ways.at(static_cast<std::size_t>(reading.true_count)));
}

}  // namespace

std::string question_text(const DrillQuestion& question) {
    switch (question.kind) {
    case Asks::bet: return fmt::format("the bet at {}", count_in(question));
    case Asks::running_count:
        return question.count ? fmt::format("the running count, from {} on a new shoe",
                                            card_count_text(question.count->running.value()))
                              : "the running count";
    case Asks::true_count:
        return fmt::format("the true count, with {} unseen", decks_text(question.count->cards_unseen));
    case Asks::action: break;
    }
    const PlayerView& view = question.view;
    return situation_text(Situation::of(view.hand(), view.dealer, view.legal)) +
           (question.count ? ", at " + count_in(question) : "");
}

std::string reply_text(const DrillQuestion& question, DrillReply reply) {
    if (const Action* const action = std::get_if<Action>(&reply)) return std::string(name(*action));
    const double number = std::get<double>(reply);
    return question.kind == Asks::bet ? with_commas(std::llround(number)) : card_count_text(number);
}

std::vector<std::string> why_sentences(const DrillVerdict& verdict) {
    switch (verdict.question.kind) {
    case Asks::bet: return bet_why(verdict);
    case Asks::running_count: return {running_why(verdict)};
    case Asks::true_count: return {true_count_why(*verdict.question.count)};
    case Asks::action: break;
    }
    if (verdict.question.fact.index) return index_why(verdict);
    if (!verdict.reasons.hit_busts) return {values_text(verdict)};
    return {values_text(verdict), busts_text(verdict.reasons)};
}

std::string again_sentence(const DrillVerdict& verdict) {
    if (!verdict.again_in) return "";
    return fmt::format("It comes again {}.", *verdict.again_in > 0 ? days_ahead_text(*verdict.again_in) : "soon");
}

std::string score_sentence(const DrillScore& score) {
    return fmt::format("{} of {} right: {}.", score.right, score.asked, accuracy_text(score.accuracy()));
}

std::string next_due_sentence(const Drill& drill, Day today) {
    std::int64_t due = 0;
    for (const auto& [topic, mastery] : drill.progress().by_topic(drill.facts(), today)) due += mastery.due;
    if (due > 0) return count_of(due, "fact") + " to go over today.";
    const auto next = drill.progress().next_due(drill.facts());
    if (!next) return "";
    return fmt::format("Nothing more is due today. The next comes {}.", days_ahead_text((*next - today).count()));
}

std::string day_text(Day day) { return time_in_form("%F", Timestamp(day.time_since_epoch())); }

}  // namespace blackjack
