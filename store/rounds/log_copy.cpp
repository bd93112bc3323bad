#include "store/rounds/log_copy.hpp"

#include "store/sqlite/append.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_at_once = 4096;
constexpr Seq widest_gap = 1000;

}  // namespace

void ScratchGame::add(const Record& record) {
    if (!record.unreadable.empty() || record.event.seq <= last_ || record.event.seq > last_ + widest_gap) return;
    last_ = record.event.seq;
    batch_.push_back(sealer_.record(record.event));
    if (record.seal) batch_.back().seal = record.seal;
    if (batch_.size() == records_at_once) finish();
}

const Database& ScratchGame::finish() {
    transact(database_, [&](Appender& appender) { appender.insert(game, batch_); });
    batch_.clear();
    return database_;
}

}  // namespace blackjack
