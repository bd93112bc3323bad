#include "store/games/signatures.hpp"

#include <blackjack/game.hpp>

namespace blackjack {
namespace {

constexpr std::size_t records_in_a_batch = 64;  // a few milliseconds of work

/// It moves `latest` on.
void check_signatures(SignedRecord& each, const Setup& setup, Receipt& latest) {
    const Record& record = each.record;
    const Event& event = record.event;
    if (setup.player && record.unreadable.empty() && starts_move(event))
        each.player_signed = is_signed_by(*setup.player, latest, move_text(event), event.client_seed);
    if (!record.seal) return;
    latest = *record.receipt();
    each.house_signed = is_signed_by(setup.house->key, latest);
}

}  // namespace

SignedRecord SignatureReader::check(const Record& record) {
    SignedRecord each{record};
    check_signatures(each, *setup_, latest_);
    return each;
}

std::optional<SignedRecord> SignatureReader::next() {
    // Whoever wants one round should not pay for many, so it reads no further ahead than it has already come.
    const std::size_t batches_ahead = std::min(given_++ / records_in_a_batch, 4 * reading_threads());
    if (batches_ahead == 0) {
        const Record* const record = source_has_ended_ ? nullptr : source_.next();
        source_has_ended_ = record == nullptr;
        return record == nullptr ? std::nullopt : std::optional(check(*record));
    }
    while (ready_.empty()) {
        while (!source_has_ended_ && coming_.size() <= batches_ahead) start_batch();
        if (coming_.empty() && failure_) std::rethrow_exception(failure_);
        if (coming_.empty()) return std::nullopt;
        ready_ = coming_.front().get();
        coming_.pop_front();
    }
    SignedRecord first = std::move(ready_.front());
    ready_.pop_front();
    return first;
}

void SignatureReader::start_batch() {
    Batch batch;
    const Receipt before = latest_;
    try {
        while (!source_has_ended_ && batch.size() < records_in_a_batch) {
            const Record* const record = source_.next();
            source_has_ended_ = record == nullptr;
            if (record != nullptr)
                latest_ = batch.emplace_back(SignedRecord{*record}).record.receipt().value_or(latest_);
        }
    } catch (...) {
        source_has_ended_ = true;
        failure_ = std::current_exception();
    }
    coming_.push_back(workers_.run([batch = std::move(batch), setup = setup_, latest = before]() mutable {
        for (SignedRecord& each : batch) check_signatures(each, *setup, latest);
        return std::move(batch);
    }));
}

}  // namespace blackjack
