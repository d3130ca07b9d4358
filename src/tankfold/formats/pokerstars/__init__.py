"""PokerStars hand histories and tournament summaries, in English."""

import re
from collections.abc import Iterable, Iterator

from tankfold.formats.limits import MAX_SUMMARY_CHARS
from tankfold.formats.log import Log
from tankfold.formats.pokerstars.hand import parse_hand
from tankfold.formats.pokerstars.header import HAND_START
from tankfold.formats.pokerstars.summary import SUMMARY_START, parse_summary
from tankfold.formats.text import Block, Line
from tankfold.game.tournament import Summary

_QUOTED = re.compile(r"^(?:> ?)+|^>$")
_INSIDE_A_HAND = ("Table '", "*** HOLE CARDS", "*** SUMMARY")


def recognises(head: str) -> bool:
    return bool(HAND_START.search(head) or SUMMARY_START.search(head))


def split(lines: Iterable[Line], file: str) -> Iterator[Block]:
    """A block runs from one header to the next. What stands above the first is dropped."""
    block, ended, quoted = None, True, False
    for number, text in lines:
        found = _header(text) if "#" in text else None
        if found:
            before, text = text[: found.start()], text[found.start() :]
            quoted = before.startswith(">")  # as in the reply to a mail
            if block and before.strip('>" '):  # a file that was cut off, with the next one joined to it
                block.add((number, before))
        elif quoted:
            text = _QUOTED.sub("", text)
        if found or (ended and text.startswith(_INSIDE_A_HAND)):
            if block:
                yield block
            block, ended = _new_block(found, number), False
        if block:
            block.add((number, text))
            ended = ended or text.startswith("*** SUMMARY")
    if block:
        yield block


def parse(block: Block) -> Log | Summary:
    return parse_summary(block) if SUMMARY_START.match(block.lines[0][1]) else parse_hand(block)


def _header(text: str) -> re.Match[str] | None:
    found = HAND_START.search(text) or SUMMARY_START.search(text)
    return None if found is None or ' said, "' in text[: found.start()] else found


def _new_block(header: re.Match[str] | None, number: int) -> Block:
    if header is None:
        return Block("", number, fault="the hand's first line is missing, damaged or not from PokerStars")
    if header.re is SUMMARY_START:
        return Block(header["id"], number, MAX_SUMMARY_CHARS)
    return Block(header["id"], number)
