"""Playing, in memory or recorded."""
import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._arguments import (Cards, Path, Seed, cards_text, hundredths, raw,
                         seed_text, whole, whole_chips)
from .analysis import Odds
from .policies import ACTIONS, Observation, action_number
from .rules import Rules, RulesLike, rules_of


@dataclass(frozen=True)
class Hand:
    """One of the player's. The last three are None until it is settled."""

    box: int
    number: int
    cards: tuple[str, ...]
    total: int
    soft: bool
    stake: float
    outcome: str | None
    reason: str | None
    net: float | None


@dataclass(frozen=True)
class View:
    """All that the player knows, and no more."""

    round: int
    legal: tuple[str, ...]
    """Empty between rounds."""
    hand: Hand | None
    """The one to play."""
    hands: tuple[Hand, ...]
    """At every box, in order of play."""
    dealer: tuple[str, ...]
    """The cards that lie face up."""
    dealer_total: int
    unseen: tuple[int, ...]
    """How many aces, twos and so on to tens; the hole card is one of them."""
    observation: Observation | None
    """This decision as an agent sees it."""
    net: float
    """Of the round, once it is over, insurance included."""
    balance: float | None


class Game:
    """A seeded game, which is recorded if it is given a database.

    `cards` are stacked on top of the first shoe. A recorded move is on the
    disk before its result is given. Use `with`, or `close`, to hear of any
    failure in leaving the file.
    """

    def __init__(self, rules: RulesLike = "classic", *,
                 seed: Seed | None = None, cards: Cards = "",
                 db: Path | None = None, bankroll: float | None = None,
                 min_bet: float | None = None, max_bet: float | None = None,
                 label: str = "") -> None:
        rules = rules_of(rules)
        limits = [whole_chips("bankroll", bankroll, _native.LARGEST_BANKROLL),
                  whole_chips("min_bet", min_bet, _native.LARGEST_BET),
                  whole_chips("max_bet", max_bet, _native.LARGEST_BET)]
        setup = _native.Setup(rules._native, raw(seed_text(seed)),
                              cards_text(cards), limits, raw(label))
        self._adopt(_native.Game(setup, db), rules)

    def _adopt(self, native: _native.Game, rules: Rules) -> "Game":
        self._native = native
        self._lock = threading.Lock()  # a recorded move lets go of the GIL
        self.rules = rules
        return self

    @classmethod
    def resume(cls, db: Path, game: int | None = None) -> "Game":
        """Continues a recorded game: by default, the newest."""
        native = _native.Game.resume(db, whole("game", game))
        rules = Rules(json.loads(native.rules()))
        return cls.__new__(cls)._adopt(native, rules)

    def deal(self, bet: float | Iterable[float] | None = None) -> View:
        """Starts a round: with one bet for all the boxes, or one for each.

        By default it is the least that is allowed.
        """
        if isinstance(bet, str) or not isinstance(bet, Iterable):
            bet = [] if bet is None else [bet]
        with self._lock:
            self._native.deal([hundredths(each) for each in bet])
        return self.view

    def act(self, action: str | SupportsIndex) -> View:
        """Takes a word such as "hit", its letter, or its place in ACTIONS."""
        if not isinstance(action, str):
            action = ACTIONS[action_number(action)]
        with self._lock:
            self._native.act(action)
        return self.view

    @property
    def view(self) -> View:
        with self._lock:
            parts = self._native.view()
        hands = tuple(Hand(*hand) for hand in parts.pop("hands"))
        to_play, seen = parts.pop("to_play"), parts.pop("observation")
        return View(hands=hands, hand=seen and hands[to_play],
                    observation=seen and Observation(*seen), **parts)

    def odds(self) -> Odds:
        """The exact value of each legal action, for the cards seen."""
        with self._lock:
            return Odds(**json.loads(self._native.odds()))

    def copy(self, *, reshuffle: Seed | None = None) -> "Game":
        """A copy in memory, which has the same cards to come.

        To search ahead without knowing those, give `reshuffle` a seed: it
        shuffles all the unseen cards again, the hole card among them.
        """
        seed = None if reshuffle is None else raw(seed_text(reshuffle))
        with self._lock:
            return Game.__new__(Game)._adopt(self._native.copy(seed),
                                             self.rules)

    @property
    def seed(self) -> str:
        """It gives away every card to come."""
        with self._lock:
            return self._native.seed()

    @property
    def number(self) -> int | None:
        """In its database."""
        with self._lock:
            place = self._native.place()
        return place[0] if place else None

    @property
    def receipt(self) -> str | None:
        """Kept elsewhere, it shows later that the record is unchanged."""
        with self._lock:
            place = self._native.place()
        return place[1] if place else None

    def close(self) -> None:
        """Leaves the database. An open round stays open, to be resumed."""
        with self._lock:
            self._native.close()

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: Any) -> "Game":
        return self.copy()

    def __str__(self) -> str:
        """The table, as the player sees it."""
        with self._lock:
            return self._native.text()

    def __repr__(self) -> str:
        return f"<Game of {self.rules}, round {self.view.round}>"
