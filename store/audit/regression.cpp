#include "store/audit/regression.hpp"

#include "engine/checking/replay.hpp"

namespace blackjack {
namespace {

/// Walks a record an event at a time, keeping the round around it.
class Walker {
public:
    explicit Walker(std::unique_ptr<RecordSource> source) : rounds_(std::move(source)) {}

    const Record* next() {
        if (round_ == nullptr || ++index_ == round_->records.size()) {
            const Round* const following = rounds_.next();
            if (following == nullptr) return nullptr;
            round_ = following;
            index_ = 0;
        }
        return &round_->records[index_];
    }

    PlaceInRound place() const { return round_ == nullptr ? PlaceInRound{} : PlaceInRound{*round_, index_}; }

private:
    RoundReader rounds_;
    const Round* round_ = nullptr;
    std::size_t index_ = 0;
};

Event without_time_or_provenance(Event event) {
    event.at.reset();
    if (event.setup)
        event.setup = std::make_shared<const Setup>(Setup{event.setup->seed, event.setup->rules, event.setup->stacked});
    return event;
}

}  // namespace

std::optional<Regression> find_regression(std::unique_ptr<RecordSource> record) {
    Walker walker(std::move(record));
    Replay replay;
    while (const Record* next = walker.next()) {
        if (!next->unreadable.empty())
            return Regression{walker.place(), "this is no readable event: " + next->unreadable};
        if (auto found = replay.step(next->event)) return Regression{walker.place(), found->reason, found->expected};
    }
    if (auto found = replay.finish()) return Regression{walker.place(), found->reason, found->expected};
    return std::nullopt;
}

std::optional<std::pair<PlaceInRound, PlaceInRound>> find_parting(std::unique_ptr<RecordSource> left,
                                                                  std::unique_ptr<RecordSource> right) {
    Walker first(std::move(left));
    Walker second(std::move(right));
    while (true) {
        const Record* const one = first.next();
        const Record* const other = second.next();
        if (one == nullptr && other == nullptr) return std::nullopt;
        const bool both_readable =
            one != nullptr && other != nullptr && one->unreadable.empty() && other->unreadable.empty();
        if (!both_readable || !(without_time_or_provenance(one->event) == without_time_or_provenance(other->event)))
            return std::pair(first.place(), second.place());
    }
}

}  // namespace blackjack
