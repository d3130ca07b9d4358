"""Hands turned into compressed rows, a batch at a time, in any process. None of this needs DuckDB."""

import gc
import gzip
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, islice
from typing import NamedTuple

from tankfold.base.blocks import SameCode, in_order, thread_count
from tankfold.base.processes import in_processes
from tankfold.formats.reading import Entry, Item, Skipped, read_entries
from tankfold.game.hand import Hand
from tankfold.mining.rows import action_rows

_BATCH_HANDS = 500
_BATCH_CHARS = 2**22
_SERIAL_BATCHES = 12  # so few are done before a process would have started
_MOST_WORKERS = 6  # each takes 200 MB, and more would wait for the one process that cuts the files
_AHEAD_ON_EXECUTOR = 32
_YOUNG_OBJECTS = 50_000  # hands hold no cycles, so collecting them sooner only takes time


class Batch(NamedTuple):
    rows: bytes  # CSV as a gzip member; members can be joined into one file
    hands: int
    quits: int
    skipped: list[Skipped]


def tabulate(
    sources: Iterable[Entry | Item], threads: int | None, executor: Executor | None, *, are_many: bool
) -> Generator[Batch, None, None]:
    """In the order of the hands, however the work is shared out. `are_many` only saves time."""
    batches = _batches(sources)
    if executor:
        yield from in_order(executor, SameCode(_tabulate), batches, _AHEAD_ON_EXECUTOR)
        return
    workers = min(thread_count(threads), _MOST_WORKERS)
    # An empty batch starts a process, which then does its imports while the first files are cut.
    first = [[]] * workers if are_many else list(islice(batches, _SERIAL_BATCHES))
    if workers == 1 or (not are_many and len(first) < _SERIAL_BATCHES):
        yield from map(_tabulate, chain(first, batches))
    else:
        yield from in_processes(_tabulate_in_own_process, chain(first, batches), workers)


def _batches(sources: Iterable[Entry | Item]) -> Iterator[list[Entry | Item]]:
    batch, size = [], 0
    for source in sources:
        batch.append(source)
        size += _BATCH_CHARS // _BATCH_HANDS + (source.block.size if isinstance(source, Entry) else 0)
        if size >= _BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tabulate_in_own_process(batch: list[Entry | Item]) -> Batch:
    gc.set_threshold(_YOUNG_OBJECTS)
    return _tabulate(batch)


def _tabulate(batch: list[Entry | Item]) -> Batch:
    unread = (source for source in batch if isinstance(source, Entry | Skipped))
    items = [*read_entries(unread), *(source for source in batch if isinstance(source, Hand))]
    hands = [item for item in items if isinstance(item, Hand)]
    text = "".join(chain.from_iterable(map(action_rows, hands)))
    return Batch(
        gzip.compress(text.encode("utf-8", "replace"), 1, mtime=0) if text else b"",
        len(hands),
        sum(word == "quit" for hand in hands for _, word in hand.logged_as),
        [item for item in items if isinstance(item, Skipped)],
    )
