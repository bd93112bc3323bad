// Walks the rules breadth first, and keeps the shortest way to each kind of thing that can happen to a side.
// Cards here stand for their values alone.
#pragma once

#include <blackjack/card.hpp>
#include <blackjack/rules.hpp>

namespace blackjack {

/// What a way of playing was kept for, which decides the dealer's hands to set against it.
enum class Purpose : std::uint8_t {
    counting,  ///< A card that takes a hand to a total.
    choosing,  ///< An action in a kind of position.
    ending,    ///< How all the hands end: stood, doubled, bust, and so on.
};

struct PlayersLine {
    Purpose purpose;
    std::vector<Card> cards;
    std::vector<Action> actions;
    Total watched;  ///< How the hand that it was kept for ends.
};

std::vector<PlayersLine> walk_player(const Rules& rules);

/// Every first two cards, every card at every total, and every total by each number of cards and of aces.
std::vector<Hand> walk_dealer(const Rules& rules);

}  // namespace blackjack
