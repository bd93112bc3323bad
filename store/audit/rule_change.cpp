// A recorded game, read as if it had been played under other rules.
#include <blackjack/game.hpp>
#include <blackjack/regression.hpp>

#include "store/record/sources.hpp"

namespace blackjack {
namespace {

Setup changed(Setup setup, const RuleChange& change) {
    setup.rules = change(setup.rules);
    try {
        validate(setup);
    } catch (const Error& error) {
        throw Error(Cause::rules_do_not_fit, error.what());
    }
    return setup;
}

class ChangedRecords final : public RecordSource {
public:
    ChangedRecords(RoundReader rounds, RuleChange change, Sight sight)
        : rounds_(std::move(rounds)), change_(std::move(change)), secrets_(sight, true) {}

    const Record* next() override {
        while (left_.empty()) {
            const CheckedRound* const checked = rounds_.next();
            if (checked == nullptr) return nullptr;
            if (checked->number() == 0 || !secrets_.hides_hole_card(checked->as_found()))
                left_ = checked->as_found().records;
        }
        const Record& own = std::exchange(left_, left_.subspan(1)).front();
        record_ = {.event = own.event, .unreadable = own.unreadable, .line = own.line};
        if (own.event.setup) record_.event.setup = std::make_shared<const Setup>(changed(*own.event.setup, change_));
        return &record_;
    }

private:
    RoundReader rounds_;
    RuleChange change_;
    Secrets secrets_;
    std::span<const Record> left_;  ///< Of the round in hand.
    Record record_;
};

}  // namespace

RoundReader under_other_rules(RoundReader recorded, RuleChange change, Sight sight) {
    if (!change) return recorded;
    return {std::make_unique<ChangedRecords>(std::move(recorded), std::move(change), sight), GameId{1}, Sealing::none};
}

bool changes_rules_of(const std::filesystem::path& log, const RuleChange& change) {
    const auto setup = change ? LogReader(log, SealsAndTimes::ignore).next()->event.setup : nullptr;
    return setup && changed(*setup, change) != *setup;
}

}  // namespace blackjack
