#include "model/practice.hpp"

#include <blackjack/review.hpp>

namespace blackjack::inspector {

Practice::Practice(DrillRequest request, const Watch& watch)
    : request_(std::move(request)), strategy_(request_.yardstick.strategy_for(request_.rules)), drill_(begin(watch)) {}

Drill Practice::begin(const Watch& watch) {
    std::vector<Attempt> attempts = history_.attempts();
    DrillOptions options = request_.options;
    if (request_.file && strategy_) {
        const MissedInPlay missed = missed_in_play(request_.file->reopened(), request_.game, request_.yardstick,
                                                   request_.rules.opponent, watch);
        for (const Attempt& mistake : missed.attempts) {
            attempts.push_back(mistake);
            if (request_.game) options.first.insert(mistake.fact);
        }
        if (!missed.damage.empty()) damage_ = missed.damage.front();
    }
    return {request_.rules, strategy_, options, DrillProgress(attempts), local_day(now())};
}

const DrillQuestion* Practice::question() const {
    if (is_stopped_) return nullptr;
    return verdict_ ? &verdict_->question : drill_.question();
}

bool Practice::awaits_number() const {
    return !verdict_ && question() != nullptr && question()->kind != DrillQuestion::Kind::action;
}

void Practice::type(std::string_view key) {
    if (awaits_number()) typed_.type(key);
}

void Practice::answer(DrillReply reply) {
    if (verdict_ || question() == nullptr) throw Error("That one is answered: Enter goes on.");
    const Timestamp at = now();
    verdict_ = drill_.answer(reply, at, local_day(at));
    history_.add(verdict_->attempt);
}

void Practice::go_on() {
    if (!awaits_number()) {
        verdict_.reset();
        typed_ = TypedNumber();
    } else if (const auto number = parse_decimal(typed())) {
        answer(*number);
    } else {
        throw Error("Type a number, such as 2 or -1.");
    }
}

}  // namespace blackjack::inspector
