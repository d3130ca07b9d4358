"""What the logs in the style of PokerStars share: seats, `*** FLOP ***` and the like, then a summary.

A name can hold anything, so a line counts only if it has a known form and names a seated player. Others are
chat and table news; should one have moved money, the replay finds that the sums do not hold.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from tankfold.base.errors import quote
from tankfold.formats.amounts import AMOUNT, read_chips
from tankfold.formats.draft import Draft
from tankfold.formats.foreign import LANGUAGE
from tankfold.formats.limits import MAX_LINE_CHARS
from tankfold.formats.log import Log, LogError
from tankfold.formats.text import QUOTED, Block, Line

RUNS = ("FIRST", "SECOND", "THIRD")
NAME = r"(.{1,100})"
SUMMARY = "*** SUMMARY ***"
CANCELLED = frozenset({"Hand cancelled", "Hand canceled"})

_RUN = f"(?:({'|'.join(RUNS)}) )?"
_RUN_NUMBERS = {None: 0, "1": 0, "2": 1, "3": 2} | {name: run for run, name in enumerate(RUNS)}
_STREET = re.compile(rf"\*\*\* {_RUN}(FLOP|TURN|RIVER)(?: ([123]))? \*\*\*:? ?([^(]*)")
_STREETS = {"FLOP": 1, "TURN": 2, "RIVER": 3}
_DEALT = re.compile(rf"Dealt to {NAME} \[([^\]]*)\]")
_RETURNED = re.compile(rf"Uncalled bet (?:\(|of )({AMOUNT})\)? returned to {NAME}")
_BONUS = re.compile(rf"[\w -]{{1,30}} to Pot ?: total ({AMOUNT})", re.IGNORECASE)
_TOTAL = re.compile(rf"Total pot:? ({AMOUNT})([kM]?)(?:$|[^|]*(\|.{{0,300}}))", re.IGNORECASE)
_FEE = re.compile(rf"\| ?(?:(Rake|Jackpot|Bingo|Fortune|Tax):? ({AMOUNT})|No rake)", re.IGNORECASE)
_BOARD = re.compile(rf"{_RUN}Board:? (\[.*\])")
_KNOWN = re.compile(r"(showed|mucked) \[([^\]]{0,80})\]")
_WON = re.compile(rf"(?:won|collected) \(?({AMOUNT})")
_START = 5  # characters, which no mark is shorter than
_CHAIRS = {f"Seat {chair}": chair for chair in range(100)}


def split_sections(
    lines: Iterable[Line],
    header: Callable[[str], re.Match[str] | None],
    marks: tuple[str, ...],
    new_block: Callable[[re.Match[str], int], Block] = lambda found, number: Block(found["id"] or "", number),
) -> Iterator[Block]:
    """A block runs from one header to the next. What stands above the first is dropped.

    `marks` start the lines that can be a header although they have no `#`, and those that only the inside of
    a hand has. One of the latter after a summary shows that a hand has lost its header.
    """
    marks = (*marks, SUMMARY)
    starts = frozenset(mark[:_START] for mark in marks)
    block, ended, quoted = None, True, False
    kept: list[Line] = []
    size = room = 0  # below `room`, no limit of a block is near
    for line in lines:
        text = line[1]
        size += len(text)
        if size < room and "#" not in text and text[:_START] not in starts:
            kept.append(line)
            continue
        number = line[0]
        if block:
            block.size = size - len(text)
        if found := header(text):
            before, text = text[: found.start()], text[found.start() :]
            quoted = before.startswith(">")  # as in the reply to a mail
            if block and before.strip('>" '):  # a file that was cut off, with the next one joined to it
                block.add((number, before))
        elif not ended and size < room:
            kept.append(line)
            ended = text.startswith(SUMMARY)
            continue
        elif quoted:
            text = QUOTED.sub("", text)
        if found or (ended and text.startswith(marks)):
            if block:
                yield block
            block, ended = new_block(found, number) if found else _headless(number), False
            kept, room = block.lines, 0 if quoted else MAX_LINE_CHARS
        if block and text:
            block.add((number, text))
            size, ended = block.size, ended or text.startswith(SUMMARY)
    if block:
        yield block


def _headless(number: int) -> Block:
    return Block("", number, fault="the hand's first line is missing, damaged or from another site")


def find_summary(lines: list[Line]) -> int:
    texts = list(map(itemgetter(1), lines))
    if not CANCELLED.isdisjoint(texts):
        raise LogError("the hand was cancelled")
    if SUMMARY in texts:
        return texts.index(SUMMARY)
    if len(texts) > 5 and not any(text.startswith("Seat ") for text in texts):
        raise LogError(f"the hand seems to be in another language: {LANGUAGE}")
    raise LogError(f"the hand is cut off: it ends at line {lines[-1][0]}, before its summary")


@lru_cache(maxsize=1024)
def _read_fees(text: str, scale: int) -> tuple[tuple[str, int], ...]:
    return tuple((name.lower(), read_chips(fee or "0", scale)) for name, fee in _FEE.findall(text))


class SectionedDraft(Draft):
    """A site's reader says what the lines of the play mean."""

    silent_results: frozenset[str] = frozenset()  # what the summary can say of a player that adds nothing

    def __init__(self, log: Log, block: Block) -> None:
        super().__init__(log, block.lines[0][0])
        self.lines = block.lines
        self.absent: set[str] = set()  # marked as sitting out
        self.listed: set[str] = set()  # in the summary
        self.dealt: list[str] = []
        self.summary_won: dict[str, int] = {}
        self.fees: dict[str, int] = {}

    def read(self) -> Log:
        end = find_summary(self.lines)
        with self.locating():
            self.read_play(self.lines[1:end])
            self.read_summary(self.lines[end + 1 :])
        return self.finish()

    def finish(self) -> Log:
        log = self.log
        if not self.seats:
            raise LogError("the hand is cut off or damaged: it lists no seats")
        log.collected = self.collected or self.summary_won
        if log.mucked:
            log.mucked = [name for name in log.mucked if name not in log.showed]  # on one of two boards
        log.hero = self.dealt[0] if len(set(self.dealt)) == 1 else "Hero" if "Hero" in self.dealt else None
        self.conclude()
        self.seat_players()
        return log

    def seat_players(self) -> None:
        # Sitting out, a player is dealt in at a tournament but not at a cash table: the play tells which.
        self.deal_in(self.listed - self.absent)

    def read_play(self, lines: list[Line]) -> None:
        raise NotImplementedError

    def conclude(self) -> None:
        """Settle what needs the whole hand."""

    def read_dealer(self, text: str) -> bool:
        """A line about cards or chips that the dealer moves. False if it is none."""
        if text.startswith("*** ") and (found := _STREET.match(text)):
            self.street = _STREETS[found[2]]
            self.see_board(found[4], self.street + 2, _RUN_NUMBERS[found[1] or found[3]])
        elif text.startswith("Dealt to ") and (found := _DEALT.fullmatch(text)):
            self.dealt.append(self.seated(found[1]))
            self.see(found[1], found[2], showed=False)
        elif text.startswith("Uncalled") and (found := _RETURNED.fullmatch(text)):
            self.give_back(found[2], self.chips(found[1]))
        elif ": total " in text and (found := _BONUS.fullmatch(text)):
            self.log.bonus += self.chips(found[1])
        else:
            return False
        return True

    def read_presence(self, name: str, news: str) -> bool:
        """That a player leaves the keyboard or comes back. False if the news is neither."""
        at = len(self.log.events)
        if news in ("is sitting out", "sits out", "has returned"):
            self.log.away += ((at, name, news != "has returned"),)
        elif news.startswith("has timed out"):  # the site then makes one move for the player
            self.log.away += ((at, name, True), (at + 1, name, False))
        else:
            return False
        return True

    def sit_out(self, name: str) -> None:
        self.absent.add(name)
        self.read_presence(name, "sits out")

    def add_both_blinds(self, name: str, chips: int) -> None:
        """A returning player's post, of which only a big blind is live."""
        live = min(chips, self.log.big_blind)
        self.add_post(name, "dead", chips - live)
        self.add_post(name, "live", live)

    def unreadable(self, name: str, deed: str) -> LogError:
        return LogError(f"cannot read the action {quote(deed)} of {quote(name)}")

    def read_summary(self, lines: list[Line]) -> None:
        chairs, listed = self.chairs, self.listed
        totalled = False
        for self.number, text in lines:
            label, _, rest = text.partition(": ")
            if label in _CHAIRS:
                name, rest = chairs.get(_CHAIRS[label]), rest.lstrip()
                if name and name not in listed and rest.startswith(name):
                    listed.add(name)
                    if (result := rest[len(name) :]) not in self.silent_results:
                        self.read_result(name, result)
            elif listed:
                break
            elif found := _TOTAL.match(text):
                totalled = self._read_total(*found.groups(""))
            elif found := _BOARD.fullmatch(text):
                self.see_board(found[2], run=_RUN_NUMBERS[found[1]])
        if not totalled or (self.log.rake is None and not listed):
            raise LogError("the hand is cut off or damaged: its summary gives no total pot and rake")

    def _read_total(self, total: str, rounded: str, rest: str) -> bool:
        self.fees = fees = dict(_read_fees(rest, self.log.scale))
        self.log.total_pot = None if rounded else self.chips(total)  # `3.37k` is too coarse to check
        self.log.rake = sum(fees.values()) if fees else None
        return bool(fees) or not (rest or rounded)

    def read_result(self, name: str, text: str) -> None:
        """What the summary says after a player's name."""
        if "sitting out" in text:
            self.absent.add(name)
        if "[" in text and (found := _KNOWN.search(text)):
            self.see(name, found[2], showed=found[1] == "showed")
        if ("won " in text or "collected " in text) and (won := _WON.findall(text)):
            self.summary_won[name] = sum(map(self.chips, won))
        if "cashed out" in text and name not in self.log.cash_outs:
            raise LogError(f"{quote(name)} cashed out, but the log does not say for how much")
