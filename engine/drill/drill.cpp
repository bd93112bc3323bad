// The course of a sitting: what is asked next, and what an answer changes.
#include <blackjack/drill.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "engine/dealing/crypto.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t usual_questions = 20;
constexpr std::ptrdiff_t questions_before_a_second_try = 3;

std::mt19937_64 generator_from(const std::string& seed) {
    const Digest digest = sha256(seed);
    std::seed_seq words(digest.begin(), digest.end());
    return std::mt19937_64(words);
}

/// An index is also on the topic of its hand.
bool is_on(Topic topic, const Fact& fact) {
    return fact.topic == topic || (fact.cell && topic_of(fact.cell->first) == topic);
}

void require_topic(Topic topic, std::span<const Fact> facts, const Strategy& strategy, const Rules& rules) {
    if (needs_a_plan(topic) && !strategy.counts())
        throw Error(fmt::format("a drill of {} needs a plan that counts cards, and this is only a chart", name(topic)));
    if (topic != Topic::count && std::ranges::none_of(facts, std::bind_front(is_on, topic)))
        throw Error(fmt::format("under {}, this strategy has no {} to learn", rules_text(rules), name(topic)));
}

void require_allowed(const DrillQuestion& question, DrillReply reply) {
    const Action* const action = std::get_if<Action>(&reply);
    if (question.kind != DrillQuestion::Kind::action) {
        if (action != nullptr) throw Error("the answer is a number");
    } else if (action == nullptr || !question.view.legal.contains(*action)) {
        throw Error("that is not allowed here: choose " + choices_text(question.view.legal));
    }
}

}  // namespace

Drill::Drill(const Rules& rules, std::shared_ptr<const Strategy> strategy, const DrillOptions& options,
             DrillProgress progress, Day today)
    : rules_(rules),
      strategy_(std::move(strategy)),
      progress_(std::move(progress)),
      random_(generator_from(options.seed)),
      solver_(make_solver(rules)),
      first_(options.first),
      most_questions_(options.questions) {
    if (!strategy_ || !strategy_->plan())
        throw Error("perfect cannot be learnt: it looks at every card that has been seen");
    facts_ = facts_of(*strategy_, rules);
    const std::vector<Topic>& topics = options.topics;
    for (const Topic topic : topics) require_topic(topic, facts_, *strategy_, rules);
    std::erase_if(facts_, [&](const Fact& fact) {
        return !topics.empty() && std::ranges::none_of(topics, [&](Topic topic) { return is_on(topic, fact); });
    });

    if (std::ranges::count(topics, Topic::count) == 0) {
        most_questions_ = options.questions.value_or(usual_questions);
    } else if (facts_.empty()) {
        shoe_ = State{.setup = std::make_shared<const Setup>(Setup{.seed = std::to_string(random_()), .rules = rules})};
    } else {
        throw Error("count follows one shoe from its start, so drill it alone");
    }
    ask(today);
}

void Drill::line_up(Day today) {
    enum class Turn : std::uint8_t { first, missed, due, unseen, obvious, early };
    std::map<std::tuple<Turn, Day, std::uint64_t>, const Fact*> in_order;
    for (const Fact& fact : facts_) {
        const Memory* const memory = progress_.memory_of(fact.name);
        Turn turn = fact.is_obvious ? Turn::obvious : Turn::unseen;
        if (memory != nullptr) turn = memory->is_due(today) ? Turn::due : Turn::early;
        if (memory != nullptr && memory->days == 0) turn = Turn::missed;
        if (first_.erase(fact.name) > 0) turn = Turn::first;
        in_order[{turn, memory != nullptr ? memory->due : today, random_()}] = &fact;
    }
    for (const auto& [place, fact] : in_order) waiting_.push_back(*fact);
}

void Drill::ask(Day today) {
    if (score_.asked == most_questions_) {
        question_.reset();
    } else if (shoe_) {
        question_ = next_of_the_shoe();
    } else {
        if (waiting_.empty()) line_up(today);
        question_ = question_on(waiting_.front());
        waiting_.pop_front();
        const Memory* const memory = progress_.memory_of(question_->fact.name);
        question_->was_missed = memory != nullptr && memory->days == 0;
    }
}

DrillVerdict Drill::answer(DrillReply reply, Timestamp at, Day day) {
    if (!question_) throw Error("the drill is over");
    require_allowed(*question_, reply);
    const Fact& fact = question_->fact;
    DrillVerdict verdict{*question_, reply, right_reply(*question_), reasons_for(*question_)};
    verdict.attempt = {at, day, fact.topic, fact.name, verdict.is_right()};
    progress_.add(verdict.attempt);
    score_ += {1, verdict.is_right() ? 1 : 0};
    if (!shoe_) {
        verdict.again_in = (progress_.memory_of(fact.name)->due - day).count();
        if (!verdict.is_right()) {
            // Longer each time, so that a few hard facts cannot fill a drill.
            const auto gap = questions_before_a_second_try * ++misses_[fact.name];
            waiting_.insert(waiting_.begin() + std::min(gap, std::ssize(waiting_)), fact);
        }
    }
    ask(day);
    return verdict;
}

}  // namespace blackjack
