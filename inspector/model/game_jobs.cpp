#include "model/game_jobs.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_waiting = 64;  // rounds that have scrolled away are not worth the wait
constexpr std::size_t most_kept = 10'000;

Seq key_of(const Place& place) { return place.round().last_seq(); }

std::vector<Seq> mistakes_in(const Game& game, Seq first, Seq last, RoundGrader& grader, const Watch& watch) {
    std::vector<Seq> found;
    for (RoundReader rounds = game.rounds_from_shoe_of(first, watch); const CheckedRound* checked = rounds.next();) {
        if (checked->as_found().first_seq() > last) break;
        if (!checked->shoe_is_sound() || checked->number() == 0 || checked->sound().last_seq() < first) continue;
        for (const Grade& grade :
             grader.grades(checked->sound().before, checked->sound().events(), checked->sound().own_box())) {
            if (grade.is_mistake() && grade.seq >= first && grade.seq <= last) found.push_back(grade.seq);
        }
    }
    return found;
}

}  // namespace

Grader::Grader(Yardstick yardstick, Wake wake) : grader_(std::move(yardstick)), job_(std::move(wake)) {}

std::optional<std::vector<Grade>> Grader::grades(const Place& place) {
    if (!place.checked().shoe_is_sound()) return std::vector<Grade>();
    return requests_.with([&](Requests& requests) {
        if (requests.rounds.size() > most_kept) requests.rounds.clear();
        const auto [entry, is_new] = requests.rounds.try_emplace(key_of(place));
        if (is_new) {
            requests.wanted.push_back(place);
            if (requests.wanted.size() > most_waiting) {
                if (key_of(requests.wanted.front()) != entry->first)
                    requests.rounds.erase(key_of(requests.wanted.front()));
                requests.wanted.erase(requests.wanted.begin());
            }
            job_.post([this](const Watch& watch) { work(watch); });
        }
        return entry->second;
    });
}

std::optional<Grade> Grader::advice(const PlayerView& view) {
    return requests_.with([&](Requests& requests) {
        if (requests.view != view) {
            requests.view = view;
            requests.advice.reset();
            job_.post([this](const Watch& watch) { work(watch); });
        }
        return requests.advice;
    });
}

void Grader::work(const Watch& watch) {
    while (true) {
        watch.report("grading", 0, 1);
        if (const auto view = requests_.with(
                [](const Requests& requests) { return requests.advice ? std::nullopt : requests.view; })) {
            const Grade advice = grader_.explained(grader_.advice(*view));
            requests_.with([&](Requests& requests) {
                requests.advice = requests.view == view ? std::optional(advice) : std::nullopt;
            });
            continue;
        }
        const auto place = requests_.with([](Requests& requests) -> std::optional<Place> {
            if (requests.wanted.empty()) return std::nullopt;
            Place newest = requests.wanted.back();
            requests.wanted.pop_back();
            return newest;
        });
        if (!place) return;
        const Round& round = place->checked().sound_with_its_shoe();
        auto grades = grader_.grades(round.before, round.events(), round.own_box());
        for (Grade& grade : grades) grade = grader_.explained(grade);
        requests_.with([&](Requests& requests) { requests.rounds[key_of(*place)] = std::move(grades); });
    }
}

void Results::add(const CheckedRound& round) {
    constexpr std::size_t most_samples = 1200;
    ends_at_damage = ends_at_damage || !round.is_sound();
    if (ends_at_damage || !round.sound().finished() || round.number() <= latest.rounds()) return;
    latest.add(round.sound().after.table.net(round.sound().own_box()));
    if (latest.rounds() % stride_ == 0) samples.push_back(latest);
    if (samples.size() < most_samples) return;
    stride_ *= 2;
    std::erase_if(samples, [&](const Tally& sample) { return sample.rounds() % stride_ != 0; });
}

void ResultSweep::extend_to(const Game& game) {
    job_.post([this, game](const Watch& watch) {
        for (RoundReader rounds = game.reopened().rounds_from_shoe_of(counted_, watch);
             const CheckedRound* round = rounds.next();) {
            counted_ = round->as_found().last_seq();
            results_.with([&](Results& results) { results.add(*round); });
        }
    });
}

GradeSweep::GradeSweep(const Game& game, Yardstick yardstick, Wake wake)
    : reviewer_({.most_listed = 0, .yardstick = std::move(yardstick)}), job_(std::move(wake)) {
    scorecard_.with([](Scorecard& scorecard) { scorecard = Scorecard(most_mistakes_listed); });
    extend_to(game);
}

void GradeSweep::extend_to(const Game& game) {
    job_.post([this, game](const Watch& watch) {
        for (RoundReader rounds = game.reopened().rounds_from_shoe_of(graded_, watch);
             const CheckedRound* checked = rounds.next();) {
            if (!checked->shoe_is_sound()) return;
            const Round& round = checked->sound();
            if (!round.finished() || round.number <= rounds_graded()) continue;
            graded_ = round.after.seq;
            const RoundGrades grades = reviewer_.add(game.id(), round, review_);
            scorecard_.with([&](Scorecard& scorecard) {
                if (grades.bet) scorecard.add(*grades.bet);
                for (const Grade& grade : grades.decisions) scorecard.add(grade);
            });
            const auto expected = static_cast<float>(review_.account.edge + review_.account.mistakes);
            results_.with([&](std::vector<float>& results) { results.push_back(expected); });
        }
    });
}

RoundNumber GradeSweep::rounds_graded() const {
    return results_.with([](const std::vector<float>& results) { return std::ssize(results); });
}

std::optional<double> GradeSweep::without_luck(RoundNumber rounds) const {
    return results_.with([&](const std::vector<float>& results) -> std::optional<double> {
        if (rounds > std::ssize(results)) return std::nullopt;
        return rounds < 1 ? 0 : results[static_cast<std::size_t>(rounds - 1)];
    });
}

NearestMistake nearest_mistake(const Game& game, Seq from, int direction, const Yardstick& yardstick,
                               const Watch& watch) {
    const Game own = game.reopened();
    RoundGrader grader(yardstick);
    // A game is read only forwards, so it is taken a piece at a time from the near end.
    const auto nearest = [&](Seq first, Seq last) -> std::optional<Seq> {
        constexpr Seq piece = 1000;
        for (Seq done = 0; done <= last - first; done += piece) {
            const Seq length = std::min(piece, last - first - done + 1);
            const Seq start = direction > 0 ? first + done : last - done - length + 1;
            const std::vector<Seq> found = mistakes_in(own, start, start + length - 1, grader, watch);
            if (!found.empty()) return direction > 0 ? found.front() : found.back();
        }
        return std::nullopt;
    };
    if (const auto seq = direction > 0 ? nearest(from + 1, own.events()) : nearest(1, from - 1)) return {seq};
    return {direction > 0 ? nearest(1, from) : nearest(from, own.events()), direction};
}

}  // namespace blackjack::inspector
