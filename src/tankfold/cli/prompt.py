"""Asking for a line."""

import sys
from contextlib import suppress

from tankfold.cli.output import out, printable


def read_line(prompt: str, limit: int) -> str | None:
    """None at the end of the input. A line from a pipe is echoed, so that the output reads alike.

    Of a line beyond the limit only the start comes back, which is still longer than the limit.
    """
    print(prompt, end="", flush=True)
    if sys.stdin is None:
        return None
    line = rest = _line(limit)
    while len(rest) > limit and not rest.endswith("\n"):
        rest = _line(limit)
    if not (line and sys.stdin.isatty()):
        out.print(printable(line.rstrip("\r\n")), soft_wrap=True)
    return line.strip("\ufeff\r\n") if line else None


def _line(limit: int) -> str:
    """As bytes, so that one which is not text spoils only its own line."""
    with suppress(OSError):  # a terminal that has been closed
        return sys.stdin.buffer.readline(4 * limit + 4).decode(errors="replace")
    return ""
