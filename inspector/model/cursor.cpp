#include "model/cursor.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::size_t shoes_kept = 80;              // more than a screen of one-round shoes
constexpr std::size_t most_rounds_in_a_shoe = 128;  // only a damaged record has more

}  // namespace

bool RoundCache::refresh() {
    if (file_.events_in(game_.id()) == game_.events()) return false;
    game_ = file_.game(game_.id());
    std::erase_if(recent_, [](const auto& shoe) { return !shoe->next_shoe; });
    return true;
}

ShoeRounds RoundCache::load(Seq seq) const {
    ShoeRounds shoe;
    RoundReader reader = game_.rounds_from_shoe_of(seq);
    while (const CheckedRound* round = reader.next()) {
        const Event& first = round->as_found().records.front().event;
        const bool another_shoe = first.kind == Kind::reshuffle && starts_shoe(first);
        if (!shoe.rounds.empty() && (another_shoe || shoe.rounds.size() == most_rounds_in_a_shoe)) {
            if (first.seq > seq) {
                shoe.next_shoe = first.seq;
                break;
            }
            shoe.rounds.clear();
        }
        shoe.rounds.push_back(*round);
    }
    if (shoe.rounds.empty()) shoe.rounds.push_back(game_.start());  // the file has changed under us
    return shoe;
}

std::shared_ptr<const ShoeRounds> RoundCache::shoe_at(Seq seq) {
    const auto known = std::ranges::find_if(recent_, [&](const auto& shoe) {
        return shoe->first() <= seq && (!shoe->next_shoe || seq < *shoe->next_shoe);
    });
    if (known != recent_.end()) return *known;
    if (recent_.size() == shoes_kept) recent_.pop_back();
    return recent_.emplace_front(std::make_shared<const ShoeRounds>(load(seq)));
}

Place RoundCache::at_event(Seq seq) {
    Place place{shoe_at(std::min(seq, game_.events()))};
    const auto& rounds = place.shoe->rounds;
    while (place.round_index + 1 < rounds.size() && rounds[place.round_index + 1].as_found().first_seq() <= seq)
        ++place.round_index;
    while (!place.ends_round() && place.round().records[place.record_index + 1].event.seq <= seq) ++place.record_index;
    return place;
}

Place RoundCache::at_round(RoundNumber number) {
    for (const auto& shoe : recent_) {
        const auto found = std::ranges::find(shoe->rounds, number, &CheckedRound::number);
        if (found != shoe->rounds.end()) return {shoe, static_cast<std::size_t>(found - shoe->rounds.begin())};
    }
    Place place = at_event(game_.first_event_of_round(number));
    place.record_index = 0;
    return place;
}

Place RoundCache::at_shoe(ShoeNumber number) {
    Place place{shoe_at(game_.first_event_of_shoe(number))};
    return place.round().number == 0 ? round_after(place).value_or(place) : place;
}

std::optional<Place> RoundCache::round_after(const Place& place) {
    if (place.round_index + 1 < place.shoe->rounds.size()) return Place{place.shoe, place.round_index + 1};
    if (!place.shoe->next_shoe) return std::nullopt;
    return at_event(*place.shoe->next_shoe);
}

std::optional<Place> RoundCache::round_before(const Place& place) {
    if (place.round_index > 0) return Place{place.shoe, place.round_index - 1};
    if (place.shoe->first() <= 1) return std::nullopt;
    Place before = at_event(place.shoe->first() - 1);
    if (before.seq() >= place.shoe->first()) return std::nullopt;
    before.record_index = 0;
    return before;
}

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
    std::vector<Event> what_followed = branch.events.empty() ? place_.round().events() : std::vector<Event>();
    std::erase_if(what_followed, [&](const Event& event) { return event.seq <= from.seq; });
    throw_if_refused(advance_what_if(from, command, what_followed, branch.events));
    branch.shown = branch.events.size();
    branch_ = std::move(branch);
}

}  // namespace blackjack::inspector
