#include "engine/odds/dealer_finish.hpp"

#include <map>
#include <numeric>

#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {

DealerFinish::DealerFinish(const Rules& rules, Total up) : drawings_{{.total = up}} {
    std::map<ByValue, std::uint32_t> slot_of;
    // Breadth first, so that every hand comes after all the hands that lead to it.
    for (std::size_t index = 0; index < drawings_.size(); ++index) {
        for (int points = ace_points; points <= ten_points; ++points) {
            const Drawing hand = drawings_[index];
            const Total total = hand.total.plus(points);
            if (total.bust()) break;
            const auto card = static_cast<std::uint8_t>(points - 1);
            auto slot = static_cast<std::uint32_t>(total.value());
            if (index == 0 && is_natural(rules, {card_worth(up.hard()), card_worth(points)}, false)) {
                slot = natural_slot;
                natural_points_ = points;
            } else if (opponent_draws(rules, total)) {
                Drawing longer{.held = hand.held,
                               .cards = static_cast<std::uint8_t>(hand.cards + 1),
                               .total = total,
                               .orders = 0,
                               .shorter = static_cast<std::uint16_t>(index),
                               .card = card};
                ++longer.held[card];
                const auto [known, added] = slot_of.try_emplace(longer.held, first_drawing_slot + drawings_.size());
                if (added) drawings_.push_back(longer);
                slot = known->second;
                drawings_[slot - first_drawing_slot].orders += hand.orders;
            } else if (std::ranges::find(finals_, total.value(), &Total::value) == finals_.end()) {
                finals_.push_back(total);
                lowest_final_ = std::min(lowest_final_, total.value());
            }
            drawings_[index].next[card] = slot;
            drawings_[index].safe_cards = card + 1U;
        }
    }
    standings_.resize(static_cast<std::size_t>(best_total - lowest_final_) + 2);
    ways_.resize(drawings_.size());
    chances_.resize(first_drawing_slot + drawings_.size());
}

double DealerFinish::short_of_a_win(Total player, std::uint32_t slot) {
    if (slot >= natural_slot) return slot == natural_slot ? 1 : 0;
    return 1 - in_chips(showdown(player, Total{}.plus(static_cast<int>(slot)), one_chip).net);
}

DealerFinish::Standing& DealerFinish::standing_on(Total player) {
    // All totals below the dealer's lowest are as good as each other.
    Standing& standing = standings_[static_cast<std::size_t>(std::max(player.value() - lowest_final_ + 1, 0))];
    if (!standing.terms.empty()) return standing;
    for (const Drawing& hand : drawings_) {
        ByValue by_next_card{};
        for (std::size_t card = 0; card < hand.safe_cards; ++card)
            by_next_card[card] = short_of_a_win(player, hand.next[card]);
        const auto kind = std::ranges::find(standing.kinds, by_next_card) - standing.kinds.begin();
        if (kind == std::ssize(standing.kinds)) standing.kinds.push_back(by_next_card);
        const double of_held = std::inner_product(hand.held.begin(), hand.held.end(), by_next_card.begin(), 0.0);
        standing.terms.push_back({hand.orders, of_held, hand.held[hand.card] - 1, hand.shorter, hand.card,
                                  static_cast<std::uint8_t>(kind), hand.cards});
    }
    standing.of_shoe.resize(standing.kinds.size());
    return standing;
}

// While the shoe lasts, each order of the same cards is as likely as any other. So the ways to draw a set of them are
// one product, which needs no sum over the hands that lead to it.
#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
void DealerFinish::answer(Standing& standing) {
    const std::span<Lanes> of_shoe = standing.of_shoe;
    for (std::size_t kind = 0; kind < standing.kinds.size(); ++kind) {
        Lanes::Vector sum{};
        for (std::size_t card = 0; card < ten_points; ++card)
            sum += standing.kinds[kind][card] * standing.shoes[card].each;
        of_shoe[kind].each = sum;
    }

    const std::span<const Term> terms = standing.terms;
    const std::span<Lanes> ways = ways_;
    ways[0].each = Lanes::Vector{} + 1;
    Lanes::Vector all_ways = standing.shoe_sizes.each;
    Lanes::Vector short_by = of_shoe[0].each / all_ways;
    for (std::size_t index = 1; index < terms.size();) {
        const int cards = terms[index].cards;
        Lanes::Vector with_these_cards{};
        for (; index < terms.size() && terms[index].cards == cards; ++index) {
            const Term& term = terms[index];
            const Lanes::Vector drawn = ways[term.shorter].each * (standing.shoes[term.card].each - term.copies_before);
            with_these_cards += drawn * term.orders * (of_shoe[term.kind].each - term.of_held);
            ways[index].each = drawn;
        }
        all_ways *= standing.shoe_sizes.each - cards;
        short_by += with_these_cards / all_ways;
    }
    for (std::size_t lane = 0; lane < standing.waiting; ++lane) *standing.sums[lane] += 1 - short_by[lane];
    standing.waiting = 0;
}

void DealerFinish::add_stand_value(Total player, const Unseen& unseen, double& sum) {
    if (unseen.shoe.size() <= drawings_.back().cards) {  // it may run out
        spread_chances(unseen);
        sum += 1;
        for (std::uint32_t slot = 0; slot <= natural_slot; ++slot) sum -= chances_[slot] * short_of_a_win(player, slot);
        return;
    }
    Standing& standing = standing_on(player);
    const std::size_t lane = standing.waiting++;
    for (std::size_t card = 0; card < ten_points; ++card)
        standing.shoes[card].each[lane] = unseen.shoe[static_cast<int>(card) + 1];
    standing.shoe_sizes.each[lane] = unseen.shoe.size();
    standing.sums[lane] = &sum;
    if (standing.waiting == lanes) answer(standing);
}

void DealerFinish::finish_sums() {
    for (Standing& standing : standings_) {
        if (standing.waiting > 0) answer(standing);
    }
}

void DealerFinish::spread_chances(const Unseen& unseen) {
    std::ranges::fill(chances_, 0);
    chances_[first_drawing_slot] = 1;
    std::array<double, ten_points> pool{};
    int pool_size = 0;
    const auto pour_in = [&](const CardCounts& cards) {
        for (std::size_t card = 0; card < pool.size(); ++card) pool[card] += cards[static_cast<int>(card) + 1];
        pool_size += cards.size();
    };
    pour_in(unseen.shoe);

    int cards = -1;
    double per_card = 0;
    for (std::size_t index = 0; index < drawings_.size(); ++index) {
        const Drawing& hand = drawings_[index];
        if (hand.cards != cards) {
            cards = hand.cards;
            if (cards == unseen.shoe.size()) pour_in(unseen.discards);  // the shoe has run out
            per_card = pool_size > cards ? 1.0 / (pool_size - cards) : 0;
        }
        const double chance = chances_[first_drawing_slot + index] * per_card;
        for (std::size_t card = 0; card < hand.safe_cards; ++card) {
            chances_[hand.next[card]] += chance * (pool[card] - hand.held[card]);
        }
    }
}

std::vector<std::pair<Total, double>> DealerFinish::finishes_without_natural(const Unseen& unseen) {
    spread_chances(unseen);
    std::vector<std::pair<Total, double>> finishes;
    double bust = 1;
    for (const Total total : finals_) {
        finishes.emplace_back(total, chances_[static_cast<std::size_t>(total.value())] / no_natural(unseen));
        bust -= finishes.back().second;
    }
    finishes.emplace_back(Total{}.plus(best_total + 1), bust);
    return finishes;
}

}  // namespace blackjack
