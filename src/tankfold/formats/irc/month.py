"""A month's files, gathered into a block for each hand."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat

from tankfold.formats.irc.games import CHANNELS, find_games
from tankfold.formats.irc.rows import HAND_START, PLAYER_START, ROSTER
from tankfold.formats.limits import MAX_LINE_CHARS
from tankfold.formats.text import Block, Line

MAX_MONTH_BYTES = 2**29  # of memory for its lines; a month of 100,000 hands takes about a quarter
_LINE_OVERHEAD = 90

_OTHER_GAMES = {"7stud", "7studhi", "ohlpot", "omaha", "omahahi", "omahapot", "ptourney"}
_PART = re.compile(r"(?:^|[/!])(?:hdb|hroster|pdb\.[^/!]*)$")
_STAMP = re.compile(r"(?<!\S)[0-9]{9,10}(?!\S)")
_SHOWN = re.compile(r"(?:[ \t][2-9TJQKA][cdhs]){2,7}$")


def is_named_as_part(file: str) -> bool:
    return bool(_PART.search(_slashed(file)))


def folder_of(file: str) -> str:
    """What the files of one month have in common."""
    name = _slashed(file)
    folder = name[: max(name.rfind("/"), name.rfind("!")) + 1]
    return folder.removesuffix("pdb/") if re.search(r"(?:^|[/!])pdb/$", folder) else folder


def _slashed(file: str) -> str:
    path, mark, member = file.partition("!")  # a nickname may have a backslash
    return path.replace(os.sep, "/") + mark + member


def _block(stamp: str, number: int, texts: list[str]) -> Block:
    if (size := sum(map(len, texts))) <= MAX_LINE_CHARS:
        return Block(stamp, number, lines=list(zip(repeat(number), texts)), size=size)
    block = Block(stamp, number)
    for text in texts:
        block.add((number, text))
    return block


class Month:
    """Takes the lines of hdb, hroster and the players' files in any order, and tells them by their shape."""

    def __init__(self, file: str) -> None:
        self.file = file  # hdb, once it is found: line numbers are that file's
        self.folder = folder_of(file)
        self.files: set[str] = set()
        self._hands: list[tuple[str, Line]] = []
        self._rosters: defaultdict[str, list[str]] = defaultdict(list)
        self._rows: defaultdict[str, list[str]] = defaultdict(list)
        self._size = 0

    def add(self, lines: Iterable[Line], file: str) -> None:
        self.files.add(file)
        rows, is_players = self._rows, PLAYER_START.match
        for line in lines:
            text = line[1]
            self._size += len(text) + _LINE_OVERHEAD
            if self._size > MAX_MONTH_BYTES:
                return
            if found := is_players(text):
                rows[found[1]].append(text)
            elif found := HAND_START.match(text):
                self.file = file
                self._hands.append((found[1], line))
            elif found := ROSTER.match(text):
                self._rosters[found[1]].append(text)
            elif found := _STAMP.search(text):  # damaged: its hand is then refused with the line quoted
                rows[found[0]].append(text)

    def blocks(self) -> Iterator[Block]:
        if fault := self._fault():
            yield Block("", 1, fault=fault)
            return
        counts = Counter(stamp for stamp, _ in self._hands)
        strays = sorted((self._rows.keys() | self._rosters.keys()) - counts.keys())
        hands = [[text, *self._take(stamp, counts[stamp] > 1)] for stamp, (_, text) in self._hands]
        games = find_games(hands, self._channel())
        for (stamp, (number, _)), lines, game in zip(self._hands, hands, games, strict=True):
            yield _block(stamp, number, [str(game), *lines])
        for stamp in strays:
            yield Block(stamp, 1, fault="the hand's line in hdb is missing or damaged")

    def _take(self, stamp: str, shared: bool) -> list[str]:
        """A hand's roster and rows. Hands that share a timestamp stand in the same order in every file."""
        rosters, rows = self._rosters[stamp], self._rows[stamp]
        if not (shared and rosters):
            return rosters[:1] + sorted(set(rows))
        roster = rosters.pop(0)
        firsts = {text.split()[0]: text for text in reversed(rows[:1000])}
        own = sorted(firsts[name] for name in set(roster.split()[2:]) if name in firsts)
        for text in own:
            rows.remove(text)
        return [roster, *own]

    def _channel(self) -> str:
        names = (part.partition(".")[0].lower() for part in reversed(re.split("[/!]", self.folder)[-4:]))
        return next((name for name in names if name in CHANNELS or name in _OTHER_GAMES), "")

    def _fault(self) -> str:
        """Why none of the month can be read."""
        if self._size > MAX_MONTH_BYTES:
            return f"the month takes more memory than the limit of {MAX_MONTH_BYTES:,} bytes"
        if not self._hands or not self._rows:
            lacking = "players' files (pdb.*)" if self._hands else "list of hands (hdb)"
            return (
                f"a month of the IRC Poker Database is read from all its files, and this lacks the {lacking}"
            )
        sample = self._hands[:: len(self._hands) // 500 + 1]
        rows = (text for stamp, _ in sample for text in self._rows.get(stamp, ()))
        shown = [len(found[0].split()) > 2 for text in rows if (found := _SHOWN.search(text[-21:]))]
        stud = 2 * sum(text.count("/") > 4 for _, (_, text) in sample) > len(sample)  # it has five streets
        if stud or (2 * sum(shown) > len(shown) if shown else self._channel() in _OTHER_GAMES):
            return f"not Texas hold'em: a month of Omaha or stud, with {len(self._hands):,} hands"
        return ""
