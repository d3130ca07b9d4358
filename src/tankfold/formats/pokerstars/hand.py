"""The play of one hand, in lines of the form `name: deed`."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import NamedTuple, TypeVar, cast

from tankfold.base.errors import quote
from tankfold.formats.amounts import AMOUNT, read_chips, read_currency, read_money
from tankfold.formats.log import Event, Log, LogError, Seat
from tankfold.formats.pokerstars.header import parse_table
from tankfold.formats.sections import NAME, SectionedDraft
from tankfold.formats.text import Block, Line
from tankfold.game.action import ActionKind
from tankfold.game.setup import PostKind
from tankfold.game.tournament import Finish

_SEAT = re.compile(rf"Seat (\d\d?): {NAME} \(({AMOUNT})(?: in chips(?:, [^()]*)?\)(.*)|\)()$)")
_PLAIN_STACK = re.compile(
    r" \([$€£]?([0-9]{1,9}(?:\.[0-9]{2})?) in chips(?:, [^()\n]*)?\)( is sitting out)?\n"
)
_PLAIN_LABEL = re.compile(r"Seat ([1-9]|10): ([^\s(][^(\n]{0,99})(?<!\s)")
_ALL_IN = r"(,? and is all[- ]in| and has reached the .{1,30} cap)?"
_BET = re.compile(rf"(call|bet|raise)s (?:(?:{AMOUNT} )?(to) )?({AMOUNT}){_ALL_IN}")
PLAIN_AMOUNT = r"[$€£]?[0-9]{1,9}(?:\.[0-9]{2})?"
_PLAIN_BET = re.compile(rf"(call|bet|raise)s (?:{PLAIN_AMOUNT} (to) )?({PLAIN_AMOUNT})( and is all-in)?")
_POST = re.compile(rf"posts (?:the |a )?([a-z& ]+) ({AMOUNT}){_ALL_IN}")
_SHOW = re.compile(r"(shows|folds|mucks)(?: hand)? \[([^\]]*)\](?: \(.*\))?")
_POSTS: dict[str, PostKind] = {
    "ante": "ante",
    "small blind": "small-blind",
    "big blind": "big-blind",
    "straddle": "straddle",
    "dead blind": "dead",
    "missed blind": "dead",
}
_COLLECTED = re.compile(rf"{NAME} collected \(?({AMOUNT})\)? from (?:the )?(?:main |side )?pot(?:[- ]\d+)?")
_CASHED_OUT = re.compile(rf"{NAME} cashed out the hand for ({AMOUNT})(?: \| Cash Out Fee {AMOUNT})?")
_FINISHED = re.compile(
    rf"{NAME} (?:finished the tournament in (\d{{1,9}})\w\w place|wins the tournament)(.*)"
)
_PRIZE = re.compile(rf" and receive[sd] ({AMOUNT})(?: [A-Z]{{3}})?(?:\.| - congratulations!)?")
_TICKET = re.compile(rf"{NAME} wins an? (?:.* ticket|entry .*)")
HEADINGS = frozenset({"*** HOLE CARDS ***", "*** SHOW DOWN ***", "*** SHOWDOWN ***"})
_ROLES = frozenset({"", " (button)", " (small blind)", " (big blind)", " (button) (small blind)"})
_PRESENCE = re.compile(r"(.{1,100}) (is sitting out|has returned|has timed out[a-z ]{0,30})")
_WAITING = " will be allowed to play after the button"

_Action = tuple[ActionKind, int | None, int | None, bool, bool, bool]  # the rest of an `Event`
_new = tuple.__new__  # makes a named tuple in a third of the time


# What deeds mean, by scale. A few hundred texts make up most of those at one stake.
ACTIONS: defaultdict[int, dict[str, _Action]] = defaultdict(dict)
FORCED: defaultdict[int, dict[str, tuple[PostKind, int]]] = defaultdict(dict)
_MOST_REMEMBERED = 10_000
_Meaning = TypeVar("_Meaning")


def _remember(known: dict[str, _Meaning], deed: str, meaning: _Meaning) -> None:
    if len(known) >= _MOST_REMEMBERED:
        known.clear()
    known[deed] = meaning


def read_action(deed: str, scale: int) -> _Action | None:
    """What a betting action means, which is then in `ACTIONS`. None if the deed is something else."""
    action: _Action
    if deed in ("folds", "checks"):
        action = "fold" if deed == "folds" else "check", None, None, False, False, False
    elif found := _PLAIN_BET.fullmatch(deed) or _BET.fullmatch(deed):
        kind, to, amount, all_in = found.groups()
        chips = read_chips(amount, scale)
        added, total = (None, chips) if to else (chips, None)
        action = cast(ActionKind, kind), added, total, bool(all_in), False, False
    else:
        return None
    _remember(ACTIONS[scale], deed, action)
    return action


class Roster(NamedTuple):
    """Who sits where, clockwise."""

    labels: tuple[str, ...]  # `Seat 1: name`
    names: tuple[str, ...]
    chairs: tuple[int, ...]
    by_chair: dict[int, str]


@lru_cache(maxsize=256)  # the same players sit through many hands
def _read_roster(labels: tuple[str, ...]) -> Roster | None:
    by_chair = {int(found[1]): found[2] for found in map(_PLAIN_LABEL.fullmatch, labels) if found}
    if not 0 < len(labels) == len(set(by_chair.values())) or list(by_chair) != sorted(by_chair):
        return None
    return Roster(labels, tuple(by_chair.values()), tuple(by_chair), by_chair)


class StarsDraft(SectionedDraft):
    silent_results = frozenset(
        f"{role} folded {when}"
        for role in _ROLES
        for when in ("before Flop", "before Flop (didn't bet)", "on the Flop", "on the Turn", "on the River")
    )

    def __init__(self, log: Log, block: Block) -> None:
        super().__init__(log, block)
        self.finishes: dict[str, Finish] = {}

    def read_play(self, lines: list[Line]) -> None:
        roster, actions = self.read_plain_seats(lines[:11]), ACTIONS[self.log.scale]
        for self.number, text in lines[1 + len(roster.names) :] if roster else lines:
            name, _, deed = text.rpartition(": ")
            if name in self.seats and (action := actions.get(deed)):
                self.log.events.append(_new(Event, (self.number, self.street, name, *action)))
            else:
                self.read_line(text, name, deed)

    def read_line(self, text: str, name: str, deed: str) -> None:
        """`name` and `deed` are the text before and after its last colon."""
        log = self.log
        if text in HEADINGS or (not (log.events or log.posts) and self._read_seating(text)):
            return
        if not name or (name not in self.seats and text.startswith("Uncalled bet (")):  # it ends in a name
            self._read_news(text)
        elif action := read_action(deed, log.scale):
            self.add_event(name, *action[:4])
        elif (found := _POST.fullmatch(deed)) and found[1] in _POSTS:
            self.add_post(name, _POSTS[found[1]], self.chips(found[2]))
            _remember(FORCED[log.scale], deed, log.posts[-1][1:])
        elif not self.read_deed(name, deed):
            self._read_news(text)

    def read_plain_seats(self, lines: list[Line]) -> Roster | None:
        """The table's line and the seats under it, all at once. None, with nothing noted, if they are odd."""
        if not lines or not lines[0][1].startswith("Table '"):
            return None
        parts = _PLAIN_STACK.split("\n".join(map(itemgetter(1), lines[1:])) + "\n")
        roster, amounts, scale = _read_roster(tuple(parts[:-1:3])), parts[1::3], self.log.scale
        if not roster or (scale == 1 and "." in "".join(amounts)):
            return None
        # A double holds eleven digits with room to spare, so the rounding is exact.
        stacks = map(int, amounts) if scale == 1 else [round(float(amount) * scale) for amount in amounts]
        names = roster.names
        self.button = parse_table(self.log, lines[0][1])
        self.seats = {seat[0]: _new(Seat, seat) for seat in zip(names, roster.chairs, stacks)}  # noqa: B905
        self.chairs = roster.by_chair.copy()
        if " is sitting out" in parts:
            for name in compress(names, parts[2::3]):
                self.sit_out(name)
        return roster

    def _read_seating(self, text: str) -> bool:
        if found := _SEAT.match(text):
            chair, name, stack, absent, _ = found.groups()
            self.add_seat(name.strip(), int(chair), read_chips(stack, self.log.scale))
            if absent:
                self.sit_out(name.strip())
        elif not self.seats and text.startswith(("Table ", "Seat #")):
            self.button = parse_table(self.log, text)
        else:
            return False
        return True

    def read_deed(self, name: str, deed: str) -> bool:
        """A line of the form `name: deed`, other than a plain betting action. False if it is none."""
        if found := _POST.fullmatch(deed):
            self._post(name, found[1], self.chips(found[2]))
        elif found := _SHOW.fullmatch(deed):
            self.see(name, found[2], showed=found[1] != "mucks")
            if found[1] == "folds":
                self.add_event(name, "fold")
            elif found[1] == "mucks":
                self.log.mucked.append(self.seated(name))
        elif deed in ("mucks hand", "mucks"):
            self.log.mucked.append(self.seated(name))
        elif deed in ("sits out", "is sitting out"):
            self.sit_out(name)
        elif deed == "doesn't show hand":
            pass
        elif name in self.seats and deed.startswith(("posts ", "calls", "bets", "raises", "shows [")):
            if deed.endswith('"') or _COLLECTED.fullmatch(f"{name}: {deed}"):
                return False  # another player's name starts with this one's
            raise self.unreadable(name, deed)
        else:
            return False
        return True

    def _post(self, name: str, words: str, chips: int) -> None:
        if words in _POSTS:
            self.add_post(name, _POSTS[words], chips)
        elif words == "small & big blinds":
            self.add_both_blinds(name, chips)
        else:
            raise LogError(f"{quote(words)} is not a forced bet of Texas hold'em")

    def _read_news(self, text: str) -> None:
        if (text.endswith('"') and not text.startswith("Uncalled bet (")) or self.read_dealer(text):
            return  # chat ends in a quote
        if " collected " in text and (found := _COLLECTED.fullmatch(text)):
            self.collect(found[1], self.chips(found[2]))
        elif " cashed out the hand" in text:
            if not (found := _CASHED_OUT.fullmatch(text)):
                raise LogError(f"cannot read the cash-out {quote(text)}")
            self.log.cash_outs[self.seated(found[1])] = self.chips(found[2])
        elif text.endswith(_WAITING):
            self.absent.add(text.removesuffix(_WAITING))
        elif self.log.tournament and (" finished " in text or " wins " in text):
            self._read_finish(text)
        elif found := _PRESENCE.fullmatch(text):
            self.read_presence(found[1], found[2])

    def _read_finish(self, text: str) -> None:
        if (found := _FINISHED.fullmatch(text)) and " said, " not in found[1]:
            money = _PRIZE.fullmatch(found[3])
            # A winner always gets something, so a first place without a sum is a prize of unknown value.
            prize = read_money(money[1]) if money else None if found[3].strip(".") or not found[2] else 0.0
            if money and not self._is_in_entry_currency(read_currency(found[3])):
                prize = None
            self.finishes[found[1]] = Finish(found[1], int(found[2] or 1), prize)
        elif (found := _TICKET.fullmatch(text)) and found[1] in self.finishes:
            self.finishes[found[1]] = self.finishes[found[1]]._replace(prize=None)

    def _is_in_entry_currency(self, currency: str) -> bool:
        """A prize in dollars cannot be set against an entry in points. A free entry takes the prize's."""
        event = self.log.tournament
        if event and currency and not (event.buy_in or event.bounty or event.fee):
            event = self.log.tournament = replace(event, currency=currency)
        return not event or not currency or not event.currency or currency == event.currency

    def conclude(self) -> None:
        log = self.log
        if log.cash_outs:
            if any(name in self.collected for name in log.cash_outs):
                raise LogError("a player both cashes out and collects from the pot", rule="money")
            forfeited = {name: self.summary_won.get(name, 0) for name in log.cash_outs}
            log.collected = (log.collected or {}) | forfeited
        if log.tournament and self.finishes:
            log.tournament = replace(log.tournament, finishes=tuple(self.finishes.values()))
