"""The action table as one Parquet file, whose metadata has its version and what it was made from."""

import json
from pathlib import Path
from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.mining.columns import COLUMNS, VERSION
from tankfold.mining.engine import Connection, exactly, explained, literal
from tankfold.mining.rows import FIELDS

_KEY = "tankfold_actions"
_MAGIC = b"PAR1"
_NAMES = ", ".join(f'"{column.name}"' for column in COLUMNS[1:])


class Totals(NamedTuple):
    """What the rows do not tell."""

    hands: int = 0  # with those in which nobody had to act
    quits: int = 0  # times that a player left in the middle of a hand
    dropped: int = 0  # hands and files that could not be read

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*map(sum, zip(self, other, strict=True)))


def is_parquet(path: Path) -> bool:
    try:
        if not path.is_file():  # a pipe would lose what is read here
            return False
        with path.open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except (OSError, ValueError):
        return False


def from_parquet(path: Path) -> str:
    """`id` is not stored: numbering the rows would hold their writing to one thread."""
    options = "hive_partitioning = false, file_row_number = true"
    return f"SELECT file_row_number + 1 AS id, {_NAMES} FROM read_parquet({exactly(path)}, {options})"


def from_rows(files: list[Path]) -> str:
    """A query of the files that `batches` filled."""
    kinds = {column.name: column.type for column in COLUMNS} | {"scale": "BIGINT"}
    fields = ", ".join(f"{name}: '{kinds[name]}'" for name in FIELDS)
    cells = ", ".join(f'{column.formula or column.name} AS "{column.name}"' for column in COLUMNS[1:])
    dialect = "header = false, auto_detect = false, delim = ',', quote = '\"', escape = '\"'"
    options = f"{dialect}, new_line = '\\n', hive_partitioning = false, columns = {{{fields}}}"
    return f"SELECT {cells} FROM read_csv([{', '.join(map(exactly, files))}], {options})"


def write(connection: Connection, queries: list[str], totals: Totals, path: Path) -> None:
    query = " UNION ALL ".join(f"SELECT {_NAMES} FROM ({query})" for query in queries)
    note = literal(json.dumps({"version": VERSION, **totals._asdict()}))
    options = "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE 61440, "
    options += f"KV_METADATA {{{_KEY}: {note}}}"
    connection.execute(f"COPY ({query}) TO {literal(path)} ({options})")


def read_totals(connection: Connection, path: Path) -> Totals:
    """Raises InputError unless this is an action table that this version can read."""
    with explained(f"{path} is damaged or cut off"):
        notes = connection.execute(
            f"SELECT value FROM parquet_kv_metadata({exactly(path)}) WHERE key = '{_KEY}'"
        ).fetchall()
    if not notes:
        raise InputError(f"{path} is a Parquet file, but not an action table of `tankfold mine prepare`")
    try:
        note = json.loads(notes[0][0])
        if (version := int(note["version"])) == VERSION:
            totals = Totals(*(int(note[name]) for name in Totals._fields))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise InputError(f"{path} is damaged: its version or totals cannot be read") from None
    if version != VERSION:
        raise InputError(f"{path} is an action table of version {version}, not {VERSION}; update Tankfold")
    with explained(f"{path} is damaged, or lacks a column"):
        kinds = connection.sql(from_parquet(path)).types
    for column, kind in zip(COLUMNS, kinds, strict=True):
        if str(kind) != column.type:
            raise InputError(f"{path} is damaged: its column {column.name} is {kind}, not {column.type}")
    return totals
