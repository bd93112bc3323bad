"""What a way of playing is exactly worth, and where it goes wrong."""
import functools
import operator
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from . import _native
from ._arguments import Path
from ._progress import Progress, shown
from .errors import Error
from .rules import Rules, RulesLike, rules_of

ACTIONS: tuple[str, ...] = _native.ACTIONS
"""An action's number is its place here. Stand is 0, and hit is 1."""


class Observation(NamedTuple):
    """What an agent sees. The first three are those of `Blackjack-v1`."""

    total: int
    dealer: int
    """The up card, with an ace as 1; or a rival's total."""
    soft: int
    can_hit: int
    can_double: int
    can_split: int
    can_surrender: int
    can_insure: int
    cards: int
    """In the hand, where the rules have Charlies; otherwise 0."""
    dealer_soft: int
    """Only a rival's total can be."""


Choice = SupportsIndex | str
Policy = Callable[[Observation], Choice] | Mapping[Any, Choice] | Path


@dataclass(frozen=True)
class Evaluation:
    """Of a round off a full shoe."""

    value: float
    best_value: float
    """With the best play for the very cards in the hand."""
    regret: float
    """The difference."""


@dataclass(frozen=True)
class Regret:
    state: Observation
    chosen: str
    best: str
    values: dict[str, float]
    """Of each legal action, with best play afterwards."""
    regret: float
    """What `chosen` gives up, each time."""
    visits: float
    """How often the policy comes here in a round, on average."""
    cost: float
    """The product of those two."""


def action_number(choice: Choice) -> int:
    if isinstance(choice, str) and choice in ACTIONS:
        return ACTIONS.index(choice)
    if isinstance(choice, SupportsIndex):
        number = operator.index(choice)
        if 0 <= number < len(ACTIONS):
            return number
    raise Error(f"{choice!r} is no action: give one of {', '.join(ACTIONS)}, "
                f"or its number from 0 to {len(ACTIONS) - 1}")


class _Judge:
    def __init__(self, rules: Rules) -> None:
        self.native = _native.Judge(rules.native)
        self.states = [Observation(*each) for each in self.native.states()]
        self.best_value: float | None = None

    def choices_of(self, policy: Policy) -> list[int]:
        if isinstance(policy, str | os.PathLike):
            return self.native.choices_of(os.fsencode(policy))
        choose = policy.__getitem__ if isinstance(policy, Mapping) else policy
        return [action_number(choose(state)) for state in self.states]


_judge = functools.lru_cache(maxsize=16)(_Judge)


def states(rules: RulesLike) -> list[Observation]:
    """Every observation in which there is a choice to make."""
    return list(_judge(rules_of(rules)).states)


def policy(strategy: Path, rules: RulesLike) -> Callable[[Observation], int]:
    """An agent that plays by a chart: "basic", "dealer", or a file."""
    judge = _judge(rules_of(rules))
    choices = dict(zip(judge.states, judge.choices_of(strategy)))
    return functools.partial(_look_up, choices)


def _look_up(choices: dict[Observation, int], state: Observation) -> int:
    return choices.get(state, ACTIONS.index("stand"))


def evaluate(policy: Policy, rules: RulesLike, *,
             progress: Progress = None) -> Evaluation:
    """The exact mean reward of an episode, for each chip staked.

    The policy is a function or mapping from an Observation to an action, or
    a chart's name. It is asked once about each of `states(rules)`. An illegal
    answer counts as it does in the environment: as standing, or declining.
    """
    judge = _judge(rules_of(rules))
    choices = judge.choices_of(policy)
    with shown(progress) as on_progress:
        value = judge.native.value(choices, on_progress)
        if judge.best_value is None:
            judge.best_value = judge.native.value(None, on_progress)
    return Evaluation(value, judge.best_value, judge.best_value - value)


def regrets(policy: Policy, rules: RulesLike, *,
            progress: Progress = None) -> list[Regret]:
    """One for each of `states(rules)`, with the costliest first."""
    judge = _judge(rules_of(rules))
    choices = judge.choices_of(policy)
    with shown(progress) as on_progress:
        rows = judge.native.regrets(choices, on_progress)
    found = [Regret(state, *row, cost=row[-2] * row[-1])
             for state, row in zip(judge.states, rows)]
    return sorted(found, key=lambda each: (-each.cost, -each.regret))
