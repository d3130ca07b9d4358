"""The Poker Hand History format: TOML with one hand (.phh), or with a table for each hand (.phhs)."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import PurePath

from tankfold.formats.phh.reader import parse
from tankfold.formats.text import Block, Line

__all__ = ["parse", "recognises", "split"]

_REQUIRED = re.compile(r"""^["']?(?:variant|starting_stacks|blinds_or_straddles)["']?\s*=""", re.MULTILINE)
_KEY = re.compile(r"""["']?([\w.-]+)["']?\s*=""")
# A table whose name starts with an underscore is a user's field of the hand above it.
_TABLE = re.compile(r"""\[\[?\s*(?!_)([\w-]+|"[^"]*"|'[^']*')\s*\]\]?\s*(?:#.*)?""")
_HAND = re.compile(r"""hand\s*=\s*["']?([^"'#]{1,100})""")


def recognises(head: str) -> bool:
    return "=" in head and bool(_REQUIRED.search(head))


def split(lines: Iterable[Line], file: str) -> Iterator[Block]:
    """Each hand is parsed on its own, so that bad TOML in one costs no other."""
    name = PurePath(file.rpartition("!")[2]).stem
    block, keys = None, set[str]()
    for line, (_, following) in pairwise(chain(lines, [(0, "")])):
        number, text = line
        # The last row of a nested array looks like a table's name.
        table = _TABLE.fullmatch(text) if text[0] == "[" and not following.startswith(("]", ",")) else None
        found = _KEY.match(text)
        key = found[1] if found else ""
        if table or (key == "variant" and key in keys):  # the second: files of one hand each, joined
            if block and keys:
                yield block
            block, keys = Block(table[1].strip("\"'") if table else name, number), set()
        if key:
            block = block or Block(name, number)
            keys.add(key)
            if key == "hand" and (hand := _HAND.match(text)):
                block.id = hand[1].strip()
        if block and not table and not text.startswith("```"):  # the fence of a hand pasted from a forum
            block.add(line)
    if block:
        yield block
