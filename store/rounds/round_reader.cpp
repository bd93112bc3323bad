#include "store/rounds/round_reader.hpp"

#include <utility>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr std::size_t most_records = 256;  // no real round has half as many

}  // namespace

std::vector<Event> Round::events() const {
    std::vector<Event> readable;
    for (const Record& record : records) {
        if (record.unreadable.empty()) readable.push_back(record.event);
    }
    return readable;
}

Timestamp Round::started() const {
    for (const Record& record : records) {
        if (record.event.at) return *record.event.at;
    }
    return {};
}

std::string Round::action_letters() const {
    std::string letters;
    for (const Record& record : records) {
        if (const auto action = action_of(record.event)) letters += letter(*action);
    }
    return letters;
}

void Round::require_readable() const {
    for (const Record& record : records) {
        if (record.unreadable.empty()) continue;
        throw Damage(
            fmt::format("event {} is damaged: {}; `blackjack verify` tells more", record.event.seq, record.unreadable));
    }
}

bool Round::matches_seal() const {
    if (!records.back().seal) return after.table.open;
    Chain chain;
    if (previous_seal) chain.continue_from(*previous_seal);
    for (const Record& record : records) chain.add(record.event);
    return chain.close() == records.back().seal;
}

void Round::require_intact() const {
    require_readable();
    if (!matches_seal())
        throw Damage(fmt::format("round {} does not match its seal; `blackjack verify` tells more", number));
}

RoundReader::RoundReader(std::unique_ptr<RecordSource> source, State start, std::optional<Seal> last_seal)
    : source_(std::move(source)), waiting_(source_->next()), round_{.after = std::move(start)}, last_seal_(last_seal) {}

const Round* RoundReader::next() {
    if (waiting_ == nullptr) return nullptr;
    round_.before = round_.after;
    round_.records.clear();
    round_.number = waiting_->unreadable.empty() ? waiting_->event.round : round_.before.round;
    for (bool begun = false; waiting_ != nullptr && round_.records.size() < most_records; waiting_ = source_->next()) {
        const Event& event = waiting_->event;
        const bool readable = waiting_->unreadable.empty();
        if (begun && readable && (event.kind == Kind::round_start || starts_shoe(event))) break;
        begun = begun || !readable || !starts_shoe(event);
        if (readable) apply(round_.after, event);
        round_.records.push_back(*waiting_);
    }
    round_.previous_seal = std::exchange(last_seal_, round_.records.back().seal);
    return &round_;
}

RoundReader read_from_shoe(const Database& database, const GameSummary& game, Seq seq) {
    const auto shuffle = shuffle_at_or_before(database, game.game, seq);
    if (!shuffle) return RoundReader(read_range(database, game.game, {.last = game.events}));
    const Checkpoint before = checkpoint_at_or_before(database, game.game, shuffle->seq).value_or(Checkpoint{});
    return RoundReader(read_range(database, game.game, {shuffle->seq, game.events}),
                       state_before_shoe(game.setup, *shuffle), before.receipt.seal);
}

Round read_round(const Database& database, const GameSummary& game, RoundNumber number) {
    if (number < 1 || number > game.last_round()) {
        throw Error(fmt::format("game {} has no round {}: it has {}", blackjack::number(game.game), number,
                                count_of(game.last_round(), "round")));
    }
    RoundReader reader = read_from_shoe(database, game, first_seq_of_round(database, game, number));
    for (const Round* round = reader.next(); round != nullptr && round->number <= number; round = reader.next()) {
        if (round->number == number) return *round;
    }
    throw Damage(fmt::format("round {} is missing from game {}; `blackjack verify` tells more", number,
                             blackjack::number(game.game)));
}

}  // namespace blackjack
