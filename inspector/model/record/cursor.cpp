#include "inspector/model/record/cursor.hpp"

#include <algorithm>
#include <span>

#include "engine/rules/decide.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"

namespace blackjack::inspector {

State Cursor::state() const {
    State state = place_.state();
    if (!branch_) return state;
    for (const Event& event : std::span(branch_->events).first(branch_->shown)) apply(state, event);
    return state;
}

std::vector<Event> Cursor::history() const {
    std::vector<Event> events;
    for (const CheckedRound& round : std::span(place_.shoe->rounds).first(place_.round_index + 1)) {
        for (const Record& record : round.as_found().records) {
            if (record.unreadable.empty() && record.event.seq <= place_.seq()) events.push_back(record.event);
        }
    }
    if (branch_) std::ranges::copy(std::span(branch_->events).first(branch_->shown), std::back_inserter(events));
    return events;
}

bool Cursor::step(int direction) {
    if (branch_) {
        if (direction > 0 && branch_->shown == branch_->events.size()) return false;
        branch_->shown = direction > 0 ? branch_->shown + 1 : branch_->shown - 1;
        if (branch_->shown == 0) branch_.reset();
        return true;
    }
    if (direction > 0 ? !place_.ends_round() : place_.record_index > 0) {
        place_.record_index = direction > 0 ? place_.record_index + 1 : place_.record_index - 1;
        return true;
    }
    const auto neighbour = direction > 0 ? cache_.round_after(place_) : cache_.round_before(place_);
    if (!neighbour) return false;
    place_ = *neighbour;
    if (direction < 0) place_.record_index = place_.round().records.size() - 1;
    return true;
}

void Cursor::step_round(int direction) {
    if (const auto neighbour = direction > 0 ? cache_.round_after(place_) : cache_.round_before(place_))
        enter_round(*neighbour);
}

void Cursor::step_shoe(int direction) {
    const ShoeNumber shoe = place_.round().after.shoe.number;
    if (direction < 0 || place_.shoe->next_shoe || shoe == 0) go_to_shoe(std::max<ShoeNumber>(shoe + direction, 1));
}

void Cursor::go_to_event(Seq seq) {
    branch_.reset();
    place_ = cache_.at_event(seq);
}

void Cursor::go_to_round(RoundNumber number) { enter_round(cache_.at_round(number)); }
void Cursor::go_to_shoe(ShoeNumber number) { enter_round(cache_.at_shoe(number)); }

void Cursor::go_along_branch(Seq seq) {
    if (branch_ && seq > place_.seq()) {
        branch_->shown = std::min(static_cast<std::size_t>(seq - place_.seq()), branch_->events.size());
    } else {
        go_to_event(seq);
    }
}

void Cursor::enter_round(Place start) {
    branch_.reset();
    place_ = std::move(start);
    while (!place_.ends_round() && !action_of(place_.round().records[place_.record_index + 1].event))
        ++place_.record_index;
}

void Cursor::what_if(const Command& command) {
    State from = state();
    Branch branch = branch_.value_or(Branch{});
    branch.events.resize(branch.shown);
    advance_or_throw(from, command, branch.events);
    branch.shown = branch.events.size();
    branch_ = std::move(branch);
}

}  // namespace blackjack::inspector
