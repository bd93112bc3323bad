#include "store/format/read_ahead.hpp"

#include <utility>

namespace blackjack {
namespace {

constexpr std::size_t records_in_a_batch = 2048;
constexpr std::size_t batches_ahead = 6;

}  // namespace

const Record* ReadAhead::next() {
    if (read_directly_ < records_in_a_batch) {
        ++read_directly_;
        return source_->next();
    }
    while (position_ == current_.records.size() && !current_.is_last) turn_to_next_batch();
    if (position_ < current_.records.size()) return &current_.records[position_++];
    if (current_.failure) std::rethrow_exception(current_.failure);
    return nullptr;
}

void ReadAhead::turn_to_next_batch() {
    if (!reader_) reader_.emplace();
    while (coming_.size() < batches_ahead) {
        coming_.push_back(reader_->run(
            [this, room = std::exchange(current_.records, {})]() mutable { return read_batch(std::move(room)); }));
    }
    current_ = coming_.front().get();
    coming_.erase(coming_.begin());
    position_ = 0;
}

ReadAhead::Batch ReadAhead::read_batch(std::vector<Record> room) {
    Batch batch{.records = std::move(room)};
    batch.records.clear();
    try {
        while (!source_has_ended_ && batch.records.size() < records_in_a_batch) {
            const Record* const record = source_->next();
            source_has_ended_ = record == nullptr;
            if (record != nullptr) batch.records.push_back(*record);
        }
    } catch (...) {
        source_has_ended_ = true;
        batch.failure = std::current_exception();
    }
    batch.is_last = source_has_ended_;
    return batch;
}

}  // namespace blackjack
