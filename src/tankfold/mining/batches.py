"""Hands turned into compressed rows, a batch at a time, in any process. None of this needs DuckDB."""

import csv
import gzip
import io
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, islice
from typing import NamedTuple

from tankfold.base.blocks import in_order, thread_count
from tankfold.base.processes import in_processes
from tankfold.formats.reading import Entry, Item, Skipped, read_entries
from tankfold.game.hand import Hand
from tankfold.mining.rows import action_rows

BATCH_HANDS = 500
_BATCH_CHARS = 2**22
_SERIAL_BATCHES = 12  # so few are done before a process would have started
_MOST_WORKERS = 6  # each takes 200 MB, and more would wait for the one process that cuts the files
_AHEAD_ON_EXECUTOR = 32


class Batch(NamedTuple):
    rows: bytes  # CSV as a gzip member; members can be joined into one file
    hands: int
    quits: int
    skipped: list[Skipped]


def tabulate(
    sources: Iterable[Entry | Item], threads: int | None, executor: Executor | None
) -> Iterator[Batch]:
    """In the order of the hands, however the work is shared out."""
    batches = _batches(sources)
    if executor:
        return in_order(executor, _tabulate, batches, _AHEAD_ON_EXECUTOR)
    first, workers = list(islice(batches, _SERIAL_BATCHES)), min(thread_count(threads), _MOST_WORKERS)
    if workers == 1 or len(first) < _SERIAL_BATCHES:
        return map(_tabulate, chain(first, batches))
    return in_processes(_tabulate, chain(first, batches), workers)


def _batches(sources: Iterable[Entry | Item]) -> Iterator[list[Entry | Item]]:
    batch, size = [], 0
    for source in sources:
        batch.append(source)
        size += _BATCH_CHARS // BATCH_HANDS + (source.block.size if isinstance(source, Entry) else 0)
        if size >= _BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tabulate(batch: list[Entry | Item]) -> Batch:
    unread = (source for source in batch if isinstance(source, Entry | Skipped))
    items = [*read_entries(unread), *(source for source in batch if isinstance(source, Hand))]
    hands, text = [item for item in items if isinstance(item, Hand)], io.StringIO()
    csv.writer(text).writerows(chain.from_iterable(map(action_rows, hands)))
    return Batch(
        gzip.compress(text.getvalue().encode("utf-8", "replace"), 1, mtime=0) if text.tell() else b"",
        len(hands),
        sum(word == "quit" for hand in hands for _, word in hand.logged_as),
        [item for item in items if isinstance(item, Skipped)],
    )
