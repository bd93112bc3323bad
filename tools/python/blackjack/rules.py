"""The rules of a game."""
import json
import os
from collections.abc import Iterator, Mapping

from . import _native
from ._arguments import Path, as_typed

RuleValue = bool | int | str

PRESETS: tuple[str, ...] = _native.PRESETS


class Rules(Mapping[str, RuleValue]):
    """A preset, a rules file or other rules, and any changes.

    >>> Rules("casino", decks=2, natural_pays="6:5")["decks"]
    2
    """

    def __init__(self, base: "RulesLike" = "classic", /,
                 **changes: RuleValue) -> None:
        if isinstance(base, Mapping):
            changes = {**base, **changes}
            base = str(changes.pop("base", "classic"))
        self._native = _native.Rules(
            os.fsencode(base),
            [f"{key}={as_typed(value)}" for key, value in changes.items()])
        self._values: dict[str, RuleValue] = json.loads(self._native.json())

    def __getitem__(self, key: str) -> RuleValue:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.values()))

    def __reduce__(self) -> tuple[type["Rules"], tuple[object]]:
        return Rules, (self._values,)

    def __str__(self) -> str:
        """The nearest preset, and how these differ: "casino, decks=2"."""
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Rules: {self}>"


RulesLike = Path | Mapping[str, RuleValue]


def rules_of(rules: RulesLike) -> Rules:
    return rules if isinstance(rules, Rules) else Rules(rules)
