#include "inspector/model/game_jobs.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_waiting = 64;  // rounds that have scrolled away are not worth the wait
constexpr std::size_t most_kept = 10'000;

Seq key_of(const Place& place) { return place.round().last_seq(); }

}  // namespace

Grader::Grader(Yardstick yardstick, Wake wake) : grader_(std::move(yardstick)), worker_(std::move(wake)) {}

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
            worker_.post_instead([this] { work(); });
        }
        return entry->second;
    });
}

std::optional<Grade> Grader::advice(const PlayerView& view) {
    return requests_.with([&](Requests& requests) {
        if (requests.view != view) {
            requests.view = view;
            requests.advice.reset();
            worker_.post_instead([this] { work(); });
        }
        return requests.advice;
    });
}

void Grader::work() {
    while (worker_.keep_going()) {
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
        auto grades = grader_.grades(round.before, round.events());
        for (Grade& grade : grades) grade = grader_.explained(grade);
        requests_.with([&](Requests& requests) { requests.rounds[key_of(*place)] = std::move(grades); });
    }
}

}  // namespace blackjack::inspector
