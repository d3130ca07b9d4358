"""The cases in the user's store."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.cases.case import NO_CASES, SHOWN, Cases, clipped, pack, unpack
from tankfold.cases.recall import CaseBase
from tankfold.cases.retention import MAX_LIMIT, USUAL_LIMIT, retained
from tankfold.store.case_blocks import add_blocks, block_ids, read_blocks, remove_blocks
from tankfold.store.database import Place, create_store, locate, open_store

_MOST_BLOCKS = 200  # beyond these, the small ones are joined
_FRESH_SECONDS = 1.0  # how long another process's learning may go unnoticed
_BATCH = 200_000  # cases


class Saved(NamedTuple):
    cases: int  # in the base afterwards
    offered: int
    added: int
    removed: int
    shown: int  # of those offered: known only from a showdown


class Loaded(NamedTuple):
    base: CaseBase
    revision: tuple[int, ...]


_loaded: dict[object, tuple[float, Loaded]] = {}  # the store that was asked for last
_lock = Lock()


def load(db: Place) -> Loaded:
    """The store's cases, which may be none. They are read again only when they have changed."""
    url, name = locate(db)
    with _lock:
        due, loaded = _loaded.get(url, (0.0, None))
        if loaded is None or time.monotonic() > due:
            loaded = _read(db, name, loaded)
            _loaded.clear()
            _loaded[url] = time.monotonic() + _FRESH_SECONDS, loaded
        return loaded


def _read(db: Place, name: str, known: Loaded | None) -> Loaded:
    with open_store(db) as database:
        if database is None:
            return Loaded(CaseBase(NO_CASES, name), ())
        with database.reading() as connection:
            revision = block_ids(connection)
            if known and known.revision == revision:
                return known
            return Loaded(CaseBase(unpack(read_blocks(connection), name), name), revision)


@contextmanager
def _changing() -> Iterator[None]:
    yield
    with _lock:
        _loaded.clear()


def save(db: Place, new: Cases, limit: int | None) -> Saved:
    """Add the cases that the store lacks, and thin it to the limit. With none, a base never shrinks."""
    check_limit(limit)
    return _update(db, new, lambda cases: retained(cases, limit or max(USUAL_LIMIT, len(cases) - len(new))))


def save_all(db: Place, parts: Iterable[Cases], limit: int | None) -> Saved:
    """In batches, so that memory stays bounded. With no case at all, the store is left alone."""
    check_limit(limit)
    results = [save(db, batch, limit) for batch in _batches(parts)]
    totals = (sum(result[field] for result in results) for field in range(1, len(Saved._fields)))
    return Saved(results[-1].cases if results else 0, *totals)


def _batches(parts: Iterable[Cases]) -> Iterator[Cases]:
    waiting = bytearray()  # joining thousands of small record arrays is slow
    for part in parts:
        waiting += part.tobytes()
        if len(waiting) >= _BATCH * NO_CASES.itemsize:
            yield np.frombuffer(waiting, NO_CASES.dtype)
            waiting = bytearray()
    if waiting:
        yield np.frombuffer(waiting, NO_CASES.dtype)


def check_limit(limit: int | None) -> None:
    if limit is not None and not 1 <= limit <= MAX_LIMIT:
        raise InputError(f"a base holds 1 to {MAX_LIMIT:,} cases, not {limit:,}")


def forget(db: Place, players: Collection[str], pool: int | None) -> Saved:
    """Remove the cases of these players, and those of this pool."""
    names = [clipped(name, "player") for name in players]
    return _update(db, NO_CASES, lambda cases: ~np.isin(cases["player"], names) & (cases["pool"] != pool))


def forget_all(db: Place) -> None:
    """It reads no case, so it also clears a damaged base."""
    with _changing(), open_store(db) as database:
        if database is not None:
            with database.writing() as connection:
                remove_blocks(connection)


def _update(db: Place, new: Cases, choose: Callable[[Cases], NDArray[np.bool_]]) -> Saved:
    with _changing(), create_store(db) as database, database.writing() as connection:
        cases = np.concatenate([unpack(read_blocks(connection), database.name), new])
        kept, old = choose(cases), len(cases) - len(new)
        counts = kept.sum(), len(new), kept[old:].sum(), old - kept[:old].sum(), (new["pool"] == SHOWN).sum()
        saved = Saved(*map(int, counts))
        if saved.removed or len(block_ids(connection)) > _MOST_BLOCKS:
            remove_blocks(connection)
        else:
            kept[:old] = False
        add_blocks(connection, pack(cases[kept]))
    return saved
