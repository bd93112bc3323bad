"""Recorded games as pandas DataFrames."""
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Path, whole
from ._progress import Progress, shown
from .errors import Damage, Error
from .strategies import Strategy, strategy_file

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, eq=False)
class Tables:
    rounds: "pandas.DataFrame"
    """A row for each staked box of each finished round."""
    hands: "pandas.DataFrame"
    decisions: "pandas.DataFrame"
    unsealed: bool
    """If so, it is a log that only the shoe and the rules have checked."""
    damage: tuple[Damage, ...]
    """What was skipped."""


def read(file: Path, *, game: int | None = None, grade: bool = False,
         against: Strategy | None = None, skip_damage: bool = False,
         progress: Progress = None) -> Tables:
    """Reads a database or a log, and checks each round as `verify` does.

    It raises Damage at the first fault, unless told to leave out the rounds
    that have one. `grade` adds the value of each action to the decisions,
    and grades them by basic strategy, or `against` another.
    """
    import pandas

    if not isinstance(grade, bool) or (against is not None and not grade):
        raise Error("to grade by a strategy, give grade=True and against=NAME")
    with shown(progress) as on_progress, \
            strategy_file(against or "basic") as name:
        tables, sealed, faults = _native.read(
            file, whole("game", game), name if grade else None, skip_damage,
            on_progress)
    damage = tuple(Damage(*fault) for fault in faults)
    if damage and not skip_damage:
        raise damage[0]
    rounds, hands, decisions = (
        pandas.DataFrame({column[0]: _values(*column) for column in columns},
                         copy=False)
        for columns in tables)
    return Tables(rounds, hands, decisions, not sealed, damage)


def _values(title: str, kind: str, cells: bytearray, words: list[str]) -> Any:
    import numpy
    import pandas

    numbers = numpy.frombuffer(cells)
    is_empty = numpy.isnan(numbers)
    if kind == "word":
        places = numpy.where(is_empty, -1, numbers).astype(numpy.intp)
        if title == "time":
            return pandas.to_datetime(words, utc=True)[places]
        return numpy.array([*words, None], dtype=object)[places]
    if kind == "whole" and is_empty.any():
        return pandas.Series(numbers).astype("Int64")
    types = {"flag": bool, "whole": numpy.int64, "fraction": float}
    return numbers.astype(types[kind], copy=False)
