"""The errors that a user can cause."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show as it is."""

    rule = ""  # the rule of the game that the input breaks, if that is the cause

    def __init__(self, message: str = "", *, hint: str = "") -> None:
        """Only the command line adds `hint` to the message, since it names flags or commands."""
        super().__init__(message)
        self.hint = hint


class DuplicateCardError(InputError):
    rule = "duplicate-card"


class IllegalActionError(InputError):
    """An action that the rules forbid. The message says what was legal."""

    rule = "illegal-bet"


def quote(text: str, limit: int = 60) -> str:
    """Users' text for a message: quoted, shortened, and with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
