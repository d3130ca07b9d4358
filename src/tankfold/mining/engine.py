"""DuckDB, held to named files, with no extension but those built in; and the check on users' SQL."""

import glob
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from tankfold.base.blocks import thread_count
from tankfold.base.errors import InputError, quote

Connection = duckdb.DuckDBPyConnection

MAX_SQL_CHARS = 100_000
_MEMORY = "700MB"  # what does not fit spills to the scratch folder
_MOST_THREADS = 8  # each needs its share of that memory
# Other table functions read files, or change settings and write logs even from within a SELECT.
_TABLE_FUNCTIONS = ("range", "generate_series", "unnest")


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def exactly(path: Path) -> str:
    """A file's name for a reading function, which would take [ ] * and ? as a pattern."""
    return literal(glob.escape(str(path)))


@contextmanager
def connect(scratch: Path, files: Iterable[Path], threads: int | None) -> Iterator[Connection]:
    """A database in memory that can reach these files and the scratch folder, and nothing else."""
    settings: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "allow_community_extensions": False,
        "allow_persistent_secrets": False,
        "python_enable_replacements": False,
        "enable_external_file_cache": False,
        "memory_limit": _MEMORY,
        "threads": min(thread_count(threads), _MOST_THREADS),
        "temp_directory": str(scratch / "spill"),
    }
    names = ", ".join(form(file) for file in files for form in (literal, exactly))
    with explained("the table cannot be used"), duckdb.connect(config=settings) as connection:
        connection.execute(
            f"SET allowed_paths = [{names}]; SET allowed_directories = [{literal(scratch)}];"
            "SET enable_progress_bar = false; SET enable_external_access = false;"
            "SET lock_configuration = true"
        )
        yield connection


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:  # DuckDB's own message quotes the damaged bytes
        raise InputError(what) from None
    except (duckdb.Error, RuntimeError) as error:
        if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        if not isinstance(error, duckdb.Error):
            raise
        reason = str(error).partition("\n\nLINE ")[0].partition("\nPossible solutions")[0]
        raise InputError(f"{what}: {_plainly(reason.strip()[:600])}") from None


def _plainly(reason: str) -> str:
    """The commonest slips, for which DuckDB suggests unrelated names."""
    if found := re.search(r'Referenced column "(.*)" not found', reason):
        hint = "; the street is `phase`" if found[1].lower() == "street" else ""
        return (
            f"there is no column {quote(found[1])}{hint}. `tankfold mine columns` lists them, "
            "and text goes in single quotes"
        )
    if found := re.search("Table with name (.*) does not exist", reason):
        return f"there is no table {quote(found[1])}, only `actions`"
    return reason


def read_only(connection: Connection, sql: str) -> str:
    """The same text, if it is one query that only reads tables."""
    if len(sql) > MAX_SQL_CHARS:
        raise InputError(f"the SQL is longer than the limit of {MAX_SQL_CHARS:,} characters")
    if "\0" in sql or sql.encode("utf-8", "replace").decode() != sql:
        raise InputError(f"{quote(sql)} has bytes that are not text")
    ((text,),) = connection.execute(f"SELECT json_serialize_sql({literal(sql)})").fetchall()
    try:
        tree = json.loads(text, object_hook=_refuse_functions)
    except RecursionError:
        raise InputError("the SQL is nested too deeply") from None
    if tree.get("error_type") == "parser":
        raise InputError(f"cannot read the SQL: {tree['error_message'][:600]}")
    if tree["error"] or len(tree["statements"]) != 1:
        raise InputError("the table is read-only: give exactly one SELECT query")
    return sql


def _refuse_functions(node: dict[str, object]) -> dict[str, object]:
    if node.get("type") == "TABLE_FUNCTION" and isinstance(call := node.get("function"), dict):
        name = str(call.get("function_name"))
        if name.lower() not in _TABLE_FUNCTIONS:
            allowed = ", ".join(_TABLE_FUNCTIONS)
            raise InputError(f"a query can read only `actions`, {allowed}; not {quote(name)}")
    return node


def condition(connection: Connection, text: str, table: str = "actions") -> str:
    """A user's condition on one row, checked, and in brackets."""
    bracketed = f"(\n{text}\n)"  # a comment at its end must not take the bracket
    try:
        with explained("it fails as SQL"):
            read_only(connection, f"SELECT {bracketed} FROM {table} WHERE {bracketed}")
            duckdb.SQLExpression(text)
            kinds = connection.sql(f"SELECT {bracketed} FROM {table} WHERE {bracketed}").types
    except InputError as error:
        raise InputError(f"the condition {quote(text)} cannot be used; {error}") from None
    if list(map(str, kinds)) != ["BOOLEAN"]:
        raise InputError(f"the condition {quote(text)} is not true or false; write one like: pot > stack")
    return bracketed
