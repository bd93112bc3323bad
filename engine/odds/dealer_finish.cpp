#include <map>

#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {

DealerFinish::DealerFinish(const Rules& rules, Total up) : drawings_(1) {
    std::vector<Total> totals{up};
    std::map<std::array<double, ten_points>, std::uint32_t> slot_of;
    // Breadth first, so that every hand comes after all the hands that lead to it.
    for (std::size_t index = 0; index < drawings_.size(); ++index) {
        for (int points = ace_points; points <= ten_points; ++points) {
            const Total total = totals[index].plus(points);
            if (total.bust()) break;
            const auto card = static_cast<std::size_t>(points - 1);
            auto slot = static_cast<std::uint32_t>(total.value());
            if (index == 0 && is_natural(rules, {card_worth(up.hard()), card_worth(points)}, false)) {
                slot = natural_slot;
                natural_points_ = points;
            } else if (opponent_draws(rules, total)) {
                Drawing longer{.held = drawings_[index].held, .cards = drawings_[index].cards + 1};
                ++longer.held[card];
                const auto [known, added] = slot_of.try_emplace(longer.held, first_drawing_slot + drawings_.size());
                if (added) {
                    drawings_.push_back(longer);
                    totals.push_back(total);
                }
                slot = known->second;
            } else if (std::ranges::find(finals_, total.value(), &Total::value) == finals_.end()) {
                finals_.push_back(total);
            }
            drawings_[index].next[card] = slot;
            drawings_[index].safe_cards = points;
        }
    }
    chances_.resize(first_drawing_slot + drawings_.size());
}

double DealerFinish::no_natural(const Unseen& unseen) const {
    return natural_points_ == 0 ? 1 : 1 - static_cast<double>(unseen.shoe[natural_points_]) / unseen.shoe.size();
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
        for (std::size_t card = 0; card < static_cast<std::size_t>(hand.safe_cards); ++card) {
            chances_[hand.next[card]] += chance * (pool[card] - hand.held[card]);
        }
    }
}

double DealerFinish::stand_value(Total player, const Unseen& unseen) {
    spread_chances(unseen);
    double bust = 1 - chances_[natural_slot];
    double value = 0;
    for (const Total total : finals_) {
        const double chance = chances_[static_cast<std::size_t>(total.value())];
        bust -= chance;
        value += chance * in_chips(showdown(player, total, one_chip).net);
    }
    return value + bust;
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
