#include "store/rounds/secrets.hpp"

#include "blackjack/player_view.hpp"
#include "store/record/event_json.hpp"

namespace blackjack {

bool Secrets::hides(const Event& event, const Round& round) const {
    if (event.setup) return hides_seed();
    return event.face_down && hides_hole_card(round);
}

Event Secrets::shown(const Event& event, const Round& round) const {
    return hides(event, round) ? as_player_sees(event) : event;
}

Fault Secrets::shown(Fault fault, bool its_round_is_closed) const {
    const bool holds_events = fault.check == Check::cards || fault.check == Check::rules;
    const bool may_hold_seed = fault.seq <= 1 || fault.round == 0;
    if (holds_events && hides_cards(its_round_is_closed && !may_hold_seed)) fault.recorded = fault.expected = "";
    return fault;
}

std::string Secrets::shown_line(const Record& record, const Round& round) const {
    if (record.event.setup && hides_seed()) return player_line(record);
    return log_line({.event = shown(record.event, round), .seal = record.seal, .signature = record.signature});
}

}  // namespace blackjack
