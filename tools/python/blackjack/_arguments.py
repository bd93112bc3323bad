"""What callers give, as the libraries take it; and amounts coming back."""
import collections
import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, SupportsIndex, overload

from . import _native
from .errors import Error

Path = str | os.PathLike[str]
Seed = str | SupportsIndex
Cards = str | int | Iterable[str | int]

_CHIP = 100


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal)


def as_typed(value: Any) -> str:
    """As it would be given to the command: 2.0 is "2"."""
    is_whole = is_number(value) and value % 1 == 0
    return str(int(value) if is_whole and not isinstance(value, bool)
               else value)


@overload
def whole(name: str, number: float, highest: int = ...) -> int: ...
@overload
def whole(name: str, number: None, highest: int = ...) -> None: ...


def whole(name: str, number: float | None,
          highest: int = _native.LARGEST_NUMBER) -> int | None:
    """From 1 up. It may be written as 1e9."""
    if number is None:
        return None
    return _native.whole_number(name, as_typed(number), highest)


@overload
def whole_chips(name: str, chips: float, highest: int) -> int: ...
@overload
def whole_chips(name: str, chips: None, highest: int) -> None: ...


def whole_chips(name: str, chips: float | None, highest: int) -> int | None:
    """In hundredths."""
    return None if chips is None else _CHIP * whole(name, chips, highest)


def hundredths(chips: float) -> int:
    """For the rules to judge: any amount that no bet can be is -1."""
    is_usable = is_number(chips) and chips % 1 == 0 \
        and abs(chips) <= _native.LARGEST_BANKROLL
    return _CHIP * int(chips) if is_usable else -1


def with_chips(members: dict[str, Any], *keys: str) -> dict[str, Any]:
    """An object of a JSON report, with these amounts in chips, and no list."""
    return {key: value / _CHIP if key in keys
            else tuple(value) if isinstance(value, list) else value
            for key, value in members.items()}


def in_hundredths(chips: float) -> float:
    return float(chips) * _CHIP


def raw(text: str) -> bytes:
    """So that it is the libraries which refuse what is not Unicode."""
    return str(text).encode(errors="surrogatepass")


def seed_text(seed: Seed | None) -> str:
    if seed is not None and not isinstance(seed, str | SupportsIndex):
        raise Error(f"seed cannot be {seed!r}: give text or a whole number")
    return _native.random_seed() if seed is None else str(seed)


def cards_text(cards: Cards) -> str:
    """A mapping says how many there are of each."""
    if isinstance(cards, Mapping):
        cards = collections.Counter(cards).elements()
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return str(cards)
    return " ".join(map(str, cards))


def thread_count(threads: int | None) -> int:
    if threads is None:
        return min(os.cpu_count() or 1, _native.MOST_THREADS)
    return whole("threads", threads, _native.MOST_THREADS)
