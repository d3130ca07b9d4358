"""From the text of a chart file to its charts. Their ranges are read later, when they are needed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, product

from tankfold.base.errors import InputError, quote
from tankfold.formats.text import Line, read_lines
from tankfold.solve.charts.chart import Chart
from tankfold.solve.charts.situations import (
    POSITIONS,
    can_arise,
    parse_position,
    parse_situation,
    position_names,
)

VERSION = 1
MAX_LINE_CHARS = 20_000
MAX_HEADING_CHARS = 200
MAX_DEPTH = 10_000

_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "-" * 6, "\ufeff\u200b")
_KEYWORD = re.compile(r"(version|seats|depth|antes?|raise|call|limp|fold|check)\b ?[:=]? ?(.*)", re.I)
_HEADING = re.compile(r"\[ ?[a-z]", re.I)  # a weight in a range, like [50], starts with no letter
_HEADING_PARTS = re.compile(
    r"\[(.+?) ((?:unopened|rfi|first|vs|v|versus|facing)\b.*?)(?: from (.+))?\]", re.I
)
_DEPTH = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)\+? ?(?:bb)?")
_ANTES = {"yes": True, "no": False, "any": None}


def read_charts(data: bytes, file: str, *, bundled: bool = False) -> list[Chart]:
    reader = _Reader(file, bundled)
    for number, text in significant_lines(data):
        try:
            reader.take(number, text)
        except InputError as error:
            raise InputError(f"{file}, line {number}: {error}") from None
    if not reader.charts:
        raise InputError(f"{file} holds no chart; one starts with a heading like [BTN unopened]")
    for chart in reader.charts:
        if not chart.texts:
            raise InputError(
                f"{file}, line {chart.line}: the chart has no range; to fold all hands, write 'raise none'"
            )
    return reader.charts


def significant_lines(data: bytes) -> list[Line]:
    """The lines without comments, and with single spaces."""
    lines = [(at, text.partition("#")[0]) for at, text in chain.from_iterable(read_lines([data]))]
    lines = [(at, text if text.isascii() else text.translate(_PLAIN)) for at, text in lines]
    return [(at, plain) for at, text in lines if (plain := " ".join(text.split()))]


def require_no_clash(charts: Iterable[Chart]) -> None:
    """Refuse two charts of which neither is narrower, where both would apply."""
    seen: dict[object, Chart] = {}
    for chart in charts:
        kind = (chart.heads_up, chart.situation, chart.all_in, chart.depth, chart.breadth)
        antes = (False, True) if chart.antes is None else (chart.antes,)
        for case in product([kind], chart.positions, chart.raisers, antes):
            if (first := seen.setdefault(case, chart)) is not chart:
                raise InputError(
                    f"{chart.file}, line {chart.line}: this chart covers the same case as the one in "
                    f"{first.file}, line {first.line}; remove or narrow one of them"
                )


@dataclass(slots=True)
class _Reader:
    file: str
    bundled: bool
    charts: list[Chart] = field(default_factory=list)
    versioned: bool = False
    seats: int = 0
    depth: float = 0
    antes: bool | None = None
    chart: Chart | None = None  # the one being filled
    action: str = ""  # whose range a line without a keyword continues

    def take(self, number: int, text: str) -> None:
        if len(text) > MAX_LINE_CHARS:
            raise InputError(f"the line is longer than the limit of {MAX_LINE_CHARS:,} characters")
        found = _KEYWORD.fullmatch(text)
        keyword, rest = (found[1].lower(), found[2]) if found else ("", text)
        if not self.versioned and keyword != "version":
            raise InputError(f"a chart file starts with 'version {VERSION}', not {quote(text)}")
        if _HEADING.match(text):
            self._begin(number, text)
        elif keyword in ("fold", "check"):
            raise InputError(f"leave out {quote(keyword)}: hands that neither raise nor call {keyword}")
        elif keyword in ("raise", "call", "limp", ""):
            self.action = "call" if keyword == "limp" else keyword or self.action
            if self.chart is None or not self.action:
                wanted = "a heading like [BTN unopened]" if self.chart is None else "'raise' or 'call'"
                raise InputError(f"expected {wanted}, not {quote(text)}")
            self.chart.texts.setdefault(self.action, []).append((number, rest))
        else:
            self._set(keyword, rest.lower())

    def _set(self, keyword: str, value: str) -> None:
        self.chart = None
        if keyword == "version":
            if value != str(VERSION):
                raise InputError(f"this Tankfold reads charts of version {VERSION}, not {quote(value)}")
            self.versioned = True
        elif keyword == "seats":
            if value not in map(str, range(2, len(POSITIONS) + 1)):
                raise InputError(f"seats must be from 2 to {len(POSITIONS)}, not {quote(value)}")
            self.seats = int(value)
        elif keyword == "depth":
            found = _DEPTH.fullmatch(value)
            if not (found and 1 <= float(found[1]) <= MAX_DEPTH):
                raise InputError(f"depth must be from 1 to {MAX_DEPTH:,} big blinds, not {quote(value)}")
            self.depth = float(found[1])
        elif value in _ANTES:
            self.antes = _ANTES[value]
        else:
            raise InputError(f"antes must be yes, no or any, not {quote(value)}")

    def _begin(self, number: int, text: str) -> None:
        if not (self.seats and self.depth):
            raise InputError(f"lines like 'seats 6' and 'depth 100' must come before {quote(text)}")
        parts = _HEADING_PARTS.fullmatch(text) if len(text) <= MAX_HEADING_CHARS else None
        if parts is None:
            raise InputError(f"{quote(text)} is not a heading like [BTN unopened] or [BB vs open from CO]")
        positions, (situation, all_in) = self._positions(parts[1]), parse_situation(parts[2])
        named = self._positions(parts[3]) if parts[3] else [None, *self._anybody()]
        cases = [case for case in product(positions, named) if can_arise(case[0], situation, case[1])]
        if not cases:
            raise InputError(f"{quote(text)} cannot happen; 'from' names the last raiser or the first limper")
        self.action = ""
        self.chart = Chart(
            file=self.file,
            line=number,
            heads_up=self.seats == 2,
            positions=frozenset(position for position, _ in cases),
            situation=situation,
            all_in=all_in,
            raisers=frozenset(raiser for _, raiser in cases),
            depth=self.depth,
            antes=self.antes,
            bundled=self.bundled,
        )
        self.charts.append(self.chart)

    def _anybody(self) -> list[int]:
        return list(position_names(self.seats))

    def _positions(self, text: str) -> list[int]:
        """From `CO`, `SB, BB`, `UTG-HJ` or `any`."""
        if text.strip().lower() == "any":
            return self._anybody()
        chosen: list[int] = []
        for span in re.split("[,/]", text):
            ends = [parse_position(name, self.seats) for name in span.split("-", 1)]
            chosen += range(min(ends), max(ends) + 1)
        return chosen
