"""What the one environment and the vector one have in common."""
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._arguments import Path, hundredths
from .errors import Error, Refused
from .game import Game
from .policies import ACTIONS, Observation
from .rules import Rules, RulesLike, RuleValue

_TOTALS = 32  # a hard 21 may draw a ten


class EnvTables:
    """A row of tables under one set of rules."""

    def __init__(self, count: int, rules: RulesLike, keep_shoe: bool,
                 observe_unseen: bool, bets: Iterable[int],
                 render_mode: str | None,
                 changes: dict[str, RuleValue]) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise Error(f"render_mode cannot be {render_mode!r}: "
                        "use ansi or human")
        if "penetration" in changes and not keep_shoe:
            raise Error("each episode has a new shoe, so penetration does "
                        "nothing: add keep_shoe=True")
        self.count = count
        self.rules = Rules(rules, **changes)
        self.bets = tuple(bets)
        self.actions = ACTIONS + tuple(f"bet {bet}" for bet in self.bets)
        self.observe_unseen = observe_unseen
        self._native = _native.Episodes(
            self.rules._native, keep_shoe, list(map(hundredths, self.bets)))
        self.is_seeded = False

    def observation_space(self) -> spaces.Tuple:
        is_duel = self.rules["opponent"] == "rival"
        sizes = Observation._make([2] * len(Observation._fields))._replace(
            total=_TOTALS, dealer=_TOTALS if is_duel else 11,
            cards=int(self.rules["charlie"]) + 1)
        hand = spaces.Tuple(map(spaces.Discrete, sizes))
        if not self.observe_unseen:
            return hand
        full_shoe = np.array(Game(self.rules).view.unseen)
        return spaces.Tuple([hand, spaces.Box(0, full_shoe, dtype=np.int64)])

    def seed(self, seeds: Iterable[int]) -> None:
        self._native.seed(list(map(str, seeds)))
        self.is_seeded = True

    def observe(self) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
        """A row for each member of an observation; a mask for each table."""
        members = np.empty((len(Observation._fields), self.count), np.int64)
        masks = np.empty((self.count, len(self.actions)), np.int8)
        self._native.observe(members, masks)
        return members, masks

    def unseen(self) -> NDArray[np.int64]:
        counts = np.empty((self.count, 10), np.int64)
        self._native.count_unseen(counts)
        return counts

    def refuse_illegal(self, actions: Any, excused: Any = False) -> None:
        masks = self.observe()[1]
        chosen = np.arange(len(self.actions)) == np.reshape(actions, (-1, 1))
        is_illegal = (chosen & (masks == 0)).any(axis=1)
        for table in np.flatnonzero(is_illegal & np.logical_not(excused)):
            legal = [self.actions[n] for n in np.flatnonzero(masks[table])]
            raise Refused(
                f"cannot {self.actions[chosen[table].argmax()]} at table "
                f"{table}: the choices are {', '.join(legal)}",
                "illegal_action")

    def game(self, table: int, random: np.random.Generator) -> Game:
        return self._replay(table).copy(reshuffle=random.integers(2**63))

    def _replay(self, table: int, db: Path | None = None) -> Game:
        if table not in range(self.count):
            raise Error(f"there is no table {table!r}: they run from 0 to "
                        f"{self.count - 1}")
        cards, moves = self._native.history(table)
        game = Game(self.rules, cards=cards, db=db)
        for move in moves:
            game.act(move) if isinstance(move, str) else game.deal(move)
        return game

    def record(self, table: int, db: Path) -> int:
        with self._replay(table, db) as game:
            assert game.number is not None
            return game.number

    def text(self, table: int) -> str:
        if self.bets and self.observe()[1][table, -1]:
            return f"Bet {' or '.join(map(str, self.bets))}?"
        return str(self._replay(table))


def refuse_options(options: dict[str, Any] | None) -> None:
    if options:
        raise Error(f"reset takes no options, such as {next(iter(options))}")
