#include "store/rounds/excerpt.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/event_traits.hpp"
#include "store/format/event_json.hpp"
#include "store/format/seal.hpp"

namespace blackjack {

// The events are copied and not played again, so that a round the engine got wrong stays wrong in its test.
std::string excerpt_log(const Round& round, Timestamp game_started) {
    round.require_intact();  // sealing it afresh must not launder a forgery
    if (!round.finished())
        throw Error(fmt::format("round {} is not finished: `blackjack play --resume` continues it", round.number));
    const Record& last = round.records.back();
    if (!last.seal || !round.after.setup)
        throw Damage(fmt::format("round {} is damaged; `blackjack verify` tells more", round.number));

    Setup setup{.seed = "excerpt",
                .rules = round.after.rules(),
                .started_by = round.after.setup->started_by,
                .origin = Origin{round.number, receipt_text({last.event.seq, *last.seal})}};
    std::vector<Event> events{{.kind = Kind::game_start, .at = game_started}, {.kind = Kind::shuffle, .shoe = 1}};
    for (const Event& event : round.events()) {
        if (takes_card(event.kind) && event.card) setup.stacked.push_back(*event.card);
        if (!is_shuffle(event.kind)) events.push_back(event);
    }
    events.front().setup = std::make_shared<const Setup>(std::move(setup));

    Sealer sealer;
    std::string log;
    Seq seq = 0;
    for (Event& event : events) {
        event.seq = ++seq;
        event.round = event.setup ? 0 : 1;
        log.append(log_line(sealer.record(event))).push_back('\n');
    }
    return log;
}

}  // namespace blackjack
