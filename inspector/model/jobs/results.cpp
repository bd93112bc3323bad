#include "inspector/model/jobs/results.hpp"

namespace blackjack::inspector {

void Results::add(const CheckedRound& round) {
    constexpr std::size_t most_samples = 1200;
    ends_at_damage = ends_at_damage || !round.is_sound();
    if (ends_at_damage || !round.sound().finished() || round.number() <= latest.rounds()) return;
    latest.add(round.sound().after.table.net());
    if (latest.rounds() % stride_ == 0) samples.push_back(latest);
    if (samples.size() < most_samples) return;
    stride_ *= 2;
    std::erase_if(samples, [&](const Tally& sample) { return sample.rounds() % stride_ != 0; });
}

ResultSweep::ResultSweep(GameFile file, const Game& game, Wake wake)
    : file_(std::move(file)), worker_(std::move(wake)) {
    extend_to(game);
}

void ResultSweep::extend_to(const Game& game) {
    worker_.post_instead([this, game] { count_up_to(game); });
}

void ResultSweep::count_up_to(const Game& game) {
    RoundReader rounds = file_.reopened().same_game(game).rounds_from_shoe_of(counted_.value_or(1));
    for (const CheckedRound* round = rounds.next(); round != nullptr && worker_.keep_going(); round = rounds.next()) {
        // A disclosure can lengthen a round that has been counted, and show up one that was sound until then.
        if (counted_ && round->as_found().last_seq() <= *counted_ && round->is_sound()) continue;
        counted_ = round->as_found().last_seq();
        results_.with([&](Results& results) { results.add(*round); });
    }
}

}  // namespace blackjack::inspector
