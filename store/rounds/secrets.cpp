#include "store/rounds/secrets.hpp"

#include "blackjack/player_view.hpp"
#include "store/format/event_json.hpp"

namespace blackjack {

bool Secrets::hides(const Event& event, const Round& round) const {
    if (event.setup) return hides_seed();
    // A `reveal` in a round that is open is one that the rules expect and the record has not come to.
    const bool names_hole_card = event.face_down || (event.kind == Kind::reveal && round.after.table.hole_hidden);
    return names_hole_card && hides_hole_card(round);
}

Event Secrets::shown(const Event& event, const Round& round) const {
    if (!hides(event, round)) return event;
    Event seen = as_player_sees(event);
    seen.card.reset();
    return seen;
}

std::string Secrets::shown_line(const Record& record, const Round& round) const {
    if (record.event.setup && hides_seed()) return player_line(record);
    return log_line({.event = shown(record.event, round), .seal = record.seal});
}

}  // namespace blackjack
