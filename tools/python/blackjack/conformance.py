"""Testing another blackjack against ours."""
import functools
import json
import math
import os
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Path, in_hundredths, is_number, with_chips
from ._progress import Progress, shown
from .errors import Error
from .rules import Rules, RulesLike, rules_of


@dataclass(frozen=True)
class Case:
    """A round to play. Each list of cards ends with twelve spares."""

    id: int
    rules: Rules
    stake: int
    cards: tuple[str, ...]
    """In our order of dealing."""
    player_cards: tuple[str, ...]
    """With `dealer_cards`, for a game that deals in another order."""
    dealer_cards: tuple[str, ...]
    actions: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """For a game that can tell more than its net. All of it is compared."""

    net: float
    player: Sequence[Sequence[str]] | None = None
    """The cards of each hand, in order of play."""
    dealer: Sequence[str] | None = None
    legal: Sequence[Iterable[str]] | None = None
    """At each decision."""


class Skip(Exception):
    """Raise it, with the reason, for a round that is not for your game."""


@dataclass(frozen=True)
class FailureGroup:
    """Cases that are wrong in the same part, and what they have in common."""

    cause: str
    part: str
    failed: int
    cases: int
    smallest: Case
    text: str


@dataclass(frozen=True, repr=False)
class Conformance:
    """It is true if it is `ok`, and shows as a report."""

    ok: bool
    cases: int
    passed: int
    failed: int
    known: int
    skipped: int
    rounded: int
    gone: int
    skips: dict[str, int]
    groups: tuple[FailureGroup, ...]
    updated: bool = False

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        skips = (f"Skipped {count:,}: {reason}"
                 for reason, count in list(self.skips.items())[:10])
        return "\n\n".join([
            f"{self.cases:,} cases: {self.passed:,} passed, "
            f"{self.failed:,} failed, {self.known:,} known to differ, "
            f"{self.skipped:,} skipped",
            *(group.text for group in self.groups), *skips])


def conform(play: Callable[[Case], float | Answer],
            rules: RulesLike | None = None, *,
            files: Path | Iterable[Path] | None = None,
            whole_chips: bool = False, known: Path | None = None,
            update: bool = False, progress: Progress = None) -> Conformance:
    """Gives `play` rounds, and compares the chips that it says were won.

    The cases are made for the rules (by default classic), or are the rounds
    of logs and databases. An exception from `play` fails its case. It may
    give an Answer, to have its cards and legal actions compared too.
    """
    if isinstance(files, str | os.PathLike):
        files = [files]
    if files is not None and rules is not None:
        raise Error("a recorded game has its own rules: give files or rules")
    if update and known is None:
        raise Error("update writes the file of known differences: "
                    "name it with known")
    source = list(files) if files is not None else \
        rules_of("classic" if rules is None else rules)._native
    with shown(progress) as on_progress:
        report, told = _native.conform(
            functools.partial(_answer_line, play), source, whole_chips, known,
            update, on_progress)

    members = json.loads(report)
    skips = sorted(members.pop("skips"), key=lambda skip: -skip["cases"])
    groups = tuple(map(_group_of, members.pop("groups"), told))
    return Conformance(skips={skip["reason"]: skip["cases"] for skip in skips},
                       groups=groups, **members)


def _group_of(group: dict[str, Any], lines: list[str]) -> FailureGroup:
    heading = f"{lines[0]}: {group['failed']:,} of {group['cases']:,}"
    del group["smallest"]["expected"]
    return FailureGroup(
        group["cause"], group["part"], group["failed"], group["cases"],
        _case_of(group["smallest"]), "\n".join([heading, *lines[1:]]))


@functools.lru_cache
def _rules_with(**values: Any) -> Rules:
    return Rules(values)


def _case_of(members: dict[str, Any]) -> Case:
    members = with_chips(members, "stake")
    return Case(rules=_rules_with(**members.pop("rules")),
                stake=int(members.pop("stake")), **members)


def _answer_line(play: Callable[[Case], float | Answer], line: str) -> str:
    case = _case_of(json.loads(line))
    try:
        return json.dumps(_members_of(play(case)), default=list)
    except Skip as skip:
        return json.dumps({"skip": str(skip)})
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = "" if place.filename == __file__ else \
            f" at {os.path.basename(place.filename)}:{place.lineno}"
        return json.dumps({"error": repr(error) + where})


def _members_of(answer: float | Answer) -> dict[str, Any]:
    members = vars(answer if isinstance(answer, Answer) else Answer(answer))
    net = members["net"]
    if not is_number(net) or not math.isfinite(net):
        raise TypeError(f"the net is {net!r}, and not a number of chips")
    return {**members, "net": in_hundredths(net)}
