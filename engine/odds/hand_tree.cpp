#include "engine/odds/hand_tree.hpp"

#include <map>

#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

Unseen with_plenty_of_every_card() {
    Unseen unseen;
    for (int points = ace_points; points <= ten_points; ++points) unseen.shoe.add(points, best_total);
    return unseen;
}

}  // namespace

HandTree::HandTree(const Rules& rules, HandShape root) : HandTree(rules, root, with_plenty_of_every_card()) {}

HandTree::HandTree(const Rules& rules, HandShape root, const Unseen& unseen) : nodes{{root}} {
    std::vector<Unseen> left{unseen};
    std::map<UnseenKey, Index> index_of;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const HandShape hand = nodes[index].hand;
        if (ends_hand(rules, hand.total, hand.cards)) continue;
        nodes[index].may_draw = true;
        nodes[index].safe_cards = std::min(best_total - hand.total.hard(), ten_points);
        const Unseen before = left[index];
        for_each_draw(before, rules.hole_card, [&](int points, double /*chance*/, const Unseen& rest) {
            if (points > nodes[index].safe_cards) return;
            const auto [known, is_new] = index_of.try_emplace(key_of(rest), nodes.size());
            nodes[index].children[static_cast<std::size_t>(points - ace_points)] = known->second;
            if (!is_new) return;
            nodes.push_back({hand.plus(rules, points)});
            left.push_back(rest);
        });
    }
}

bool is_deep(const CardCounts& shoe, int points_gone) {
    int sum = 0;
    for (int points = ace_points; points <= ten_points; ++points) sum += points * shoe[points];
    return sum - points_gone > best_total + ten_points;  // the hole card is not for the player to draw
}

TreeValues::TreeValues(const Rules& rules, Total up)
    : rules_(rules), looks_(dealer_looks(rules, card_worth(up.hard()))), dealer_(rules, up) {}

void TreeValues::meet(HandTree::Index index, const Unseen& unseen) {
    const HandShape hand = tree_->nodes[index].hand;
    Node& node = nodes_[index];
    node.unseen = unseen;
    node.is_met = true;
    node.bust = looks_ ? -no_natural(unseen) : -1;
    node.stand = -lost_to_natural(unseen);
    if (is_charlie(rules_, hand.total, hand.cards)) {
        node.stand += no_natural(unseen);
    } else {
        dealer_.add_stand_value(hand.total, unseen, node.stand);
    }
}

// Over all the next cards a bust averages to what it is worth now, so only those that are safe need be looked at.
template <typename Value>
double TreeValues::after_a_card(HandTree::Index index, Value value) const {
    const HandTree::Node& hand = tree_->nodes[index];
    const CardCounts& source = nodes_[index].unseen.source(rules_.hole_card);
    double over_bust = 0;
    for (int points = ace_points; points <= hand.safe_cards; ++points) {
        if (source[points] == 0) continue;
        const Node& next = nodes_[hand.after(points)];
        over_bust += source[points] * (value(next) - next.bust);
    }
    return nodes_[index].bust + over_bust / std::max(source.size(), 1);
}

void TreeValues::work_out(const HandTree& tree, const Unseen& unseen, const Guide& guide) {
    tree_ = &tree;
    const auto count = static_cast<HandTree::Index>(tree.nodes.size());
    nodes_.resize(std::max(nodes_.size(), tree.nodes.size()));
    for (Node& node : std::span(nodes_).first(count)) node.is_met = false;
    const auto draws = [&](HandTree::Index index) {
        return nodes_[index].is_met && tree.nodes[index].may_draw && (nodes_[index].hits || index == 0);
    };

    meet(0, unseen);
    for (HandTree::Index index = 0; index < count; ++index) {
        Node& node = nodes_[index];
        if (!node.is_met) continue;
        const HandTree::Node& hand = tree.nodes[index];
        node.hits = hand.may_draw && (!guide || guide(index));
        if (!draws(index)) continue;
        const CardCounts& source = node.unseen.source(rules_.hole_card);
        for (int points = ace_points; points <= hand.safe_cards; ++points) {
            const HandTree::Index next = hand.after(points);
            if (source[points] > 0 && !nodes_[next].is_met) meet(next, node.unseen.after(points, rules_.hole_card));
        }
    }
    dealer_.finish_sums();

    for (HandTree::Index index = count; index-- > 0;) {
        Node& node = nodes_[index];
        node.hit = draws(index)
                       ? after_a_card(index, [](const Node& next) { return next.hits ? next.hit : next.stand; })
                       : node.stand;
        if (!guide) node.hits = node.hit > node.stand;
    }
}

double TreeValues::one_card(HandTree::Index index) const {
    return after_a_card(index, [](const Node& next) { return next.stand; });
}

}  // namespace blackjack
