"""What callers give, as the libraries take it; and amounts coming back."""
import os
from collections.abc import Iterable
from typing import Any, overload

from . import _native
from .errors import Error

Path = str | os.PathLike[str]
Seed = str | int
Cards = str | Iterable[str]

_CHIP = 100


@overload
def whole(name: str, number: float, highest: int = ...) -> int: ...
@overload
def whole(name: str, number: None, highest: int = ...) -> None: ...


def whole(name: str, number: float | None,
          highest: int = _native.LARGEST_NUMBER) -> int | None:
    """From 1 up. It may be written as 1e9."""
    if number is None:
        return None
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    return _native.whole_number(name, str(number), highest)


@overload
def whole_chips(name: str, chips: float, highest: int) -> int: ...
@overload
def whole_chips(name: str, chips: None, highest: int) -> None: ...


def whole_chips(name: str, chips: float | None, highest: int) -> int | None:
    """In hundredths."""
    return None if chips is None else _CHIP * whole(name, chips, highest)


def hundredths(chips: float) -> int:
    """For the rules to judge: any amount that no bet can be is -1."""
    is_usable = abs(chips) <= _native.LARGEST_BANKROLL and chips % 1 == 0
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
    return text.encode(errors="surrogatepass")


def seed_text(seed: Seed | None) -> str:
    if seed is not None and not isinstance(seed, str) \
            and not hasattr(seed, "__index__"):
        raise Error(f"seed cannot be {seed!r}: give text or a whole number")
    return _native.random_seed() if seed is None else str(seed)


def cards_text(cards: Cards) -> str:
    return cards if isinstance(cards, str) else " ".join(map(str, cards))


def thread_count(threads: int | None) -> int:
    if threads is None:
        return min(os.cpu_count() or 1, _native.MOST_THREADS)
    return whole("threads", threads, _native.MOST_THREADS)
