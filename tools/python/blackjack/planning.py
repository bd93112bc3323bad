"""The best plan for a card counter."""
import json
from collections.abc import Sequence
from typing import Literal

from . import _native
from ._arguments import (Seed, is_number, raw, seed_text, thread_count,
                         whole, whole_chips, with_chips)
from ._progress import Progress, shown
from .errors import Error
from .rules import RulesLike, rules_of
from .strategies import Index, Plan
from .totals import interval_of, simulation_of


def plan(rules: RulesLike = "casino", *,
         count: str | Sequence[float] = "hi-lo", true_count: str | None = None,
         min_bet: float = 1, max_bet: float | None = None,
         bankroll: float | None = None, risk: float | None = None,
         trip: int = 5000,
         indices: int | Literal["all"] = _native.USUAL_INDEX_COUNT,
         box: int | None = None, seed: Seed | None = None,
         rounds: float | None = None, threads: int | None = None,
         progress: Progress = None) -> Plan:
    """Works out when to leave the chart and what to bet, and tries that.

    `count` is a name, or ten tags from the ace's. `risk`, from 0 to 1, is
    that of ever losing the bankroll.
    """
    if risk is not None and not (is_number(risk) and 0 < risk < 1):
        raise Error(f"risk cannot be {risk!r}: give a chance, such as 0.05")
    rules = rules_of(rules)
    if not isinstance(count, str):
        count = ",".join(map(str, count))
    if indices == "all":
        indices = _native.LARGEST_NUMBER
    request = _native.PlanRequest(
        rules._native, count, true_count,
        whole_chips("min_bet", min_bet, _native.LARGEST_BET),
        whole_chips("max_bet", max_bet, _native.LARGEST_BET),
        whole_chips("bankroll", bankroll, _native.LARGEST_BANKROLL),
        risk, indices and whole("indices", indices),
        whole("box", box, int(rules["boxes"])))
    setup = _native.Setup(rules._native, raw(seed_text(seed)))
    with shown(progress) as on_progress:
        report, trial = _native.plan(
            request, setup, whole("rounds", rounds), thread_count(threads),
            whole("trip", trip), on_progress)

    members = json.loads(report)
    steps = (with_chips(step, "bet") for step in members.pop("bets"))
    return Plan(
        bets={step["count"]: step["bet"] for step in steps},
        indices=tuple(Index(**each) for each in members.pop("indices")),
        per_round_sd_interval=interval_of(
            members.pop("per_round_sd_interval")),
        trial=simulation_of(trial, rules, f"a plan for {count}"),
        **with_chips(members))
