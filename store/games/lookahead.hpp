// A fair game is read ahead of whoever checks it: for its signatures, and in format 2 for the secret that ends a shoe.
#pragma once

#include "engine/dealing/fair_shoes.hpp"
#include "store/games/signatures.hpp"

namespace blackjack {

/// It gives the same records as its source, and passes a seeded game straight through.
class Lookahead final : public RecordSource {
public:
    /// `setup` and `latest` are for a source that begins after game_start.
    explicit Lookahead(std::unique_ptr<RecordSource> source, const std::shared_ptr<const Setup>& setup = nullptr,
                       const Receipt& latest = {});

    const Record* next() override;
    /// In a fair game, the last record.
    const SignedRecord& signed_record() const { return current_; }
    /// Of the shoe that the last record belongs to. Null unless the game is dealt by the shoe.
    const std::shared_ptr<const Dealing>& dealing() const { return dealing_; }

private:
    void note_setup(const std::shared_ptr<const Setup>& setup, const Receipt& latest);
    /// Takes one more record into `waiting_`, if there is one.
    bool read_one();
    void read_shoe();

    std::unique_ptr<RecordSource> source_;
    std::shared_ptr<const Setup> setup_;
    std::unique_ptr<SignatureReader> signed_source_;
    ProvedSecret last_proved_;
    std::deque<SignedRecord> waiting_;
    SignedRecord current_;
    std::shared_ptr<const Dealing> dealing_;
};

}  // namespace blackjack
