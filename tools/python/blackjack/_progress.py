"""How far long work has come."""
import contextlib
import sys
import time
from collections.abc import Callable, Iterator

OnProgress = Callable[[str, float], object]
Progress = OnProgress | bool | None

_QUIET_SECONDS = 0.5
_WIDTH = 24


class _Bar:
    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._length = 0

    def __call__(self, doing: str, share: float) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            filled = "#" * round(share * _WIDTH)
            self._write(f"[{filled:<{_WIDTH}}] {share:4.0%} {doing}")

    def clear(self) -> None:
        if self._length:
            self._write("")

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r{line:<{self._length}}\r")
        sys.stderr.flush()
        self._length = len(line)


@contextlib.contextmanager
def shown(progress: Progress) -> Iterator[OnProgress | None]:
    """By default, a bar wherever a person sees it: a terminal or notebook."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (
            sys.stderr is not None and sys.stderr.isatty())
    if not isinstance(progress, bool):
        yield progress
        return
    bar = _Bar()
    try:
        yield bar if progress else None
    finally:
        bar.clear()
