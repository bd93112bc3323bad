"""What a simulation found."""
import json
import math
from dataclasses import dataclass, field

from . import _native
from ._arguments import with_chips
from .rules import Rules

Interval = tuple[float, float]


@dataclass(frozen=True)
class AtCount:
    """The rounds that were bet at one count."""

    count: int
    rounds: int
    staked: float
    net: float
    ev: float


@dataclass(frozen=True)
class Simulation:
    """The keys of `blackjack simulate --json`, with amounts in chips.

    Intervals are 95%. What does not apply, or cannot be told, is None.
    """

    rules: str
    """Such as "casino, decks=2"."""
    strategy: str
    seed: str
    rounds: int
    ev: float
    """The net per chip staked."""
    standard_error: float
    net: float
    staked: float
    wins: int
    losses: int
    pushes: int
    sat_out: int
    player_busts: int
    dealer_busts: int
    average_bet: float
    per_round: float
    per_round_error: float
    per_round_sd: float
    by_count: tuple[AtCount, ...] = field(repr=False)
    n0: float | None = None
    n0_interval: Interval | None = None
    score: float | None = None
    score_interval: Interval | None = None
    risk_of_ruin: float | None = None
    risk_of_ruin_interval: Interval | None = None
    trip: int | None = None
    trip_risk: float | None = None
    trip_risk_interval: Interval | None = None


def interval_of(ends: list[float | None]) -> Interval:
    """JSON has null for an end that is infinite."""
    low, high = (math.inf if end is None else end for end in ends)
    return low, high


def simulation_of(report: str, rules: Rules, strategy: str) -> Simulation:
    members = json.loads(report)
    members["by_count"] = [AtCount(**with_chips(each, "net", "staked"))
                           for each in members["by_count"]]
    if 0 < members["rounds"] - members["sat_out"] < _native.FEWEST_BETS:
        for key in "n0", "score", "risk_of_ruin", "trip_risk":
            members.pop(key, None)
            members.pop(f"{key}_interval", None)
    for key in members:
        if key.endswith("_interval"):
            members[key] = interval_of(members[key])
    return Simulation(str(rules), strategy,
                      **with_chips(members, "net", "staked"))
