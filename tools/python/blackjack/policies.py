"""What a way of playing is exactly worth, and where it goes wrong."""
import contextlib
import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from . import _native
from ._progress import Progress, shown
from .errors import Error
from .rules import Rules, RulesLike, rules_of
from .strategies import Strategy, strategy_file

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
Policy = Callable[[Observation], Choice] | Mapping[Any, Choice] | Strategy


@dataclass(frozen=True)
class Evaluation:
    """Of a round off a full shoe."""

    ev: float
    best_ev: float
    """With the best play for the very cards in the hand."""
    regret: float
    """The difference."""


@dataclass(frozen=True)
class Regret:
    state: Observation
    chosen: str
    best: str
    actions: dict[str, float]
    """The value of each legal action, with best play afterwards."""
    regret: float
    """What `chosen` gives up, each time."""
    visits: float
    """How often the policy comes here in a round, on average."""
    per_round: float
    """The product of those two."""


def action_number(choice: Any, actions: tuple[str, ...] = ACTIONS) -> int:
    """From its name, or from a number as NumPy or a network gives one."""
    if hasattr(choice, "item") and math.prod(choice.shape) == 1:
        choice = choice.item()
    if isinstance(choice, str) and choice in actions:
        return actions.index(choice)
    if isinstance(choice, int) and 0 <= choice < len(actions):
        return int(choice)
    raise Error(f"{choice!r} is no action: give one of {', '.join(actions)}, "
                f"or its number from 0 to {len(actions) - 1}")


class _Judge:
    def __init__(self, rules: Rules) -> None:
        self._native = _native.Judge(rules._native)
        self.states = [Observation(*each) for each in self._native.states()]
        self.best_value: float | None = None

    def choices_of(self, policy: Policy) -> list[int]:
        if isinstance(policy, Mapping):
            try:
                return [action_number(policy[state]) for state in self.states]
            except KeyError as missing:
                raise Error(f"the policy has no action for {missing}: give "
                            "one for each of states(rules)") from None
        if callable(policy):
            return [action_number(policy(state)) for state in self.states]
        with strategy_file(policy) as name:
            return self._native.choices_of(name)


_judge = functools.lru_cache(maxsize=16)(_Judge)


def states(rules: RulesLike) -> list[Observation]:
    """Every observation in which there is a choice to make."""
    return list(_judge(rules_of(rules)).states)


def policy(strategy: Strategy,
           rules: RulesLike) -> Callable[[Observation | None], int]:
    """An agent for these rules that plays by a chart, such as "basic"."""
    rules = rules_of(rules)
    choices = dict(zip(states(rules), _judge(rules).choices_of(strategy)))
    return functools.partial(_look_up, rules, choices)


def _look_up(rules: Rules, choices: dict[Any, int], state: Any) -> int:
    with contextlib.suppress(KeyError, TypeError):
        return choices[state]
    with contextlib.suppress(TypeError, ValueError):
        seen = Observation(*state)
        if not (seen.can_hit or seen.can_split or seen.can_insure):
            return ACTIONS.index("stand")  # the deal has decided the round
    raise Error(f"this policy is for one hand under {rules}, and was given "
                f"{state!r}: are the rules the same, and is it one table's?")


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
        value = judge._native.value(choices, on_progress)
        if judge.best_value is None:
            judge.best_value = judge._native.value(None, on_progress)
    return Evaluation(value, judge.best_value, judge.best_value - value)


def regrets(policy: Policy, rules: RulesLike, *,
            progress: Progress = None) -> list[Regret]:
    """One for each of `states(rules)`, with the costliest first."""
    judge = _judge(rules_of(rules))
    choices = judge.choices_of(policy)
    with shown(progress) as on_progress:
        rows = judge._native.regrets(choices, on_progress)
    found = [Regret(state, *row, per_round=row[-2] * row[-1])
             for state, row in zip(judge.states, rows)]
    return sorted(found, key=lambda each: (-each.per_round, -each.regret))
