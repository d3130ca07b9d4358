"""`tankfold mine sql`."""

import os
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.cli.mine.corpus import Source, opened, with_source
from tankfold.cli.options import Json

if TYPE_CHECKING:
    from tankfold.mining.queries import Answer

_SHOWN, _IN_JSON, _MOST = 100, 100_000, 1_000_000
_CELL_WIDTH = 6  # the least that leaves a table readable


@with_source
def command(
    query: Annotated[
        str, Argument(metavar="QUERY", help="One SELECT on the table `actions`, in DuckDB's SQL.")
    ],
    max_rows: Annotated[
        int | None,
        Option(min=1, max=_MOST, metavar="N", help=f"The most rows: {_SHOWN}, or {_IN_JSON:,} in JSON."),
    ] = None,
    *,
    source: Source,
    as_json: Json = False,
) -> None:
    """Query the action table. The query can change nothing, and read no other file."""
    from tankfold.cli.output import print_json, warn
    from tankfold.mining.queries import ask, check
    from tankfold.mining.table import rehearsal

    paths = source.paths
    if paths and os.path.exists(query) and not os.path.exists(paths[-1]):  # noqa: PTH110 - never raises
        raise InputError("give the query first, and then the paths")
    with rehearsal() as connection:
        check(connection, query)
    with opened(source, may_be_empty=True) as table:
        answer = ask(table.connection, query, max_rows or (_IN_JSON if as_json else _SHOWN))
    if as_json:
        print_json(answer._asdict())
    else:
        _show(answer)
    if answer.truncated:
        warn(f"These are the first {len(answer.rows):,} rows. For more, use --max-rows or `mine export`.")


def _show(answer: "Answer") -> None:
    from tankfold.cli.output import new_table, out, printable

    names = list(map(printable, answer.columns))
    rows = [[printable(_text(value)) for value in row] for row in answer.rows]
    if len(names) * (_CELL_WIDTH + 3) > out.width:
        for row in rows:
            out.print(", ".join(f"{n}={cell}" for n, cell in zip(names, row, strict=True)) + "\n")
        return
    table = new_table()
    for at, name in enumerate(names):
        is_number = any(type(row[at]) in (int, float) for row in answer.rows)
        table.add_column(name, justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    out.print(table)


def _text(value: object) -> str:
    return "NULL" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)
