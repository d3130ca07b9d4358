"""Reading hand histories: find each file's format, cut it into hands, and replay every one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from tankfold.base.errors import InputError
from tankfold.formats import foreign, irc, pokerth
from tankfold.formats.detection import Detector, Format, text_of
from tankfold.formats.log import Log, LogError
from tankfold.formats.replay import replay
from tankfold.formats.sites import SITES
from tankfold.formats.sources import Source, open_sources
from tankfold.formats.text import Block, read_lines
from tankfold.game.hand import Hand
from tankfold.game.tournament import Summary

FORMATS = {
    site.module: cast(Format, import_module(f"tankfold.formats.{site.module}")) for site in SITES.values()
}

_REASONS_SHOWN = 5
_RUN_CHARS, _LEAST_CHARS = 100_000, 200
_Part = TypeVar("_Part")


@dataclass(frozen=True, slots=True)
class Skipped:
    """A hand that could not be read. For a whole file, `id` is empty."""

    id: str
    file: str
    line: int
    reason: str
    rule: str = ""  # the rule of the game that it breaks, if that is the reason

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}{f', hand {self.id}' if self.id else ''}: {self.reason}"


@dataclass(frozen=True, slots=True)
class History:
    hands: tuple[Hand, ...]
    summaries: tuple[Summary, ...]
    skipped: tuple[Skipped, ...]


Item = Hand | Summary | Skipped


class Entry(NamedTuple):
    """The text of one hand or summary, cut from its file but not yet parsed."""

    format: str
    file: str
    block: Block


def read_hands(*paths: str | Path) -> History:
    """Everything in these files, folders and archives. Raises InputError if nothing could be read."""
    return history_of(scan(paths))


def history_of(scanned: Iterable[Item]) -> History:
    items = list(require_any(scanned))
    return History(
        tuple(item for item in items if isinstance(item, Hand)),
        tuple(item for item in items if isinstance(item, Summary)),
        tuple(item for item in items if isinstance(item, Skipped)),
    )


def scan(paths: Iterable[str | Path]) -> Iterator[Item]:
    """Hands, summaries and what was skipped, as they are read. A missing path raises InputError at once."""
    return read_entries(cut(paths))


def cut(paths: Iterable[str | Path]) -> Iterator[Entry | Skipped]:
    places = [_existing(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    return cut_sources(source for place in places for source in open_sources(place))


def read_entries(entries: Iterable[Entry | Skipped]) -> Iterator[Item]:
    """Each step is done for a run of hands before the next. That keeps its code in the processor's cache."""
    run: list[Entry | Skipped] = []
    size = 0
    for entry in entries:
        run.append(entry)
        size += _LEAST_CHARS + (entry.block.size if isinstance(entry, Entry) else 0)
        if size > _RUN_CHARS:
            yield from list(map(_replayed, run, list(map(_parsed, run))))
            run, size = [], 0
    yield from map(read_entry, run)


def read_entry(entry: Entry | Skipped) -> Item:
    return _replayed(entry, _parsed(entry))


def _parsed(entry: Entry | Skipped) -> Log | Summary | Skipped:
    if isinstance(entry, Skipped):
        return entry
    try:
        return _parse(FORMATS[entry.format], entry.block)
    except InputError as error:
        return _skipped(entry, error)


def _replayed(entry: Entry | Skipped, parsed: Log | Summary | Skipped) -> Item:
    try:
        return replay(parsed) if isinstance(parsed, Log) else parsed
    except InputError as error:
        return _skipped(cast(Entry, entry), error)


def _skipped(entry: Entry, error: InputError) -> Skipped:
    line = error.line if isinstance(error, LogError) else 0
    return Skipped(entry.block.id, entry.file, line or entry.block.line, str(error), error.rule)


def require_any(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, and then an InputError with the first reasons if all of them were skipped."""
    reasons: list[str] = []
    read = skipped = 0
    for item in items:
        if not isinstance(item, Skipped):
            read += 1
        elif (skipped := skipped + 1) <= _REASONS_SHOWN:
            reasons.append(str(item))
        yield item
    if not read:
        more = [f"and {skipped - len(reasons):,} more"] if skipped > len(reasons) else []
        raise InputError("\n  ".join(["no hand could be read:", *(reasons or ["there are no files"]), *more]))


def read_block(form: Format, block: Block) -> Hand | Summary:
    parsed = _parse(form, block)
    return replay(parsed) if isinstance(parsed, Log) else parsed


def _parse(form: Format, block: Block) -> Log | Summary:
    if block.fault:
        raise LogError(block.fault)
    return form.parse(block)


def _existing(path: str | Path) -> Path:
    try:
        Path(path).stat()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    return Path(path)


def cut_sources(sources: Iterable[Source]) -> Iterator[Entry | Skipped]:
    """An IRC month is many files, so its hands follow once a file of the next month, or the end, is met."""
    month: irc.Month | None = None
    for source in sources:
        faults: list[InputError] = []
        chunks = _until_fault(source.chunks, faults)
        first = next(chunks, b"")
        if first.startswith(pokerth.MAGIC):
            yield from _cut_database(chain([first], chunks), source.name, faults)
            continue
        named = irc.is_named_as_part(source.name)
        formats = {"irc": FORMATS["irc"]} if named and irc.recognises(first.decode("latin-1")) else FORMATS
        text = Detector(formats, read_lines(chain([first], chunks)), source.name)
        if text.format == "irc" or (named and not text.format):
            if not month or month.folder != irc.folder_of(source.name) or source.name in month.files:
                yield from _cut_month(month)
                month = irc.Month(source.name)
            yield from _cut_text(text, source.name, faults, month)
        elif text.format:
            yield from _cut_text(text, source.name, faults, None)
        else:
            reason = str(faults[0]) if faults else foreign.explain(text_of(text.head))
            yield Skipped("", source.name, text.head[0][0] if text.head else 1, reason)
    yield from _cut_month(month)


def _cut_text(
    text: Detector, file: str, faults: list[InputError], month: irc.Month | None
) -> Iterator[Entry | Skipped]:
    last = 0
    for form, section in groupby(text.sections(), itemgetter(0)):
        lines = chain.from_iterable(batch for _, batch in section)
        if month and form in ("irc", ""):
            month.add(lines, file)
            continue
        for block in FORMATS[form].split(lines, file):
            last = block.line
            yield Entry(form, file, block)
    for form, line in text.unread.items():
        yield Skipped("", file, line, f"this part looks like the format {form}, but has no readable hand")
    if faults or not (last or month or text.unread):
        yield Skipped("", file, last or 1, str(faults[0]) if faults else "the file has no hands")


def _cut_month(month: irc.Month | None) -> Iterator[Entry]:
    if month:
        yield from (Entry("irc", month.file, block) for block in month.blocks())


def _cut_database(chunks: Iterator[bytes], file: str, faults: list[InputError]) -> Iterator[Entry | Skipped]:
    for block in pokerth.split(_until_fault(pokerth.render(chunks), faults), file):
        yield Entry("pokerth", file, block)
    yield from (Skipped("", file, 1, str(fault)) for fault in faults[:1])


def _until_fault(parts: Iterator[_Part], faults: list[InputError]) -> Iterator[_Part]:
    """A damaged archive or database still gives the hands before the damage."""
    try:
        yield from parts
    except InputError as error:
        faults.append(error)
