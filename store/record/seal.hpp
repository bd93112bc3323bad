// The chain of seals. docs/format.md describes it byte for byte.
#pragma once

#include <utility>

#include <blackjack/record.hpp>
#include <blackjack/table.hpp>

#include "engine/dealing/crypto.hpp"

namespace blackjack {

/// Whether an event carries a seal, given the table after it.
inline bool is_sealed(const Event& event, const Table& after) {
    return event.kind == Kind::game_start || event.kind == Kind::disclose ||
           (event.kind == Kind::settle && !after.open);
}

class Chain {
public:
    void add(const Event& event);
    /// The seal of the events added since the last one.
    Seal close();
    void continue_from(const Seal& seal);

private:
    std::string pending_;
};

/// Turns a game's events into records, with seals, tallies and signatures where they belong.
class Sealer {
public:
    Sealer() = default;
    explicit Sealer(const Checkpoint& checkpoint) : last_(checkpoint) { chain_.continue_from(checkpoint.receipt.seal); }

    void sign_with(SigningKey key) { key_ = std::move(key); }

    Record record(const Event& event);
    const Checkpoint& last() const { return last_; }

private:
    Chain chain_;
    Table table_;
    Checkpoint last_;
    std::optional<SigningKey> key_;
};

}  // namespace blackjack
