#include "inspector/model/record/source.hpp"

#include "blackjack/recorder.hpp"
#include "engine/analysis/charts/chart.hpp"
#include "store/log/log_reader.hpp"
#include "store/rounds/log_copy.hpp"
#include "store/sqlite/queries.hpp"
#include "store/system/environment.hpp"

namespace blackjack::inspector {

Source open_source(const std::filesystem::path& file, const std::function<bool()>& keep_going) {
    if (is_database_file(file) || file.extension() == ".db") return {file, file};
    LogReader log(file);
    const auto scratch = std::make_shared<ScratchFolder>();
    Source source{file, scratch->path() / "log.db", scratch};
    ScratchGame copy(source.database);  // it leaves bad lines out; the audit reads the log itself, and names them
    for (const Record* record = log.next(); record != nullptr && keep_going(); record = log.next()) copy.add(*record);
    if (copy.finish().games().empty())
        throw Damage(display_name(file) + " has no readable event; `blackjack verify` tells more");
    return source;
}

Source make_demo() {
    constexpr int demo_rounds = 200;
    constexpr int rounds_between_slips = 5;
    const auto scratch = std::make_shared<ScratchFolder>();
    const std::filesystem::path file = scratch->path() / "demo.db";
    const Setup setup{.seed = "demo", .rules = preset("casino"), .started_by = StartedBy::bot};
    const Chart careful = best_chart(setup.rules);
    const Chart careless = dealer_chart(setup.rules.opponent);

    Recorder recorder = Recorder::start(Database::open_to_write(file, Durability::normal), {setup, now()});
    for (int round = 1; round <= demo_rounds; ++round) {
        recorder.stage(StartRound{one_chip * 10, now()});
        const Chart& chart = round % rounds_between_slips == 0 ? careless : careful;
        while (recorder.state().table.open) recorder.stage(chart.choose(player_view(recorder.state())));
    }
    recorder.commit();
    return {file, file, scratch};
}

}  // namespace blackjack::inspector
