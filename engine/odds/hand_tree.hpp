// Every hand that the player's can grow into against a dealer, and what each is worth.
//
// The dealer's second card is treated as if it were drawn after the player's cards, which leaves every chance as it is.
// Where the dealer does not look, a natural then takes the stake. After a look, a value here counts rounds in which the
// dealer has a natural as 0; dividing by the chance of no natural, once, gives the value for a player who knows there
// is none.
#pragma once

#include <bit>
#include <functional>

#include "engine/odds/dealer_finish.hpp"

namespace blackjack {

/// A hand as far as its value goes. Its cards are counted only where there are Charlies.
struct HandShape {
    Total total;
    std::uint8_t cards = 0;

    HandShape plus(const Rules& rules, int points) const {
        return {total.plus(points), static_cast<std::uint8_t>(rules.charlie > 0 ? cards + 1 : 0)};
    }
    /// Equal for hands that are as good as each other.
    using Key = std::tuple<int, bool, int>;
    Key key() const { return {total.hard(), total.soft(), cards}; }
};

/// The same for what is unseen, but for the ranks of its tens.
using UnseenKey = std::array<std::uint64_t, 3>;
inline UnseenKey key_of(const Unseen& unseen) {
    return std::bit_cast<UnseenKey>(std::array{unseen.shoe, unseen.discards});
}

/// Hands that leave the same cards unseen are one. The first is the root, and each comes before those it leads to.
struct HandTree {
    using Index = std::uint32_t;
    struct Node {
        HandShape hand;
        bool may_draw = false;
        int safe_cards = 0;  ///< Values from 1 to this do not bust it.
        std::array<Index, ten_points> children{};

        Index after(int points) const { return children[static_cast<std::size_t>(points - ace_points)]; }
    };

    /// For this shoe alone.
    HandTree(const Rules& rules, HandShape root, const Unseen& unseen);
    /// For every shoe that is deep.
    HandTree(const Rules& rules, HandShape root);

    std::vector<Node> nodes;
};

/// Whether no hand can empty it, even once cards that are worth this much have gone.
bool is_deep(const CardCounts& shoe, int points_gone = 0);

/// What the hands of a tree are worth against one up card, off one shoe.
class TreeValues {
public:
    struct Node {
        Unseen unseen{};
        bool is_met = false;  ///< The rest is known only if so.
        bool hits = false;
        double bust = 0;
        double stand = 0;
        double hit = 0;  ///< The same as `stand` where the hand has ended, or is told to stand.
    };
    /// Whether the hand at a node hits. Without one, it does if that is worth more.
    using Guide = std::function<bool(HandTree::Index)>;

    TreeValues(const Rules& rules, Total up);

    double no_natural(const Unseen& unseen) const { return dealer_.no_natural(unseen); }
    /// The share of a stake that is lost, on average, to a natural which is still to be found.
    double lost_to_natural(const Unseen& unseen) const { return looks_ ? 0 : 1 - no_natural(unseen); }

    /// Hitting is valued at the root whatever the guide says. The tree must outlive the values.
    void work_out(const HandTree& tree, const Unseen& unseen, const Guide& guide);

    const Node& operator[](HandTree::Index index) const { return nodes_[index]; }
    /// Of taking one card and no more.
    double one_card(HandTree::Index index) const;

private:
    void meet(HandTree::Index index, const Unseen& unseen);
    template <typename Value>
    double after_a_card(HandTree::Index index, Value value) const;

    Rules rules_;
    bool looks_;
    DealerFinish dealer_;
    const HandTree* tree_ = nullptr;
    std::vector<Node> nodes_;
};

}  // namespace blackjack
