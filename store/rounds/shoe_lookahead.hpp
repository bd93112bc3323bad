// A fair game proves a shoe only at its end, so its records are read a shoe ahead of whoever checks them.
#pragma once

#include <deque>
#include <memory>

#include "blackjack/record.hpp"
#include "engine/checking/recorded_shoe.hpp"

namespace blackjack {

/// It gives the same records as its source, and passes a seeded game straight through.
class ShoeLookahead final : public RecordSource {
public:
    /// `setup` is for a source that begins after game_start.
    explicit ShoeLookahead(std::unique_ptr<RecordSource> source, const std::shared_ptr<const Setup>& setup = nullptr);

    const Record* next() override;
    /// Of the shoe that the last record belongs to. Null in a seeded game.
    const std::shared_ptr<const CardSource>& cards() const { return cards_; }

private:
    void note_setup(const std::shared_ptr<const Setup>& setup);
    /// Takes one more record into `waiting_`, if there is one.
    bool read_one();
    void read_shoe();

    std::unique_ptr<RecordSource> source_;
    std::shared_ptr<const Setup> setup_;
    bool source_has_ended_ = false;
    ProvedSecret last_proved_;
    std::deque<Record> waiting_;
    Record current_;
    std::shared_ptr<const CardSource> cards_;
};

}  // namespace blackjack
