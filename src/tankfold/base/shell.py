"""What a POSIX shell does and Windows' shells do not."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from glob import glob


def quoted(word: object) -> str:
    """For a command that the user may paste. Windows' cmd knows only double quotes."""
    text = str(word)
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """With `~`, `*` and `?` in paths filled in.

    Typer would do more: a player `$$ace$$` would lose two signs, and `hands[1].txt` could mean `hands1.txt`.
    """
    for argument in arguments:
        text = os.path.expanduser(argument) if argument[:2] in ("~/", "~\\") else argument  # noqa: PTH111
        files = glob(text.replace("[", "[[]")) if re.search("[*?]", text) else []  # noqa: PTH207
        yield from sorted(files) or [text]
