"""Thousands of tables, stepped in one call."""
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arguments import Path, whole
from ._tables import EnvTables, refuse_options
from .env import BlackjackEnv
from .errors import Error
from .game import Game
from .policies import Observation
from .rules import RulesLike, RuleValue

_MOST_TABLES = 1_000_000


class BlackjackVectorEnv(VectorEnv[Any, Any, Any]):
    """It does just what so many of BlackjackEnv would, side by side.

    Each member of an Observation is an array. The step after an episode's
    end begins the next one, and that table's action is then not used.
    """

    metadata = {**BlackjackEnv.metadata,
                "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, rules: RulesLike = "casino", *,
                 keep_shoe: bool = False, observe_unseen: bool = False,
                 bets: Iterable[int] = (), strict: bool = False,
                 render_mode: str | None = None, **changes: RuleValue) -> None:
        for option in changes.keys() & {"autoreset_mode", "max_episode_steps"}:
            raise Error(f'{option} needs vectorization_mode="sync"')
        self.num_envs = whole("num_envs", num_envs, _MOST_TABLES)
        self._tables = EnvTables(self.num_envs, rules, keep_shoe,
                                 observe_unseen, bets, render_mode, changes)
        self.rules = self._tables.rules
        self.action_names = self._tables.actions
        self.single_action_space = Discrete(len(self.action_names))
        self.single_observation_space = self._tables.observation_space()
        self.action_space, self.observation_space = (
            batch_space(space, self.num_envs) for space in
            (self.single_action_space, self.single_observation_space))
        self.render_mode = render_mode
        self._strict = strict
        self._all = np.ones(self.num_envs, bool)
        self._over = self._none()

    def reset(self, *, seed: int | Sequence[int] | None = None,
              options: dict[str, Any] | None = None,
              ) -> tuple[Any, dict[str, Any]]:
        """Give a seed for each table; or one, and table n has n more."""
        refuse_options(options)
        if seed is None and not self._tables.is_seeded:
            seed = int(self.np_random.integers(2**62))
        elif seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=seed)
        if seed is not None:
            self._tables.seed(self._seeds_from(seed))
        self._tables._native.reset()
        self._over = self._none()
        return self._observe(self._none())

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        chosen = np.asarray(actions)
        if chosen.shape != (self.num_envs,) or chosen.dtype.kind not in "biu":
            raise Error(f"step takes {self.num_envs} whole numbers, and not "
                        f"an array of {chosen.dtype} of shape {chosen.shape}")
        if self._strict:
            self._tables.refuse_illegal(chosen, excused=self._over)
        rewards, illegal = np.empty(self.num_envs), self._none()
        self._tables._native.step(np.ascontiguousarray(chosen, np.int64),
                                  rewards, self._over, illegal)
        seen, info = self._observe(illegal)
        return seen, rewards, self._over.copy(), self._none(), info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._tables.observe()[1].astype(bool)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        texts = tuple(map(self._tables.text, range(self.num_envs)))
        if self.render_mode == "human":
            print(*texts, sep="\n\n", end="\n\n")
        return texts if self.render_mode == "ansi" else None

    def game(self, table: int) -> Game:
        """One table's episode as a Game, its unseen cards shuffled anew."""
        return self._tables.game(table, self.np_random)

    def record(self, db: Path, table: int) -> int:
        """Adds one table's episode to a database, and gives its number."""
        return self._tables.record(table, db)

    def _none(self) -> NDArray[np.bool_]:
        return np.zeros(self.num_envs, bool)

    def _seeds_from(self, seed: int | Sequence[int]) -> Sequence[int]:
        if not isinstance(seed, Iterable):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs or None in seed:
            raise Error(f"give one seed, or {self.num_envs} whole numbers")
        return seed

    def _observe(self, illegal: NDArray[np.bool_],
                 ) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        members, masks = self._tables.observe()
        seen: Any = Observation(*members)
        if self._tables.observe_unseen:
            seen = seen, self._tables.unseen()
        return seen, {"action_mask": masks, "_action_mask": self._all.copy(),
                      "illegal": illegal, "_illegal": self._all.copy()}
