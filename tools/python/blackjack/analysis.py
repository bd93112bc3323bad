"""Exact odds, and charts."""
import json
from dataclasses import dataclass

from . import _native
from ._arguments import Cards, cards_text
from ._progress import Progress, shown
from .errors import Error
from .rules import RulesLike, rules_of
from .strategies import Chart, Strategy, rules_for, strategy_file


@dataclass(frozen=True)
class Odds:
    actions: dict[str, float]
    """The value of each legal action."""
    best: str
    chosen: str | None = None
    """By the chart, if one was named."""


def odds(hand: Cards, dealer: Cards, rules: RulesLike = "classic", *,
         seen: Cards = "", strategy: Strategy = "perfect") -> Odds:
    """The exact value of each action, as in `odds("T 6", "T", "casino")`.

    `seen` have gone from the shoe in earlier rounds. With a chart as the
    strategy, the values are for playing by it afterwards.
    """
    with strategy_file(strategy) as name:
        return Odds(**json.loads(_native.odds(
            rules_of(rules)._native, (cards_text(hand), cards_text(dealer)),
            cards_text(seen), name, None)))


def round_value(rules: RulesLike = "classic", *, seen: Cards = "",
                strategy: Strategy = "perfect",
                progress: Progress = None) -> float:
    """The exact value of a round that is not yet dealt, with no insurance."""
    with shown(progress) as on_progress, strategy_file(strategy) as name:
        return float(_native.odds(rules_of(rules)._native, None,
                                  cards_text(seen), name, on_progress))


def chart(rules: RulesLike | None = None, *, strategy: Strategy | None = None,
          count: int | None = None, progress: Progress = None) -> Chart:
    """The best chart, or a strategy's. With `count`, a plan's at that count.

    The plan is by default hi-lo, and the rules then its own or casino.
    """
    largest = _native.LARGEST_COUNT
    if count is not None and count not in range(-largest, largest + 1):
        raise Error(f"count cannot be {count!r}: give a whole count, "
                    "such as 3 or -2")
    if strategy is None:
        strategy = "basic" if count is None else "hi-lo"
    rules = rules_for(strategy, rules)
    with shown(progress) as on_progress, strategy_file(strategy) as name:
        cells, csv = _native.chart(
            rules._native, name,
            None if count is None else int(count), on_progress)
    return Chart(json.loads(cells)["chart"], csv)
