"""One game to simulate, in a form that can go to another machine."""
from dataclasses import dataclass

from . import _native
from ._arguments import raw
from ._progress import OnProgress
from .rules import Rules


@dataclass(frozen=True)
class SimulatedGame:
    rules: Rules
    seed: str
    player: _native.Player
    rounds: int

    def setup(self) -> _native.Setup:
        return _native.Setup(self.rules._native, raw(self.seed))

    def play(self, rounds: int, first_shoe: int = 1,
             shoes: int = _native.LARGEST_NUMBER, threads: int = 1,
             on_progress: OnProgress | None = None) -> _native.Totals:
        """Until the rounds or the shoes are over."""
        return _native.simulate(self.setup(), self.player, rounds, first_shoe,
                                shoes, threads, on_progress)
