"""The whole reader of an invented site, Acme, whose hands look like the one in `test_new_site.py`."""

import re
from datetime import datetime

from tankfold.base.errors import quote
from tankfold.formats.draft import Draft
from tankfold.formats.log import Log, LogError
from tankfold.formats.text import split_at

_START = re.compile(r"^Acme deal (?P<id>\d{1,20})")
_HEADER = re.compile(r"Acme deal \d+ at (\d{4}-\d\d-\d\d \d\d:\d\d), blinds (\d+)/(\d+), button (\d)")


def recognises(head):
    return "\nAcme deal " in "\n" + head


def split(lines, file):
    return split_at(lines, _START)


def parse(block):
    log = Log(id=block.id, site="acme", collected={})
    draft = Draft(log, block.line)
    with draft.locating():
        for text in draft.each(block.lines):
            _read(draft, text)
    log.collected = draft.collected
    draft.deal_in()
    return log


def _read(draft, text):
    log = draft.log
    if found := _HEADER.fullmatch(text):
        log.time, draft.button = datetime.fromisoformat(found[1]), int(found[4])
        log.small_blind, log.big_blind = draft.chips(found[2]), draft.chips(found[3])
        return
    match text.split():
        case [name, "sits", chair, stack] if chair.isdecimal():
            draft.add_seat(name, int(chair), draft.chips(stack))
        case [name, "holds", cards]:
            log.hero = name
            draft.see(name, cards, showed=False)
        case [name, "small-blind" | "big-blind" as kind, chips]:
            draft.add_post(name, kind, draft.chips(chips))
        case [name, "fold" | "check" | "call" | "bet" | "raise" as kind, *chips]:
            draft.add_event(name, kind, draft.chips(chips[0]) if chips else None)
        case ["Board", cards]:
            draft.street += 1
            draft.see_board(cards)
        case [name, "wins", chips]:
            draft.collect(name, draft.chips(chips))
        case _:
            raise LogError(f"cannot read {quote(text)}")
