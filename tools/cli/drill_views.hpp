// How `drill` shows its questions, answers and progress: to a person, or as JSON.
#pragma once

#include <blackjack/drill.hpp>
#include <blackjack/json.hpp>

namespace blackjack {

void print_question(const DrillQuestion& question, std::int64_t number);
void print_prompt(const DrillQuestion& question);
void print_verdict(const DrillVerdict& verdict);
void print_ending(const Drill& drill, Day today);
void print_progress(const Drill& drill, Day today);

Json question_json(const DrillQuestion& question);
Json verdict_json(const DrillVerdict& verdict);
Json ending_json(const Drill& drill);
Json progress_json(const Drill& drill, Day today);

}  // namespace blackjack
