// Signatures are nearly all the work of checking a fair game, so a long one has them checked on every core.
#pragma once

#include <blackjack/record.hpp>
#include <blackjack/work.hpp>

namespace blackjack {

struct SignedRecord {
    Record record{};
    bool house_signed = false;   ///< Its seal.
    bool player_signed = false;  ///< The move that it starts, after the last receipt before it.
};

/// Gives a fair game's records in order, and any failure of their source in its place among them.
class SignatureReader {
public:
    /// `latest` is the last receipt before the source's next record.
    SignatureReader(RecordSource& source, std::shared_ptr<const Setup> setup, const Receipt& latest)
        : source_(source), setup_(std::move(setup)), latest_(latest) {}

    /// For one that was taken from the source already.
    SignedRecord check(const Record& record);
    std::optional<SignedRecord> next();

private:
    using Batch = std::deque<SignedRecord>;

    void start_batch();

    RecordSource& source_;
    std::shared_ptr<const Setup> setup_;
    Receipt latest_;
    std::size_t given_ = 0;
    bool source_has_ended_ = false;
    std::exception_ptr failure_;
    Batch ready_;
    std::deque<std::future<Batch>> coming_;
    Workers workers_{reading_threads()};
};

}  // namespace blackjack
