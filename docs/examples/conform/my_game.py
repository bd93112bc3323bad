"""Stands in for your own game. It plays `classic`."""
from collections.abc import Iterator


def total(cards: list[str]) -> int:
    hard = sum("A23456789".find(card[0]) + 1 or 10 for card in cards)
    has_ace = any(card[0] == "A" for card in cards)
    return hard + 10 if has_ace and hard <= 11 else hard


def play_round(shoe: Iterator[str], choices: Iterator[str]) -> int:
    """Gives 1 for a win, -1 for a loss and 0 for a push."""
    dealt = [next(shoe) for _ in range(4)]
    player, dealer = dealt[0::2], dealt[1::2]
    if 21 not in (total(player), total(dealer)):
        while total(player) <= 21 and next(choices) == "hit":
            player.append(next(shoe))
        if total(player) > 21:
            return -1
        while total(dealer) < 17:
            dealer.append(next(shoe))
    lead = 1 if total(dealer) > 21 else total(player) - total(dealer)
    return (lead > 0) - (lead < 0)
