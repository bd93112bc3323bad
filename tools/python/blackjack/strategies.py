"""Charts and plans, which any `strategy` argument takes as it does a file."""
import contextlib
import json
import os
import pathlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._arguments import Path
from .errors import Error
from .rules import Rules, RulesLike, rules_of
from .totals import Interval, Simulation


@dataclass(frozen=True)
class Chart:
    rows: dict[str, dict[str, str]]
    """As in `rows["soft 18"]["A"]`."""
    csv: str = field(repr=False)
    """The chart's file."""

    def __str__(self) -> str:
        columns = next(iter(self.rows.values()))
        lines = {"": {column: column for column in columns}, **self.rows}
        return "\n".join(
            (f"{row:<9}" + "".join(f"{code:<4}" for code in cells.values()))
            .rstrip() for row, cells in lines.items())


@dataclass(frozen=True)
class Index:
    """`play` at that count or more, and otherwise `below`."""

    hand: str
    up: str
    at: int
    earns: float
    """About this many chips a round."""
    play: str | None = None
    below: str | None = None


@dataclass(frozen=True)
class Plan:
    """As `blackjack plan` gives it."""

    message: str
    outlook: Literal["wins", "too_risky", "unbeatable"]
    bets: dict[int, float]
    """From each count up."""
    betting_correlation: float
    insurance_correlation: float
    indices: tuple[Index, ...] = field(repr=False)
    effects_of_removal: tuple[float, ...] = field(repr=False)
    per_round_sd_interval: Interval = field(repr=False)
    trial: Simulation = field(repr=False)
    """On shoes that did not tune it."""
    toml: str = field(repr=False)
    """The plan's file."""


Strategy = Path | Chart | Plan


def strategy_name(strategy: Strategy) -> str:
    if isinstance(strategy, Plan):
        return strategy.trial.strategy
    return "a chart" if isinstance(strategy, Chart) else os.fspath(strategy)


@contextlib.contextmanager
def strategy_file(strategy: Strategy) -> Iterator[bytes]:
    """An object is read as its file is, and so held to the rules in hand."""
    if isinstance(strategy, str | os.PathLike):
        yield os.fsencode(strategy)
        return
    if not isinstance(strategy, Chart | Plan):
        raise Error(f"{strategy!r} is no strategy: give a name, a file, "
                    "a Chart or a Plan")
    name, text = ("chart.csv", strategy.csv) if isinstance(strategy, Chart) \
        else ("plan.toml", strategy.toml)
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, name)
        file.write_text(text, encoding="utf-8")
        yield bytes(file)


def rules_for(strategy: Strategy, given: RulesLike | None) -> Rules:
    """Those given, or else a plan's own, casino for a count, or classic."""
    if given is not None:
        return rules_of(given)
    with strategy_file(strategy) as name:
        own = _native.rules_of_strategy(name)
    return Rules("classic" if own is None else json.loads(own.json()))
