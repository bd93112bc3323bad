#include "inspector/model/jobs/mistake_hunt.hpp"

#include <algorithm>

namespace blackjack::inspector {

MistakeHunt::MistakeHunt(const GameFile& file, const Game& game, Seq from, int direction, Yardstick yardstick,
                         Wake wake)
    : direction_(direction), grader_(std::move(yardstick)), worker_(std::move(wake)) {
    worker_.post([this, file, game, from] {
        const Game own = file.reopened().same_game(game);
        const Seq last_before = direction_ > 0 ? from : from - 1;
        for (const bool went_round : {false, true}) {
            const bool looks_after = (direction_ > 0) != went_round;
            const auto seq = looks_after ? nearest(own, last_before + 1, own.events()) : nearest(own, 1, last_before);
            if (!seq) continue;
            found_.with([&](std::optional<Found>& found) { found = Found{*seq, went_round}; });
            return;
        }
    });
}

// A game is read only forwards, so it is taken a piece at a time from the near end.
std::optional<Seq> MistakeHunt::nearest(const Game& game, Seq first, Seq last) {
    constexpr Seq piece = 1000;
    for (Seq done = 0; done <= last - first && worker_.keep_going(); done += piece) {
        const Seq length = std::min(piece, last - first - done + 1);
        const Seq start = direction_ > 0 ? first + done : last - done - length + 1;
        const std::vector<Seq> found = mistakes(game, start, start + length - 1);
        if (!found.empty()) return direction_ > 0 ? found.front() : found.back();
    }
    return std::nullopt;
}

std::vector<Seq> MistakeHunt::mistakes(const Game& game, Seq first, Seq last) {
    std::vector<Seq> found;
    for (RoundReader rounds = game.rounds_from_shoe_of(first); const CheckedRound* checked = rounds.next();) {
        if (checked->as_found().first_seq() > last || !worker_.keep_going()) break;
        if (!checked->shoe_is_sound() || checked->number() == 0 || checked->sound().last_seq() < first) continue;
        for (const Grade& grade : grader_.grades(checked->sound().before, checked->sound().events())) {
            if (grade.is_mistake() && grade.seq >= first && grade.seq <= last) found.push_back(grade.seq);
        }
    }
    return found;
}

}  // namespace blackjack::inspector
