#pragma once

#include <exception>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "blackjack/record.hpp"
#include "store/system/second_thread.hpp"

namespace blackjack {

/// Gives the records of its source, and any failure in its place among them. Once the source proves long, another
/// thread reads it while the caller is at work. It must not be one that may wait for ever, as a pipe may.
class ReadAhead final : public RecordSource {
public:
    explicit ReadAhead(std::unique_ptr<RecordSource> source) : source_(std::move(source)) {}

    const Record* next() override;

private:
    struct Batch {
        std::vector<Record> records;
        bool is_last = false;
        std::exception_ptr failure{};
    };

    void turn_to_next_batch();
    Batch read_batch(std::vector<Record> room);

    std::unique_ptr<RecordSource> source_;
    bool source_has_ended_ = false;  ///< For the other thread alone.
    std::size_t read_directly_ = 0;
    Batch current_;
    std::size_t position_ = 0;
    std::vector<std::future<Batch>> coming_;
    std::optional<SecondThread> reader_;  ///< Last, so that it ends before what it uses.
};

}  // namespace blackjack
