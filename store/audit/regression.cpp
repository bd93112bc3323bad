#include <blackjack/regression.hpp>
#include <fmt/format.h>

#include "engine/game/replay.hpp"
#include "store/record/sources.hpp"

namespace blackjack {
namespace {

/// Walks a record an event at a time, keeping the round around it.
class Walker {
public:
    explicit Walker(RoundReader rounds) : rounds_(std::move(rounds)) {}

    const Record* next() {
        if (round_ != nullptr && ++index_ < round_->as_found().records.size())
            return &round_->as_found().records[index_];
        return next_round() ? &round_->as_found().records.front() : nullptr;
    }

    /// Goes to the first record of the next round, if there is one.
    bool next_round() {
        const CheckedRound* const following = rounds_.next();
        if (following == nullptr) return false;
        round_ = following;
        index_ = 0;
        if (!damage_) damage_ = round_->damage();
        return true;
    }

    const CheckedRound& round() const { return *round_; }
    PlaceInRound place() const { return round_ == nullptr ? PlaceInRound{} : PlaceInRound{round_->as_found(), index_}; }
    /// The first in the rounds so far.
    const SharedDamage& damage() const { return damage_; }

    /// Whether the record ends in an open round. This reads the rest of it.
    bool ends_open() {
        const auto is_open = [](const CheckedRound& each) { return each.number() > 0 && !each.as_found().is_closed; };
        bool open = round_ != nullptr && is_open(*round_);
        while (const CheckedRound* later = rounds_.next()) open = is_open(*later);
        return open;
    }

private:
    RoundReader rounds_;
    const CheckedRound* round_ = nullptr;
    std::size_t index_ = 0;
    SharedDamage damage_;
};

/// Only a seeded game's start and open round hold secrets, so for any other place the rest need not be read.
PlaceInRound with_openness(PlaceInRound place, Walker& walker) {
    place.game_is_open =
        !place.round.after.is_fair() && (!place.round.is_closed || !place.round.finished()) && walker.ends_open();
    return place;
}

Event without_time_or_provenance(Event event) {
    event.at.reset();
    if (!event.setup) return event;
    Setup setup = *event.setup;
    setup.started_by = {};
    setup.origin.reset();
    setup.label.clear();
    event.setup = std::make_shared<const Setup>(std::move(setup));
    return event;
}

Event shown_expected(const Regression& found, Secrets secrets) {
    Event event = *found.fault->expected.event;
    if (secrets.hides_hole_card(found.place.round)) event.card.reset();  // it may be one that has not been dealt
    return event;
}

}  // namespace

bool same_play(const Record* one, const Record* other) {
    return one != nullptr && other != nullptr && one->unreadable.empty() && other->unreadable.empty() &&
           without_time_or_provenance(one->event) == without_time_or_provenance(other->event);
}

bool have_one_seed(const Round& one, const Round& other) {
    return one.after.setup && other.after.setup && !one.after.is_fair() &&
           one.after.setup->seed == other.after.setup->seed;
}

std::optional<Game> RecordName::stored_game(const Watch& watch) const {
    if (!game && !GameFile::is_database(file)) return std::nullopt;
    return GameFile::open_database(file, watch).game(game);
}

RecordName parse_record_name(const std::string& text, const std::filesystem::path& database) {
    if (std::error_code unreachable; std::filesystem::exists(text, unreachable)) return {text};
    const std::size_t colon = text.rfind(':');
    const auto game = parse_integer(colon == std::string::npos ? text : text.substr(colon + 1));
    if (!game) return {text};
    return {colon == std::string::npos ? database : std::filesystem::path(text.substr(0, colon)), GameId{*game}};
}

RoundReader read_log_for_its_play(const std::filesystem::path& log, const Watch& watch) {
    return {read_log(log, watch, SealsAndTimes::ignore), GameId{1}, Sealing::none};
}

std::string PlaceInRound::line(Secrets secrets) const {
    if (record() == nullptr) return "(the record ends here)";
    if (!record()->unreadable.empty()) return fmt::format("(unreadable: {})", record()->unreadable);
    return secrets.shown_line({.event = record()->event}, round);
}

std::string Regression::expected_line(Secrets secrets) const {
    if (!fault || !fault->expected.event) return "";
    return secrets.shown_line({shown_expected(*this, secrets)}, place.round);
}

Change Regression::change(Secrets secrets) const {
    if (!fault) return {"the record is damaged", ""};
    Fault shown = *fault;
    if (shown.expected.event) shown.expected = Exhibit::of(shown_expected(*this, secrets));
    const State before = place.index == 0 ? place.round.before : place.round.state_after(place.index - 1);
    if (place.record() == nullptr) return tell_change(before, nullptr, shown);
    const Event recorded = secrets.shown(place.record()->event, place.round);
    return tell_change(before, &recorded, shown);
}

std::optional<Regression> find_regression(RoundReader rounds) {
    // The reader has replayed each round already. From the first that it faults, it is done again to find the event.
    Walker walker(std::move(rounds));
    do {
        if (!walker.next_round()) return std::nullopt;
    } while (walker.round().is_sound());

    const bool as_sealed = walker.round().matches_seal();
    Regression found{walker.place(), std::nullopt, walker.damage()};
    Replay replay(found.place.round.before);
    std::optional<Fault> difference;
    for (const Record* record = &walker.round().as_found().records.front(); record != nullptr; record = walker.next()) {
        replay.deal_by(walker.round().as_found().after.dealing);
        difference = record->unreadable.empty() ? replay.step(record->event) : fault_of_unreadable(*record);
        if (difference) break;
    }
    if (!difference) difference = replay.finish();
    if (difference) found = {walker.place(), difference, as_sealed ? nullptr : walker.damage()};
    found.place = with_openness(std::move(found.place), walker);
    return found;
}

const PlaceInRound& Divergence::telling_side() const {
    if (right.record() == nullptr) return left;
    return left.record() != nullptr && left.record()->unreadable.empty() ? left : right;
}

Secrets Divergence::secrets_of(const PlaceInRound& side, Sight sight) const {
    const auto hides_hole_card = [&](const PlaceInRound& place) {
        return place.round.number > 0 && Secrets(sight, place.game_is_open).hides_hole_card(place.round);
    };
    return {hides_hole_card(left) || hides_hole_card(right) ? Sight::player : sight, side.game_is_open};
}

Comparison compare(RoundReader left, RoundReader right) {
    Walker first(std::move(left));
    Walker second(std::move(right));
    const Record* one = nullptr;
    const Record* other = nullptr;
    do {
        one = first.next();
        other = second.next();
    } while (same_play(one, other));

    Comparison comparison{std::nullopt, {first.damage(), second.damage()}};
    if (one == nullptr && other == nullptr) return comparison;
    Divergence& parting =
        comparison.parting.emplace(with_openness(first.place(), first), with_openness(second.place(), second));
    if (have_one_seed(parting.left.round, parting.right.round))
        parting.left.game_is_open = parting.right.game_is_open =
            parting.left.game_is_open || parting.right.game_is_open;
    return comparison;
}

}  // namespace blackjack
