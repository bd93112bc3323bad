#include "inspector/model/record/demo.hpp"

#include "blackjack/recorder.hpp"
#include <blackjack/strategy.hpp>
#include "store/system/environment.hpp"

namespace blackjack::inspector {
namespace {

void record_demo(const Database& database) {
    constexpr int demo_rounds = 200;
    constexpr int rounds_between_slips = 5;
    const Setup setup{.seed = "demo", .rules = preset("casino"), .started_by = StartedBy::bot};
    const Chart careful = best_chart(setup.rules);
    const Chart careless = dealer_chart(setup.rules.opponent);

    Recorder recorder = Recorder::start(database, {setup, now()});
    for (int round = 1; round <= demo_rounds; ++round) {
        recorder.stage(StartRound{one_chip * 10, now()});
        const Chart& chart = round % rounds_between_slips == 0 ? careless : careful;
        while (recorder.state().table.open) recorder.stage(chart.choose(player_view(recorder.state())));
    }
    recorder.commit();
}

}  // namespace

GameFile make_demo() { return GameFile::scratch("demo", record_demo); }

}  // namespace blackjack::inspector
