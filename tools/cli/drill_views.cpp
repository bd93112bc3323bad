#include "cli/drill_views.hpp"

#include "cli/output.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

using Asks = DrillQuestion::Kind;

constexpr std::size_t most_days_listed = 30;

std::string score_text(const DrillScore& score) {
    return score.asked == 0 ? "-" : fmt::format("{}/{}", score.right, score.asked);
}

DrillScore sum_of(const std::map<Topic, DrillScore>& scores) {
    DrillScore sum;
    for (const auto& [topic, score] : scores) sum += score;
    return sum;
}

void print_next_due(const Drill& drill, Day today) {
    if (const std::string due = next_due_sentence(drill, today); !due.empty()) say("{}", due);
}

void print_by_kind(const std::map<Topic, Mastery>& topics) {
    constexpr auto layout = "  {:<10} {:>7} {:>7} {:>7} {:>9} {:>8} {:>15}";
    say("{}",
        paint(Ink::bold, fmt::format(layout, "topic", "known", "due", "unseen", "answers", "right", "missed in play")));
    for (const auto& [topic, mastery] : topics) {
        const bool has_facts = mastery.known + mastery.due + mastery.unseen > 0;
        const auto facts = [&](std::int64_t count) { return has_facts ? with_commas(count) : "-"; };
        say(layout, name(topic), facts(mastery.known), facts(mastery.due), facts(mastery.unseen),
            with_commas(mastery.score.asked), accuracy_text(mastery.score.accuracy()),
            with_commas(mastery.score.missed_in_play));
    }
}

void print_by_day(const std::map<Day, std::map<Topic, DrillScore>>& days) {
    constexpr auto layout = "  {:<10} {:>7} {:>7}";
    std::string heading = fmt::format(layout, "day", "answers", "right");
    for (const std::string_view topic : Names<Topic>::all) heading += fmt::format(" {:>7}", topic);
    say("\n{}", paint(Ink::bold, heading));
    for (std::size_t left = days.size(); const auto& [day, scores] : days) {
        if (left-- > most_days_listed) continue;
        const DrillScore sum = sum_of(scores);
        std::string line = fmt::format(layout, day_text(day), with_commas(sum.asked), accuracy_text(sum.accuracy()));
        for (const std::string_view word : Names<Topic>::all) {
            const auto score = scores.find(from_name<Topic>(word).value());
            line += fmt::format(" {:>7}", score_text(score == scores.end() ? DrillScore{} : score->second));
        }
        say("{}", line);
    }
}

Json score_json(const DrillScore& score) {
    return Json::object({{"asked", score.asked}, {"right", score.right}, {"missed_in_play", score.missed_in_play}});
}

Json reply_json(DrillReply reply) {
    return std::visit([](auto value) { return Json(value); }, reply);
}

}  // namespace

void print_question(const DrillQuestion& question, std::int64_t number) {
    say("\n{}{}", paint(Ink::bold, fmt::format("{}. {}", number, capitalised(question_text(question)))),
        question.was_missed ? paint(Ink::note, "  (missed before)") : "");
    if (question.kind == Asks::running_count) print_table(question.round, false);
    if (question.kind != Asks::action) return;
    say("  {:<7} {}", opponent_title(question.view.rules), cards_text(question.view.dealer, card_face));
    say("  {:<7} {}", "You", cards_text(question.view.hand(), card_face));
}

void print_prompt(const DrillQuestion& question) {
    if (question.kind == Asks::action) {
        write_output(fmt::format("  {}{}> ", action_keys(question.view.legal), key_hint('q', "quit")));
    } else {
        write_output(fmt::format("  {}, or q to quit > ", question.kind == Asks::bet ? "Chips" : "A number"));
    }
}

void print_verdict(const DrillVerdict& verdict) {
    const std::string right = reply_text(verdict.question, verdict.right_answer);
    say("  {} {}.", right_or_wrong(verdict.is_right()), verdict.is_right() ? right : "the answer is " + right);
    for (const std::string& sentence : why_sentences(verdict)) say("     {}", sentence);
    if (verdict.again_in) say("     {}", paint(Ink::faint, again_sentence(verdict)));
}

void print_ending(const Drill& drill, Day today) {
    const DrillScore& score = drill.score();
    if (score.asked == 0) return;
    say("\n{}", paint(Ink::bold, score_sentence(score)));
    print_next_due(drill, today);
    say("{}", paint(Ink::faint, "Add --progress to see how you have done, by topic and by day."));
}

void print_progress(const Drill& drill, Day today) {
    print_next_due(drill, today);
    print_by_kind(drill.progress().by_topic(drill.facts(), today));
    if (!drill.progress().by_day().empty()) print_by_day(drill.progress().by_day());
}

Json question_json(const DrillQuestion& question) {
    Json object = Json::object({{"kind", "question"},
                                {"topic", question.fact.topic},
                                {"asks", question.kind},
                                {"message", question_text(question)},
                                {"was_missed", question.was_missed}});
    switch (question.kind) {
    case Asks::running_count:
        return object.add({{"cards", Json::list(question.round.table.cards_showing())},
                           {"start", question.count ? Json(question.count->running.value()) : Json()}});
    case Asks::true_count: return object.add({{"cards_unseen", question.count->cards_unseen}});
    case Asks::action:
        object.add({{"cards", Json::list(question.view.hand())},
                    {"dealer", Json::list(question.view.dealer)},
                    {"legal", Json::list(to_list(question.view.legal))}});
        break;
    case Asks::bet: break;
    }
    return object.add({{"count", question.count ? Json(question.count->count) : Json()}});
}

Json verdict_json(const DrillVerdict& verdict) {
    return Json::object({{"kind", "answer"},
                         {"right", verdict.is_right()},
                         {"given", reply_json(verdict.given)},
                         {"right_answer", reply_json(verdict.right_answer)},
                         {"why", Json::list(why_sentences(verdict))},
                         {"again_in_days", verdict.again_in}});
}

Json ending_json(const Drill& drill) {
    return Json::object({{"kind", "score"}, {"asked", drill.score().asked}, {"right", drill.score().right}});
}

Json progress_json(const Drill& drill, Day today) {
    const auto topic_json = [](const std::pair<const Topic, Mastery>& entry) {
        const auto& [topic, mastery] = entry;
        return Json::object(
                   {{"topic", topic}, {"known", mastery.known}, {"due", mastery.due}, {"unseen", mastery.unseen}})
            .merge(score_json(mastery.score));
    };
    const auto day_json = [](const std::pair<const Day, std::map<Topic, DrillScore>>& entry) {
        Json topics = Json::object();
        for (const auto& [topic, score] : entry.second) topics.add({{name(topic), score_json(score)}});
        return Json::object({{"day", day_text(entry.first)}})
            .merge(score_json(sum_of(entry.second)))
            .add({{"topics", topics}});
    };
    const auto next = drill.progress().next_due(drill.facts());
    return Json::object({{"next_due", next ? Json(day_text(*next)) : Json()},
                         {"topics", Json::list(drill.progress().by_topic(drill.facts(), today), topic_json)},
                         {"days", Json::list(drill.progress().by_day(), day_json)}});
}

}  // namespace blackjack
