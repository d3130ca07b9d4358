"""The three kinds of line in the IRC Poker Database: a hand's (hdb), its roster's, and a player's (pdb)."""

import re
from typing import NamedTuple

from tankfold.base.errors import quote
from tankfold.formats.log import LogError
from tankfold.game.state import MAX_SEATS

_GAP, _NUMBER = r"[ \t\xa0]{1,40}", r"[0-9]{1,12}"
_STAMP, _LETTERS = r"[0-9]{9,10}", r"(-|[BfkbcrAQK]{1,400})"
_HAND = re.compile(
    rf"({_STAMP}){_GAP}{_NUMBER}{_GAP}{_NUMBER}{_GAP}({_NUMBER})"
    + rf"{_GAP}{_NUMBER}/({_NUMBER})" * 4
    + r"((?:[ \t\xa0].{0,80})?)"
)
_PLAYER = re.compile(
    rf"(\S{{1,40}}){_GAP}({_STAMP})"
    + rf"{_GAP}({_NUMBER})" * 2
    + rf"{_GAP}{_LETTERS}" * 4
    + rf"{_GAP}({_NUMBER})" * 3
    + r"((?:[ \t\xa0].{0,80})?)"
)
# These two also fit the lines of Omaha and stud.
HAND_START = re.compile(rf"({_STAMP})(?:{_GAP}{_NUMBER}){{3}}{_GAP}[0-9]{{1,2}}/[0-9]")
PLAYER_START = re.compile(rf"\S{{1,40}}{_GAP}({_STAMP})(?:{_GAP}[0-9]{{1,2}}){{2}}{_GAP}[-BfkbcrAQK]")
ROSTER = re.compile(rf"({_STAMP}){_GAP}[0-9]{{1,2}}(?:{_GAP}\S{{1,40}}){{2,{MAX_SEATS}}}$")


class Row(NamedTuple):
    position: int  # from 1, left of the button
    name: str
    letters: tuple[str, str, str, str]  # by street
    bankroll: int
    total: int  # all that the player put in, with any bet that nobody called
    won: int
    cards: str


class Deal(NamedTuple):
    stamp: str
    pots: list[int]  # after each street's betting; 0 where the hand did not go on with betting
    board: str
    rows: list[Row]  # by position


def read_deal(lines: list[str]) -> Deal:
    """From a hand's line, its roster if there is one, and its players' lines."""
    found = _HAND.fullmatch(lines[0]) if lines else None
    if not found:
        raise LogError(f"the hand's line in hdb is damaged: {quote(''.join(lines[:1]))}")
    stamp, count, *pots, board = found.groups()
    has_roster = len(lines) > 1 and ROSTER.match(lines[1]) and lines[1].startswith(stamp)
    seats = int(count)
    rows = sorted([_read_row(text, stamp, seats) for text in lines[2 if has_roster else 1 :]])
    names = {row.name for row in rows}
    roster = set(lines[1].split()[2:]) if has_roster else names
    if missing := roster - names:
        raise LogError(f"{quote(min(missing))} has no line for this hand: a player's file is missing or cut")
    if names != roster:
        raise LogError(f"{quote(min(names - roster))} plays but is not on the roster", rule="seating")
    if not 2 <= len(rows) <= MAX_SEATS or not len(rows) == len(names) == seats:
        raise LogError(f"{count} players are dealt in, but the players' files have {len(rows)} lines for it")
    if [row.position for row in rows] != list(range(1, seats + 1)):
        raise LogError("two players have the same position, or one is left out", rule="seating")
    return Deal(stamp, list(map(int, pots)), board, rows)


def _read_row(text: str, stamp: str, count: int) -> Row:
    found = _PLAYER.fullmatch(text)
    if not found or found[2] != stamp or int(found[3]) != count:
        raise LogError(f"a player's line is damaged, or from another hand: {quote(text)}")
    name, _, _, position, pre, flop, turn, river, bankroll, total, won, cards = found.groups()
    cells = (int(position), name, (pre, flop, turn, river), int(bankroll), int(total), int(won), cards)
    return tuple.__new__(Row, cells)
