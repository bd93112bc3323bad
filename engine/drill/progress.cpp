#include <cmath>

#include <blackjack/drill.hpp>

namespace blackjack {
namespace {

constexpr int days_if_known_at_once = 4;
constexpr int most_days = 365;
constexpr double ease_lost_in_a_lapse = 0.2;
constexpr double least_ease = 1.3;

Memory after(const Memory* before, const Attempt& attempt) {
    Memory memory = before != nullptr ? *before : Memory{};
    if (!attempt.is_right) {
        if (memory.days > 0) memory.ease = std::max(least_ease, memory.ease - ease_lost_in_a_lapse);
        memory.days = 0;
    } else if (before == nullptr) {
        memory.days = days_if_known_at_once;
    } else if (memory.days == 0) {
        memory.days = 1;
    } else if (attempt.day < memory.due) {
        return memory;  // it proves nothing about the longer wait
    } else {
        const double kept_for = memory.days + static_cast<double>((attempt.day - memory.due).count()) / 2;
        memory.days = static_cast<int>(std::min<double>(std::ceil(kept_for * memory.ease), most_days));
    }
    memory.due = attempt.day + std::chrono::days(memory.days);
    return memory;
}

}  // namespace

DrillScore& DrillScore::operator+=(const DrillScore& other) {
    asked += other.asked;
    right += other.right;
    missed_in_play += other.missed_in_play;
    return *this;
}

DrillProgress::DrillProgress(const std::vector<Attempt>& attempts) {
    std::multimap<std::pair<Timestamp, bool>, const Attempt*> in_order;
    for (const Attempt& attempt : attempts) in_order.emplace(std::pair(attempt.at, !attempt.in_play), &attempt);
    for (const auto& [when, attempt] : in_order) add(*attempt);
}

void DrillProgress::add(const Attempt& attempt) {
    by_day_[attempt.day][attempt.topic] +=
        attempt.in_play ? DrillScore{.missed_in_play = 1} : DrillScore{1, attempt.is_right ? 1 : 0};
    const Memory memory = after(memory_of(attempt.fact), attempt);
    memories_[attempt.fact] = memory;
}

const Memory* DrillProgress::memory_of(const std::string& fact) const {
    const auto found = memories_.find(fact);
    return found == memories_.end() ? nullptr : &found->second;
}

std::map<Topic, Mastery> DrillProgress::by_topic(std::span<const Fact> facts, Day today) const {
    std::map<Topic, Mastery> topics;
    for (const auto& [day, scores] : by_day_) {
        for (const auto& [topic, score] : scores) topics[topic].score += score;
    }
    for (const Fact& fact : facts) {
        Mastery& mastery = topics[fact.topic];
        if (const Memory* const memory = memory_of(fact.name)) {
            ++(memory->is_due(today) ? mastery.due : mastery.known);
        } else {
            ++mastery.unseen;
        }
    }
    return topics;
}

std::optional<Day> DrillProgress::next_due(std::span<const Fact> facts) const {
    std::optional<Day> first;
    for (const Fact& fact : facts) {
        if (const Memory* const memory = memory_of(fact.name))
            first = std::min(memory->due, first.value_or(memory->due));
    }
    return first;
}

}  // namespace blackjack
