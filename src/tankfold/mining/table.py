"""Opening an action table: one that was prepared, or a temporary one made from hands."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tankfold.base.errors import InputError, quote
from tankfold.base.scratch import scratch_folder
from tankfold.formats.reading import Item, Skipped, cut, require_any
from tankfold.mining import parquet
from tankfold.mining.batches import Batch, tabulate
from tankfold.mining.columns import COLUMNS
from tankfold.mining.engine import Connection, condition, connect, explained
from tankfold.mining.parquet import Totals

MAX_LISTED = 10_000  # of what was skipped; all of it is counted
_ARCHIVES, _LARGE_ARCHIVE = (".zip", ".gz", ".tgz", ".bz2", ".xz"), 2**20
_PART_BYTES, _FEW_PARTS = 2**20, 16
_NO_ROWS = "SELECT " + ", ".join(f'NULL::{column.type} AS "{column.name}"' for column in COLUMNS) + " LIMIT 0"
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS, errno.ENOENT)
Progress = Callable[[int], None]


@dataclass(frozen=True)
class ActionTable:
    """The connection's view `actions` has the rows."""

    connection: Connection
    scratch: Path
    file: Path
    totals: Totals
    skipped: tuple[Skipped, ...]  # while reading now; a prepared table keeps only their number
    where: str

    def rows(self, query: str) -> list[Any]:
        return self.connection.execute(query).fetchall()

    @cached_property
    def size(self) -> int:
        return int(self.rows("SELECT count(*) FROM actions")[0][0])

    @cached_property
    def hands(self) -> int:
        if not self.where:
            return self.totals.hands
        return int(self.rows("SELECT count(DISTINCT game) FROM actions")[0][0])

    @cached_property
    def repeats(self) -> int:
        """How many hands are copies of an earlier one."""
        return int(self.rows("SELECT count(*) - count(DISTINCT game) FROM everything WHERE step = 1")[0][0])


@contextmanager
def open_table(
    paths: Sequence[Path],
    *,
    hands: Iterable[Item] | None = None,
    where: str = "",
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[ActionTable]:
    """The actions of these hand histories and prepared tables, or else of `hands`, that meet `where`."""
    tables, logs = _sort_out(paths)
    sources = cut(logs) if hands is None else hands
    with _scratch() as scratch, connect(scratch, tables, threads) as connection:
        test = _checked(connection, where)
        totals, queries = Totals(), [parquet.from_parquet(table) for table in tables]
        for table in tables:
            totals = totals.plus(parquet.read_totals(connection, table))
        file, skipped = scratch / "actions.parquet", list[Skipped]()
        if len(tables) == 1 and not logs:
            file = tables[0]
        else:
            batches = tabulate(sources, threads, executor, are_many=any(map(_is_large_archive, logs)))
            with closing(batches), TemporaryDirectory(dir=scratch) as folder:
                read, parts = _write_rows(batches, Path(folder), skipped, progress)
                if not (read.hands or tables):
                    _refuse(skipped)
                totals, queries = totals.plus(read), queries + [parquet.from_rows(parts)] * bool(parts)
                # To keep the order, several threads fill DuckDB's memory with waiting rows. One streams.
                with connect(scratch, tables, threads if len(parts) <= _FEW_PARTS else 1) as writer:
                    parquet.write(writer, queries or [_NO_ROWS], totals, file)
        connection.execute(f"CREATE VIEW everything AS {parquet.from_parquet(file)}")
        connection.execute(f"CREATE VIEW actions AS FROM everything WHERE {test}")
        opened = ActionTable(connection, scratch, file, totals, tuple(skipped), where)
        with explained(f"the condition {quote(where)} cannot be worked out"):
            if where and not opened.size:
                raise InputError(f"no action meets the condition {quote(where)}")
        yield opened


@contextmanager
def _scratch() -> Iterator[Path]:
    try:
        with scratch_folder() as folder:
            yield folder.resolve()
    except OSError as error:
        if error.errno not in _DISK_FAULTS:  # such as a lost connection to a cluster
            raise
        raise InputError(f"cannot use a temporary folder, which TMPDIR can move: {error}") from error


def _sort_out(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Tables and hand histories. A table among hands was probably made of them, so it is not read."""
    tables, logs = [], []
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112 - this one never raises
        inside = sorted(path.glob("[!.]*")) if is_folder else [path]
        if inside and all(map(parquet.is_parquet, inside)):
            tables += [file.resolve() for file in inside]
        else:
            logs.append(path)
    return tables, logs


def _checked(connection: Connection, where: str) -> str:
    """A mistyped condition is refused before the long work, on a table without rows."""
    connection.execute(f"CREATE VIEW nothing_yet AS {_NO_ROWS}")
    return condition(connection, where, "nothing_yet") if where else "true"


def _refuse(skipped: list[Skipped]) -> None:
    if skipped:
        list(require_any(skipped))
    raise InputError("there are no hands to mine; give hand histories, or import some first")


def _is_large_archive(path: Path) -> bool:
    files = islice(path.glob("*"), 100) if path.is_dir() else [path]
    return any(f.suffix in _ARCHIVES and f.is_file() and f.stat().st_size > _LARGE_ARCHIVE for f in files)


def _write_rows(
    batches: Iterable[Batch], folder: Path, skipped: list[Skipped], progress: Progress | None
) -> tuple[Totals, list[Path]]:
    """Into several files, so that several threads can read them."""
    totals, parts = Totals(), list[Path]()
    for batch in batches:
        if batch.rows:
            if not parts or parts[-1].stat().st_size > _PART_BYTES:
                parts.append(folder / f"{len(parts)}.csv.gz")
            with parts[-1].open("ab") as file:
                file.write(batch.rows)
        skipped += batch.skipped[: MAX_LISTED - len(skipped)]
        totals = totals.plus(Totals(batch.hands, batch.quits, len(batch.skipped)))
        if progress:
            progress(totals.hands)
    return totals, parts


@contextmanager
def rehearsal() -> Iterator[Connection]:
    """An `actions` without rows, on which users' SQL can fail before the hands are read."""
    with _scratch() as scratch, connect(scratch, [], 1) as connection:
        _checked(connection, "")
        connection.execute("CREATE VIEW actions AS FROM nothing_yet")
        yield connection
