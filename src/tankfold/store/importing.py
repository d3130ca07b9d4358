"""Adding hand histories to the store, and rebuilding what is derived from them.

Each batch is one transaction. An import that is stopped leaves whole batches, and running it again adds the
rest.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, func, select

from tankfold.base.blocks import thread_count
from tankfold.formats.reading import Entry, Skipped, cut, require_any
from tankfold.store import schema
from tankfold.store.batch import Batch, insert_rows
from tankfold.store.database import Database, Place, StoreError, create_store, require_store
from tankfold.store.originals import chunks, digest_of, fetch, pack
from tankfold.store.records import Record
from tankfold.store.schema import escape, texts
from tankfold.store.workers import Derived, derive_all

BATCH_HANDS = 1000
_BATCH_CHARS = 2**23

Progress = Callable[[int], None]
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Imported:
    added: int  # hands
    duplicates: int  # hands that the store had already
    summaries: int  # tournament summaries added
    skipped: tuple[Skipped, ...]


def import_hands(
    *paths: str | Path, db: Place = None, threads: int | None = 1, progress: Progress | None = None
) -> Imported:
    """Store the hands and summaries in these files, folders and archives. Raises InputError if none reads.

    More `threads` than one are processes, which need a script to guard its `__main__`. `progress` is called
    with the number of hands done.
    """
    done = 0

    def report(so_far: Imported, count: int) -> None:
        nonlocal done
        done = count
        if progress:
            progress(count)

    result = import_entries(cut(paths), db, threads, report)
    if done == len(result.skipped):
        list(require_any(result.skipped))
    return result


def import_entries(
    entries: Iterable[Entry | Skipped],
    db: Place,
    threads: int | None,
    report: Callable[[Imported, int], None],
) -> Imported:
    """After each batch is stored, `report` gets the result so far and the number of entries done."""
    fates, skipped, threads = Counter[str](), list[Skipped](), thread_count(threads)
    with create_store(db) as database:
        fresh = (_unknown(database, batch, fates) for batch in _batches(entries))
        try:
            for tagged, derived in derive_all(fresh, threads):
                skipped += [item for item in derived if isinstance(item, Skipped)]
                fates += _store(database, tagged, derived)
                report(_result(fates, skipped), fates.total() + len(skipped))
        except StoreError as error:
            kept = f"The {fates['new']:,} hands added so far are safe; run the import again to add the rest"
            raise StoreError(f"{error}. {kept}") from error
    return _result(fates, skipped)


def _batches(entries: Iterable[Entry | Skipped]) -> Iterator[list[Entry | Skipped]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += entry.block.size if isinstance(entry, Entry) else 0
        if len(batch) >= BATCH_HANDS or size >= _BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


_Tagged = list[tuple[bytes, Entry | Skipped]]


def _unknown(
    database: Database, batch: list[Entry | Skipped], fates: Counter[str]
) -> tuple[_Tagged, list[Entry | Skipped]]:
    """Without the texts that are stored letter for letter, which need not be parsed again."""
    tagged = [(digest_of(e) if isinstance(e, Entry) and not e.block.fault else b"", e) for e in batch]
    query = select(texts.c.digest, schema.summaries.c.id).outerjoin(
        schema.summaries, schema.summaries.c.id == texts.c.id
    )
    with database.reading() as connection:
        known = {
            digest: "repeat summary" if summary else "repeat"
            for some in chunks({digest for digest, _ in tagged})
            for digest, summary in connection.execute(query.where(texts.c.digest.in_(some)))
        }
    fates.update(known[digest] for digest, _ in tagged if digest in known)
    tagged = [(digest, entry) for digest, entry in tagged if digest not in known]
    return tagged, [entry for _, entry in tagged]


def _store(database: Database, tagged: _Tagged, derived: Derived) -> Counter[str]:
    fates, rows = Counter[str](), []
    read = [
        (digest, entry, pack(entry), record)
        for (digest, entry), record in zip(tagged, derived, strict=True)
        if isinstance(entry, Entry) and isinstance(record, Record)
    ]
    if not read:
        return fates
    with database.writing() as connection:
        batch = Batch(connection, [record for *_, record in read])
        number = (connection.scalar(select(func.max(texts.c.id))) or 0) + 1
        for digest, (form, file, block), body, record in read:
            fate = batch.add(number, record)
            fates[fate if record.view else f"{fate} summary"] += 1
            if fate != "repeat":
                rows.append((number, digest, form, escape(block.id), escape(file), block.line, body))
                number += 1
        insert_rows(connection, texts, rows)
        batch.write()
    return fates


def rebuild(db: Place = None, *, threads: int | None = 1, progress: Progress | None = None) -> Imported:
    """Derive everything again from the stored texts, all or nothing. A text that no longer reads is kept."""
    with require_store(db) as database, database.writing() as connection:
        return _rebuild(connection, threads, progress)


def rebuild_stale(database: Database) -> None:
    with database.writing() as connection:
        if (connection.scalar(select(schema.derivation.c.version)) or 0) < schema.DERIVATION:
            if connection.scalar(select(func.max(texts.c.id))):
                _log.info("This version counts hands anew, so the store is being rebuilt, once.")
            for item in _rebuild(connection, 1, None).skipped:
                _log.warning("Kept, but no longer counted: %s", item)


def _rebuild(connection: Connection, threads: int | None, progress: Progress | None) -> Imported:
    for table in (*schema.DERIVED, schema.derivation):
        connection.execute(table.delete())
    connection.execute(schema.derivation.insert().values(version=schema.DERIVATION))
    fates, skipped = Counter[str](), list[Skipped]()
    ids = connection.scalars(select(texts.c.id).order_by(texts.c.id)).all()
    batches = ((some, [entry for _, entry in fetch(connection, some)]) for some in chunks(ids, BATCH_HANDS))
    for some, derived in derive_all(batches, threads):
        batch = Batch(connection, [record for record in derived if isinstance(record, Record)])
        for number, record in zip(some, derived, strict=True):
            if isinstance(record, Skipped):
                skipped.append(record)
            else:
                fate = batch.add(number, record)
                fates[fate if record.view else f"{fate} summary"] += 1
        batch.write()
        if progress:
            progress(fates.total() + len(skipped))
    return _result(fates, skipped)


def _result(fates: Counter[str], skipped: list[Skipped]) -> Imported:
    return Imported(
        added=fates["new"],
        duplicates=fates["repeat"] + fates["view"],
        summaries=fates["new summary"],
        skipped=tuple(skipped),
    )
