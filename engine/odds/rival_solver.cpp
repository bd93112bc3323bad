#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

// Values by keys of one word, in one flat table. With millions of them a map's nodes would take most of the time.

class FlatMemo {
public:
    /// `work_out()` is called only if the value is not known, and may ask for other values. No key may be 0.
    template <typename WorkOut>
    double value(std::uint64_t key, WorkOut work_out) {
        if (slots_.empty()) grow();
        if (const Slot& slot = slot_for(key); slot.key == key) return slot.value;
        const double found = work_out();
        if (4 * ++size_ > 3 * slots_.size()) grow();
        slot_for(key) = {key, found};
        return found;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        double value = 0;
    };

    /// Its own, or else the empty one where it belongs.
    Slot& slot_for(std::uint64_t key) {
        constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;  // Fibonacci hashing
        std::size_t place = (key * golden) >> (64U - bits_);
        while (slots_[place].key != key && slots_[place].key != 0) place = (place + 1) & (slots_.size() - 1);
        return slots_[place];
    }

    void grow() {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::size_t{1} << ++bits_));
        for (const Slot& slot : old) {
            if (slot.key != 0) slot_for(slot.key) = slot;
        }
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
    unsigned bits_ = 2;
};

// Exact values against a rival, where every card lies face up and the two sides take turns.

/// `CardCounts` in one word: six bits for each value, and the rest for the tens.
class PackedCounts {
public:
    PackedCounts() = default;
    explicit PackedCounts(const CardCounts& counts) : size_(counts.size()) {
        for (int points = ace_points; points <= ten_points; ++points)
            bits_ += one(points) * static_cast<std::uint64_t>(counts[points]);
    }

    int operator[](int points) const {
        return static_cast<int>(bits_ >> shift(points) & (points == ten_points ? 255U : 63U));
    }
    int size() const { return size_; }
    std::uint64_t bits() const { return bits_; }

    PackedCounts without(int points) const {
        PackedCounts rest = *this;
        rest.bits_ -= one(points);
        --rest.size_;
        return rest;
    }

private:
    static constexpr unsigned shift(int points) { return 6 * static_cast<unsigned>(points - ace_points); }
    static constexpr std::uint64_t one(int points) { return std::uint64_t{1} << shift(points); }

    std::uint64_t bits_ = 0;
    int size_ = 0;
};

struct Duel {
    PackedCounts shoe;
    Total player;
    Total rival;
    bool may_refill = false;  ///< From the discards of the round that was last asked about.

    std::uint64_t key() const { return shoe.bits() << 2U | (may_refill ? 3U : 1U); }
};

/// A table for each pair of totals, so that no key need hold them, and growing never takes much room at once.
class DuelMemo {
public:
    template <typename WorkOut>
    double value(const Duel& duel, WorkOut work_out) {
        return tables_[index(duel.player) * totals + index(duel.rival)].value(duel.key(), [&] {
            ++size_;
            return work_out();
        });
    }
    std::size_t size() const { return size_; }

private:
    static constexpr std::size_t totals = 2 * std::size_t{best_total + 1};
    static std::size_t index(Total total) {
        return 2 * static_cast<std::size_t>(total.hard()) + (total.soft() ? 1 : 0);
    }

    std::vector<FlatMemo> tables_ = std::vector<FlatMemo>(totals * totals);
    std::size_t size_ = 0;
};

class RivalSolver final : public Solver {
public:
    RivalSolver(const Rules& rules, FixedPlay play) : rules_(rules), play_(std::move(play)) {}

    ActionValues values(const PlayerView& view) override {
        const Duel duel = duel_of(view);
        ActionValues values;
        values.set(Action::hit, hit(duel));
        values.set(Action::stand, stand(duel));
        return values;
    }

    double dealt_value(const PlayerView& view) override { return players_turn(duel_of(view)); }

    // A duel off a new shoe meets the same positions in every round, so there is room for all of them.
    void trim() override {
        constexpr std::size_t most_kept = 1'000'000;
        if (known_.size() > most_kept) known_ = DuelMemo();
    }

private:
    Duel duel_of(const PlayerView& view) {
        constexpr int most_cards_in_a_duel = 2 * (best_total + 1);
        const Duel duel{PackedCounts(view.unseen.shoe), view.hand().total(), view.dealer.total(),
                        view.unseen.shoe.size() <= most_cards_in_a_duel && view.unseen.discards.size() > 0};
        if (const PackedCounts discards(view.unseen.discards); duel.may_refill && discards.bits() != discards_.bits()) {
            known_ = DuelMemo();
            discards_ = discards;
        }
        return duel;
    }

    /// The average of `value(the duel after that card)` over the next card, which goes to this hand.
    template <Total Duel::* Side, typename Value>
    double average_over_cards(const Duel& duel, Value value) {
        double sum = 0;
#pragma GCC unroll 10
        for (int points = ace_points; points <= ten_points; ++points) {
            const int copies = duel.shoe[points];
            if (copies == 0) continue;
            Duel next = duel;
            next.*Side = (duel.*Side).plus(points);
            next.shoe = duel.shoe.without(points);
            if (next.shoe.size() == 0 && std::exchange(next.may_refill, false)) next.shoe = discards_;
            sum += static_cast<double>(copies) / duel.shoe.size() * value(next);
        }
        return sum;
    }

    static double result(const Duel& duel) { return in_chips(showdown(duel.player, duel.rival, one_chip).net); }

    double players_turn(const Duel& duel) {
        if (duel.player.bust() || duel.rival.bust()) return result(duel);
        return known_.value(duel, [&] { return value_of_choice(duel); });
    }

    double value_of_choice(const Duel& duel) {
        if (play_) {
            const bool hits = play_({duel.player, duel.rival, {Action::hit, Action::stand}}) == Action::hit;
            return hits ? hit(duel) : stand(duel);
        }
        const double standing = stand(duel);
        return standing >= 1 ? standing : std::max(hit(duel), standing);  // nothing beats a sure win
    }

    double rival_draws(const Duel& duel) {
        return average_over_cards<&Duel::rival>(duel, [&](const Duel& next) { return players_turn(next); });
    }

    double hit(const Duel& duel) {
        const bool rival_answers = opponent_draws(rules_, duel.rival);
        return average_over_cards<&Duel::player>(
            duel, [&](const Duel& next) { return rival_answers ? rival_draws(next) : players_turn(next); });
    }

    double stand(const Duel& duel) { return opponent_draws(rules_, duel.rival) ? rival_draws(duel) : result(duel); }

    Rules rules_;
    FixedPlay play_;
    DuelMemo known_;
    PackedCounts discards_;
};

}  // namespace

std::unique_ptr<Solver> make_rival_solver(const Rules& rules, FixedPlay play) {
    return std::make_unique<RivalSolver>(rules, std::move(play));
}

}  // namespace blackjack
