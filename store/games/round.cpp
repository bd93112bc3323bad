#include <blackjack/games.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/player_view.hpp>
#include <fmt/format.h>

namespace blackjack {

std::optional<Receipt> Round::settled_receipt() const {
    const auto is_not_disclosure = [](const Record& record) { return record.event.kind != Kind::disclose; };
    const auto last = std::find_if(records.rbegin(), records.rend(), is_not_disclosure);
    return last == records.rend() ? std::nullopt : last->receipt();
}

bool Round::holds(const Receipt& receipt) const {
    return std::ranges::any_of(records, [&](const Record& record) { return record.receipt() == receipt; });
}

State Round::state_after(std::size_t index) const {
    State state = before;
    for (const Record& record : std::span(records).first(index + 1)) {
        if (record.unreadable.empty()) apply(state, record.event);
    }
    return state;
}

std::vector<Event> Round::events() const {
    std::vector<Event> readable;
    for (const Record& record : records) {
        if (record.unreadable.empty()) readable.push_back(record.event);
    }
    return readable;
}

Timestamp Round::started() const {
    for (const Record& record : records) {
        if (record.event.at) return *record.event.at;
    }
    return {};
}

std::string Round::action_letters(std::optional<BoxNumber> box) const {
    std::string letters;
    for (const Record& record : records) {
        if (box && record.event.box.value_or(1) != *box) continue;
        if (const auto action = action_of(record.event)) letters += letter(*action);
    }
    return letters;
}

bool CheckedRound::matches_seal() const {
    const auto breaks_it = [](const Fault& fault) {
        return fault.check() != Check::cards && fault.check() != Check::rules;
    };
    return !(damage_ && !damage_->round) && round_.receipt() && std::ranges::none_of(faults_, breaks_it);
}

const Round& CheckedRound::sound() const {
    if (!is_sound()) throw Damage(damage_text(damage_));
    return round_;
}

const Round& CheckedRound::sound_with_its_shoe() const {
    if (is_sound() && !shoe_is_sound())
        throw Damage(fmt::format("{}, and round {} is from the same shoe", damage_text(shoe_damage_), number()));
    return sound();
}

bool Secrets::hides(const Event& event, const Round& round) const {
    if (event.setup) return hides_seed();
    return event.face_down && hides_hole_card(round);
}

Event Secrets::shown(const Event& event, const Round& round) const {
    return hides(event, round) ? as_player_sees(event) : event;
}

Fault Secrets::shown(Fault fault, bool its_round_is_closed) const {
    const bool holds_events = fault.check() == Check::cards || fault.check() == Check::rules;
    const bool may_hold_seed = fault.seq <= 1 || fault.round == 0;
    if (holds_events && hides_cards(its_round_is_closed && !may_hold_seed)) fault.recorded = fault.expected = {};
    return fault;
}

std::string Secrets::shown_line(const Record& record, const Round& round) const {
    if (record.event.setup && hides_seed()) return player_line(record);
    return log_line({.event = shown(record.event, round), .seal = record.seal, .signature = record.signature});
}

}  // namespace blackjack
