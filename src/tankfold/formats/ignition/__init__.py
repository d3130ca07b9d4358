"""Hand histories of Ignition, Bovada and Bodog, which share one network and one format."""

import re
from collections.abc import Iterable, Iterator

from tankfold.formats.draft import in_chips_or_cents
from tankfold.formats.ignition.hand import HOLE_CARDS, SUMMARY, HandDraft
from tankfold.formats.ignition.header import HAND_START, file_note
from tankfold.formats.log import Log
from tankfold.formats.text import Block, Line, split_at

_LOST = "\n"  # stands for a first line that is missing, since no real line can hold it
_START = re.compile(rf"{HAND_START.pattern}|^{_LOST}")


def recognises(head: str) -> bool:
    return any(site in head for site in ("Ignition", "Bovada", "Bodog")) and bool(HAND_START.search(head))


def split(lines: Iterable[Line], file: str) -> Iterator[Block]:
    """Only the file's name gives the stakes or the buy-in, so a last line in each block repeats them."""
    note = file_note(file)
    for block in split_at(_mark_lost_starts(lines), _START):
        if not block.id:
            yield Block("", block.line, fault="the hand's first line is missing or damaged")
            continue
        if note and block.lines:
            block.add((block.lines[-1][0], note))
        yield block


def parse(block: Block) -> Log:
    return in_chips_or_cents(lambda cents: HandDraft(block, cents=cents).read())


def _mark_lost_starts(lines: Iterable[Line]) -> Iterator[Line]:
    """The client sometimes writes a hand over the end of the one before, which costs its first lines."""
    seating = playing = False
    for line in lines:
        text = line[1]
        if "#" in text and HAND_START.search(text):
            seating, playing = True, False
        elif text.endswith(SUMMARY):
            seating = playing = False
        elif text.endswith((" in chips)", HOLE_CARDS)):
            dealing = text.endswith(HOLE_CARDS)
            if not seating and not (playing and dealing):
                yield line[0], _LOST
            seating, playing = not dealing, dealing
        yield line
