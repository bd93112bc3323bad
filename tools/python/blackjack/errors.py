"""What the package raises."""


class Error(Exception):
    """The call or its input was unusable. Nothing was changed.

    `code` is a word for a program to act on, or "other".
    """

    def __init__(self, message: str, code: str = "other") -> None:
        super().__init__(message)
        self.code = code


class Refused(Error):
    """The rules or the limits do not allow it: `code` is, say, not_a_pair."""


class Damage(Error):
    """A record fails its checks: `code` is, say, seal_differs."""
