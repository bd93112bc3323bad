"""Blackjack as a Gymnasium environment."""
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._arguments import Path
from ._tables import EnvTables, refuse_options
from .game import Game
from .policies import Observation, action_number
from .rules import RulesLike, RuleValue


class _Known(dict[int, tuple[Observation, NDArray[np.int8]]]):
    """There are only thousands, and making one takes longer than a step."""

    def __deepcopy__(self, _: object) -> "_Known":
        return self


class BlackjackEnv(gymnasium.Env[Any, Any]):
    """An episode is a round, and its reward is the net in chips.

    `keep_shoe` deals on to the cut card, where otherwise each episode has a
    new shoe. `observe_unseen` makes an observation a pair: the Observation,
    and how many cards of each value are unseen. With `bets`, an episode
    begins with the choice of one, as a further action. An illegal action
    stands, declines insurance or makes the first bet, unless `strict` has it
    refused. Any other argument is a rule key.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}

    def __init__(self, rules: RulesLike = "casino", *,
                 keep_shoe: bool = False, observe_unseen: bool = False,
                 bets: Iterable[int] = (), strict: bool = False,
                 render_mode: str | None = None, **changes: RuleValue) -> None:
        self._tables = EnvTables(1, rules, keep_shoe, observe_unseen, bets,
                                 render_mode, changes)
        self.rules = self._tables.rules
        self.action_names = self._tables.actions
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = self._tables.observation_space()
        self.render_mode = render_mode
        self._native = self._tables._native
        self._strict = strict
        self._is_plain = not observe_unseen and render_mode != "human"
        self._known = _Known()

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None,
              ) -> tuple[Any, dict[str, Any]]:
        """A round that is left open is first played out, by standing."""
        if seed is not None or options or not self._tables.is_seeded:
            refuse_options(options)
            super().reset(seed=seed)
            self._tables.seed([int(self.np_random.integers(2**63))
                               if seed is None else seed])
        key = self._native.reset_one()
        seen, mask = self._known.get(key) or self._learn(key)
        return (seen if self._is_plain else self._dress(seen),
                {"action_mask": mask.copy(), "illegal": False})

    def step(self, action: Any,
             ) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._strict:
            self._tables.refuse_illegal(
                action_number(action, self.action_names))
        try:
            key, reward, is_over, was_illegal = self._native.step_one(action)
        except TypeError:  # it is no plain number
            return self.step(action_number(action, self.action_names))
        seen, mask = self._known.get(key) or self._learn(key)
        return (seen if self._is_plain else self._dress(seen), reward, is_over,
                False, {"action_mask": mask.copy(), "illegal": was_illegal})

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as maskable agents ask for that."""
        mask: NDArray[np.bool_] = self._tables.observe()[1][0].astype(bool)
        return mask

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self._tables.text(0), end="\n\n")
        return self._tables.text(0) if self.render_mode == "ansi" else None

    def game(self) -> Game:
        """This episode as a Game, to ask for its odds or to search ahead.

        Its unseen cards are shuffled anew, so it tells nothing of the future.
        """
        return self._tables.game(0, self.np_random)

    def record(self, db: Path) -> int:
        """Adds this episode to a database as a game, and gives its number.

        The earlier rounds of its shoe come first.
        """
        return self._tables.record(0, db)

    def _learn(self, key: int) -> tuple[Observation, NDArray[np.int8]]:
        members, masks = self._tables.observe()
        self._known[key] = Observation(*members[:, 0].tolist()), masks[0]
        return self._known[key]

    def _dress(self, seen: Observation) -> Any:
        if self.render_mode == "human":
            self.render()
        if self._tables.observe_unseen:
            return seen, self._tables.unseen()[0]
        return seen
