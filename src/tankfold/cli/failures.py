"""How a command ends when its input, the disk, the memory or its output fails it."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from typer import Exit

from tankfold.base.errors import InputError

_MOST_NAME = 300  # characters shown


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a name's letters


@contextmanager
def explaining() -> Iterator[None]:
    """Exit 2 with the cause. If the output's reader has left, as `head` does, exit 1 without a word."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        _settle_output()
        raise Exit(1) from None
    except (InputError, MemoryError, OSError) as error:
        from tankfold.cli.output import warn

        _settle_output()
        with suppress(OSError):
            warn(f"Error: {_cause(error)}")
        raise Exit(2) from None


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return f"{error}{error.hint}"
    if isinstance(error, MemoryError):
        return "there is not enough memory for this; give it less to do at once"
    if isinstance(error, OSError) and error.strerror:
        name = str(error.filename or "")[:_MOST_NAME]
        return f"cannot use {name}: {error.strerror}" if name else error.strerror
    return str(error)


def _settle_output() -> None:
    """What cannot be written is dropped, or Python would try again at its exit, and report that too."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), sys.stdout.fileno())
