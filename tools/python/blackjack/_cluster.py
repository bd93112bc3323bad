"""Simulates games on a Dask cluster, a range of shoes to a task.

A shoe depends only on its number, so a task that is lost can be done again
anywhere. Ranges are added up in order, and the one in which the last round
falls is played again as far as that round. So totals are those of one machine.
"""
import importlib
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from . import _native
from ._games import SimulatedGame
from ._progress import OnProgress

# In rounds of `casino`, of which a core plays some 30 million a second.
_LEAST_EFFORT = 2_000_000
_USUAL_EFFORT = 30_000_000
_TASKS_FOR_A_THREAD = 8
_MOST_TASKS_AT_ONCE = 2000


class Client(Protocol):
    """A `distributed.Client`."""

    @property
    def loop(self) -> Any: ...
    @property
    def submit(self) -> Callable[..., Any]: ...
    @property
    def cancel(self) -> Callable[..., Any]: ...
    @property
    def nthreads(self) -> Callable[..., Any]: ...


@dataclass(frozen=True)
class _Range:
    first: int
    shoes: int
    rounds: int
    """The most that may be wanted of it."""


def _simulate_shoes(game: SimulatedGame, part: _Range) -> _native.Totals:
    return game.play(part.rounds, part.first, part.shoes)


class _Spread:
    """One game's ranges: which to play, and the sum of those played."""

    def __init__(self, game: SimulatedGame, tasks: int) -> None:
        self.game = game
        self.totals = _native.Totals()
        self._tasks = tasks
        self._effort, self._rounds_in_a_shoe = game.player.pace(
            game.rules._native)
        self._next_to_add = self._next_to_play = 1
        self._played: dict[int, tuple[_Range, _native.Totals]] = {}

    def rounds_left(self) -> int:
        return self.game.rounds - self.totals.rounds()

    def next_ranges(self) -> list[_Range]:
        """Nothing while some are still awaited."""
        left = self.rounds_left()
        if left == 0 or self._next_to_play > self._next_to_add:
            return []
        effort = left * self._effort
        if effort <= _LEAST_EFFORT:
            return [self._take(_native.LARGEST_NUMBER)]
        tasks = max(math.ceil(effort / _USUAL_EFFORT),
                    min(self._tasks, math.ceil(effort / _LEAST_EFFORT)))
        # A little short, as what is played past the last round is wasted.
        share = 0.999 if self.totals.rounds() else 0.98
        shoes = max(1, int(share * left / self._rounds_in_a_shoe / tasks))
        return [self._take(shoes)
                for _ in range(min(tasks, _MOST_TASKS_AT_ONCE))]

    def hand_in(self, part: _Range, totals: _native.Totals) -> list[_Range]:
        """Gives any ranges that are now to be played."""
        if part.first >= self._next_to_add:
            self._played[part.first] = part, totals
        while self._next_to_add in self._played and self.rounds_left() > 0:
            part, totals = self._played.pop(self._next_to_add)
            if totals.rounds() > self.rounds_left():
                return [_Range(part.first, part.shoes, self.rounds_left())]
            self.totals.add(totals)
            self._next_to_add += part.shoes
            self._rounds_in_a_shoe = self.totals.rounds() / (
                self._next_to_add - 1)
        return self.next_ranges()

    def _take(self, shoes: int) -> _Range:
        self._next_to_play += shoes
        return _Range(self._next_to_play - shoes, shoes, self.rounds_left())


def play_all(games: Iterable[SimulatedGame], count: int, client: Client,
             on_progress: OnProgress | None) -> list[_native.Totals]:
    """The cluster starts on each game while the next is being made ready."""
    as_completed: Any = importlib.import_module("distributed").as_completed
    finished = as_completed(loop=client.loop, with_results=True)
    awaited: dict[Any, tuple[_Spread, _Range]] = {}

    def submit(spread: _Spread, parts: Sequence[_Range]) -> None:
        for part in parts:
            future = client.submit(_simulate_shoes, spread.game, part,
                                   pure=False)
            awaited[future] = spread, part
            finished.add(future)

    threads = max(1, sum(client.nthreads().values()))
    spreads: list[_Spread] = []
    try:
        for game in games:
            spreads.append(_Spread(
                game, math.ceil(_TASKS_FOR_A_THREAD * threads / count)))
            submit(spreads[-1], spreads[-1].next_ranges())
        left = wanted = sum(spread.game.rounds for spread in spreads)
        while left > 0:
            future, totals = next(finished)
            if isinstance(totals, BaseException):  # it was cancelled
                raise totals
            spread, part = awaited.pop(future)
            left -= spread.rounds_left()
            submit(spread, spread.hand_in(part, totals))
            left += spread.rounds_left()
            if on_progress:
                on_progress("simulating", 1 - left / wanted)
    finally:
        if awaited:
            client.cancel(list(awaited))
    return [spread.totals for spread in spreads]
