"""Proving a record."""
import json
from dataclasses import dataclass

from . import _native
from ._arguments import Path, whole, with_chips
from ._progress import Progress, shown


@dataclass(frozen=True)
class Fault:
    check: str
    """One of chain, cards, rules, file, receipt and signature."""
    code: str
    message: str
    game: int | None = None
    round: int | None = None
    seq: int | None = None
    line: int | None = None
    recorded: str | None = None
    expected: str | None = None


@dataclass(frozen=True)
class VerifiedGame:
    """What the checks covered. From `house` on, it is for fair games."""

    game: int
    rounds: int
    receipt: str | None = None
    open: bool = False
    stacked: bool = False
    unsealed: bool = False
    holds_receipt: bool = False
    label: str = ""
    balance: float | None = None
    house: str | None = None
    player: str | None = None
    signed_receipt: str | None = None
    client_seeds: tuple[str, ...] = ()
    moves: int | None = None
    moves_with_old_seed: int | None = None
    shoes_ended_early: int | None = None
    undisclosed_shoe: int | None = None


@dataclass(frozen=True)
class Verification:
    """The keys of `blackjack verify --json`. It is true if it is `ok`."""

    ok: bool
    games: tuple[VerifiedGame, ...]
    faults: tuple[Fault, ...]

    def __bool__(self) -> bool:
        return self.ok


def verify(file: Path, *, game: int | None = None, receipt: str | None = None,
           house: str | None = None,
           progress: Progress = None) -> Verification:
    """Checks the seals, cards, rules and signatures of a database or a log.

    Some game must hold `receipt`, and the key `house` must have signed all.
    """
    with shown(progress) as on_progress:
        report = json.loads(_native.verify(file, whole("game", game), receipt,
                                           house, on_progress))
    return Verification(
        report["ok"],
        tuple(VerifiedGame(**with_chips(each, "balance"))
              for each in report["games"]),
        tuple(Fault(**each) for each in report["faults"]))
