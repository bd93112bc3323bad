#include "inspector/model/jobs/grader.hpp"

#include "engine/analysis/odds/odds.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_waiting = 64;  // rounds that have scrolled away are not worth the wait
constexpr std::size_t most_kept = 10'000;

Seq key_of(const Place& place) { return place.round().records.back().event.seq; }

}  // namespace

Grader::Grader(const Rules& rules, Wake wake) : solver_(make_solver(rules)), worker_(std::move(wake)) {}

std::optional<std::vector<Grade>> Grader::grades(const Place& place) {
    return desk_.with([&](Desk& desk) {
        if (desk.rounds.size() > most_kept) desk.rounds.clear();
        const auto [entry, is_new] = desk.rounds.try_emplace(key_of(place));
        if (is_new) {
            desk.wanted.push_back(place);
            if (desk.wanted.size() > most_waiting) {
                if (key_of(desk.wanted.front()) != entry->first) desk.rounds.erase(key_of(desk.wanted.front()));
                desk.wanted.erase(desk.wanted.begin());
            }
            worker_.post_instead([this] { work(); });
        }
        return entry->second;
    });
}

std::optional<ActionValues> Grader::values(const PlayerView& view) {
    return desk_.with([&](Desk& desk) {
        if (desk.view != view) {
            desk.view = view;
            desk.values.reset();
            worker_.post_instead([this] { work(); });
        }
        return desk.values;
    });
}

void Grader::work() {
    while (worker_.keep_going()) {
        if (const auto view = desk_.with([](const Desk& desk) { return desk.values ? std::nullopt : desk.view; })) {
            solver_->trim();
            const ActionValues values = solver_->values(*view);
            desk_.with([&](Desk& desk) { desk.values = desk.view == view ? std::optional(values) : std::nullopt; });
            continue;
        }
        const auto place = desk_.with([](Desk& desk) -> std::optional<Place> {
            if (desk.wanted.empty()) return std::nullopt;
            Place newest = desk.wanted.back();
            desk.wanted.pop_back();
            return newest;
        });
        if (!place) return;
        auto grades = grade_round(*solver_, place->round().before, place->round().events());
        desk_.with([&](Desk& desk) { desk.rounds[key_of(*place)] = std::move(grades); });
    }
}

}  // namespace blackjack::inspector
