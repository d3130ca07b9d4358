"""The quick way through a hand that is spelt as the PokerStars client spells it.

`StarsDraft` says what a hand means, and this must give the same log. It hands over any line that it does not
know, and the whole hand if that is laid out differently or has a fault.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from operator import eq, itemgetter

from tankfold.cards.card import NAMES, Cards
from tankfold.formats.amounts import read_chips
from tankfold.formats.log import Event, Log, Posted
from tankfold.formats.pokerstars.hand import (
    ACTIONS,
    FORCED,
    HEADINGS,
    PLAIN_AMOUNT,
    Roster,
    StarsDraft,
    read_action,
)
from tankfold.formats.sections import CANCELLED, SUMMARY
from tankfold.formats.text import Line

_CARDS = {name: card for card, name in enumerate(NAMES)}
_AMOUNT = re.compile(PLAIN_AMOUNT)
_RANK = "(?:Ace|King|Queen|Jack|Ten|Nine|Eight|Seven|Six|Five|Four|Three|Deuce)(?:e?s)?"
_CATEGORY = "high card|a pair of|two pair,|(?:three|four) of a kind,|a (?:straight|flush|full house),"
_RANKING = rf"(?:{_CATEGORY}) {_RANK}(?: (?:and|to|full of) {_RANK}| high)?"
_RESULT = re.compile(
    rf"(?: \((?:button|small blind|big blind)\)){{0,2}} (?:collected \(({PLAIN_AMOUNT})\)"
    rf"|(showed|mucked) \[(.....)\](?: and (?:lost|won \(({PLAIN_AMOUNT})\)) with {_RANKING})?)"
)
_STREETS = ("*** FLOP *** [", "*** TURN *** [", "*** RIVER *** [")
_TEXT_OF = itemgetter(1)
_new = tuple.__new__


class UnusualError(Exception):
    """The hand is one for `StarsDraft`."""


@lru_cache(maxsize=4096)
def _chips(text: str, scale: int) -> int | None:
    return read_chips(text, scale) if _AMOUNT.fullmatch(text) else None


@lru_cache(maxsize=4096)
def _read_hole(text: str) -> Cards | None:
    first, second = _CARDS.get(text[:2]), _CARDS.get(text[3:])
    return (
        None
        if first is None or second is None or first == second or text[2] != " "
        else Cards((first, second))
    )


class PlainDraft(StarsDraft):
    _board = ""  # as spelt so far
    _roster: Roster | None = None  # once the summary has listed all of it

    def read(self) -> Log:
        roster = self.read_plain_seats(self.lines[1:12])
        if not roster:
            raise UnusualError
        rest = iter(self.lines[2 + len(roster.names) :])
        self._read_to_summary(rest)
        summary = list(rest)
        if not self._read_plain_summary(summary, roster):
            if not CANCELLED.isdisjoint(map(_TEXT_OF, summary)):
                raise UnusualError
            self.read_summary(summary)
        return self.finish()

    def _read_to_summary(self, lines: Iterator[Line]) -> None:
        seats, posts, events, scale = self.seats, self.log.posts, self.log.events, self.log.scale
        actions, forced, street = ACTIONS[scale], FORCED[scale], 0
        for number, text in lines:
            name, _, deed = text.rpartition(": ")
            if name in seats:
                if action := actions.get(deed) or (deed[:1] in "cbr" and read_action(deed, scale)):
                    events.append(_new(Event, (number, street, name) + action))  # noqa: RUF005
                    continue
                if not events and (post := forced.get(deed)):
                    posts.append(_new(Posted, (name,) + post))  # noqa: RUF005
                    continue
                if posts and self._read_plain_deed(name, deed, number):
                    continue
            if text[:1] == "*":
                if text == SUMMARY:
                    return
                if text not in HEADINGS:
                    street = self._deal_street(text, number)
            elif name or not posts or not self._read_plain_news(text, number):
                if text in CANCELLED:
                    raise UnusualError
                self.number = number
                self.read_line(text, name, deed)
        raise UnusualError

    def _read_plain_deed(self, name: str, deed: str, number: int) -> bool:
        """What a player does beside betting. False if the line is none of that in the usual form."""
        if deed == "mucks hand":
            self.log.mucked.append(name)
        elif deed in ("sits out", "is sitting out"):
            self.sit_out(name)
        elif deed[:7] == "shows [" and deed[12:15] == "] (" and deed[-1] == ")":
            return self._see_plainly(name, deed[7:12], number, showed=True)
        else:
            return deed == "doesn't show hand"
        return True

    def _see_plainly(self, name: str, text: str, number: int, *, showed: bool) -> bool:
        """False, with nothing noted, unless these are two cards, and the same as any seen before."""
        log, hole = self.log, _read_hole(text)
        if not hole or log.cards.setdefault(name, hole) != hole:
            return False
        log.card_lines.setdefault(name, number)
        if showed:
            log.showed.add(name)
        return True

    def _deal_street(self, text: str, number: int) -> int:
        log, street = self.log, self.street
        start = f"{_STREETS[street]}{self._board}] [" if 0 < street < 3 else _STREETS[0]
        new = text[len(start) : -1]
        if street == 3 or text != f"{start}{new}]":
            raise UnusualError
        self._board = f"{self._board} {new}" if street else new
        board = Cards(map(_CARDS.get, self._board.split(" ")))  # type: ignore[arg-type]
        if None in board or not len(board) == len(set(board)) == street + 3:
            raise UnusualError
        log.boards, log.card_lines[street + 3], self.street = [board], number, street + 1
        return street + 1

    def _read_plain_news(self, text: str, number: int) -> bool:
        """The hero's cards, an uncalled bet or a pot. False if the line is none of them in the usual form."""
        log = self.log
        if text[-1:] == "]":
            name, _, cards = text[9:-1].rpartition(" [")
            if text[:9] != "Dealt to " or name not in self.seats:
                return False
            if not self._see_plainly(name, cards, number, showed=False):
                return False
            self.dealt.append(name)
        elif text[:8] == "Uncalled":
            amount, _, name = text.removeprefix("Uncalled bet (").partition(") returned to ")
            if name not in self.seats or log.returned or not (chips := _chips(amount, log.scale)):
                return False
            log.returned[name] = chips
        elif text[-9:] == " from pot":
            name, _, amount = text[:-9].rpartition(" collected ")
            if name not in self.seats or self.collected or not (chips := _chips(amount, log.scale)):
                return False
            self.collected[name], log.paid_line = chips, number
        else:
            return False
        return True

    def _read_plain_summary(self, lines: list[Line], roster: Roster) -> bool:
        """False, with nothing noted, unless it has the total, the board and a line for each seat."""
        log, texts, start = self.log, list(map(_TEXT_OF, lines)), 2 if self._board else 1
        results = list(map(str.removeprefix, texts[start:], roster.labels))
        if not len(texts) - start == len(roster.names) == len(self.seats):
            return False
        if any(map(eq, results, texts[start:])):  # a line without its seat's label
            return False
        if self._board and texts[1] != f"Board [{self._board}]":
            return False
        if not (sums := _read_total(texts[0], log.scale)):
            return False
        log.total_pot, log.rake = sums
        self.listed, silent = set(roster.names), self.silent_results
        for at, result in enumerate(results):
            if result not in silent:
                self._read_plain_result(roster.names[at], result, lines[start + at][0])
        self._roster = roster
        return True

    def _read_plain_result(self, name: str, text: str, number: int) -> None:
        self.number, found = number, _RESULT.fullmatch(text)
        if not found:
            return self.read_result(name, text)
        collected, how, cards, won = found.groups()
        if cards and not self._see_plainly(name, cards, number, showed=how == "showed"):
            return self.read_result(name, text)
        if collected or won:
            self.summary_won[name] = read_chips(collected or won, self.log.scale)
        return None

    def seat_players(self) -> None:
        if self.absent or not self._roster or self.button is None:
            super().seat_players()
        else:
            self.log.seats = list(self.seats.values())
            self.log.button = self._roster.names[bisect_right(self._roster.chairs, self.button) - 1]


@lru_cache(maxsize=4096)
def _read_total(text: str, scale: int) -> tuple[int, int] | None:
    pot, _, rake = text.removeprefix("Total pot ").partition(" | Rake ")
    total, fee = _chips(pot, scale), _chips(rake, scale)
    return None if total is None or fee is None or text[0] != "T" else (total, fee)
