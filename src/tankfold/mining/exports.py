"""The action table for other programs: Parquet, CSV, Weka's ARFF, and the input of DF."""

import codecs
import shutil
from collections.abc import Sequence
from pathlib import Path

from tankfold.base.errors import InputError, quote
from tankfold.base.files import replacing
from tankfold.mining import parquet
from tankfold.mining.attributes import AttributeSet
from tankfold.mining.columns import COLUMNS, VERSION, Column
from tankfold.mining.engine import explained, literal
from tankfold.mining.table import ActionTable

FORMATS = ("parquet", "csv", "arff", "df")
# Weka's classifiers refuse strings, and a hand's number or a pair of cards would only be learnt by heart.
_NOT_FOR_WEKA = ("id", "game", "hand_id", "time", "table_name", "board", "hole")
_HINDSIGHT = ("showed", "net", "amount", "all_in")
_MOST_NOMINALS = 100_000


def format_of(path: Path, named: str | None) -> str:
    if path.suffix.lower() in (".gz", ".zip", ".bz2", ".xz"):
        raise InputError(f"an export is not compressed, so its name cannot end in {path.suffix}")
    if (form := (named or path.suffix.lstrip(".")).lower()) not in FORMATS:
        what = f"{quote(named)} is not a format" if named else f"the name {path} does not tell the format"
        raise InputError(f"{what}; give --to and one of {', '.join(FORMATS)}")
    return form


def choose_columns(names: str | None, form: str) -> list[Column]:
    """From `phase,pot,action`. Weka's default ends with the action, as the class, and has no hindsight."""
    if names is None:
        return [c for c in COLUMNS if form != "arff" or c.name not in _NOT_FOR_WEKA + _HINDSIGHT]
    if form not in ("csv", "arff"):
        raise InputError("--columns is for CSV and ARFF")
    known = {column.name: column for column in COLUMNS}
    asked = dict.fromkeys(name.strip().lower() for name in names.split(","))
    for name in asked.keys() - known.keys():
        raise InputError(f"{quote(name)} is not a column; `tankfold mine columns` lists them")
    return [known[name] for name in asked]


def write_parquet(table: ActionTable, path: Path) -> int:
    """Each writer returns the number of rows."""
    file = table.file
    if table.where:
        file = table.scratch / "chosen.parquet"
        parquet.write(table.connection, ["FROM actions"], table.totals._replace(hands=table.hands), file)
    _publish(b"", file, path)
    return table.size


def write_csv(table: ActionTable, path: Path, columns: Sequence[Column]) -> int:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    texts = [f'"{column.name}"' for column in columns if column.type == "VARCHAR" and not column.values]
    names = [f'"{column.name}"' for column in columns]
    cells = (rf"regexp_replace({n}, '^(\s*[-=+@])', '''\1') AS {n}" if n in texts else n for n in names)
    joined = f"concat('', {', '.join(texts)})" if texts else "''"
    # Excel takes UTF-8 only with the mark.
    marked = table.rows(f"SELECT 1 FROM actions WHERE strlen({joined}) > length({joined}) LIMIT 1")
    body = _copy(table, f"SELECT {', '.join(cells)} FROM actions", "HEADER true")
    _publish(codecs.BOM_UTF8 * bool(marked), body, path)
    return table.size


def write_arff(table: ActionTable, path: Path, columns: Sequence[Column]) -> int:
    head = [f"% Tankfold's action table, version {VERSION}", "@relation actions", ""]
    head += [f"@attribute {column.name} {_arff_type(table, column)}" for column in columns]
    cells = ", ".join(f"coalesce({_arff_cell(column)}, '?')" for column in columns)
    body = _lines(table, f"SELECT concat_ws(',', {cells}) FROM actions")
    _publish("\n".join([*head, "", "@data", ""]).encode(), body, path)
    return table.size


def _arff_cell(column: Column) -> str:
    text = f'"{column.name}"::VARCHAR'
    if column.type == "TIMESTAMP":
        return f"strftime(\"{column.name}\", '%Y-%m-%dT%H:%M:%S')"
    if column.type != "VARCHAR":
        return text
    if column.values:
        return f"'''' || {text} || ''''" if " " in "".join(column.values) else text
    escaped = rf"regexp_replace({text}, '([\\''])', '\\\1', 'g')"
    return rf"'''' || replace(replace({escaped}, chr(10), '\n'), chr(13), '\r') || ''''"


def _arff_type(table: ActionTable, column: Column) -> str:
    if column.type != "VARCHAR":
        return {"BOOLEAN": "{false,true}", "TIMESTAMP": "date"}.get(column.type, "numeric")
    values = [f"'{value}'" if " " in value else value for value in column.values]
    if not values and column.name not in _NOT_FOR_WEKA:
        found = f'SELECT DISTINCT "{column.name}" FROM actions WHERE "{column.name}" IS NOT NULL'
        query = f"SELECT {_arff_cell(column)} FROM ({found}) ORDER BY 1 LIMIT {_MOST_NOMINALS + 1}"
        values = [value for (value,) in table.rows(query)] or ["none"]
    return "{" + ",".join(values) + "}" if 0 < len(values) <= _MOST_NOMINALS else "string"


def write_df(table: ActionTable, path: Path, attributes: AttributeSet) -> int:
    """The number of rows, and then a line for each with the numbers of its attributes."""
    known = f"FROM ({attributes.query}) WHERE items IS NOT NULL"
    numbers = (f"if(items & {1 << at} > 0, '{at + 1}', NULL)" for at in range(len(attributes.attributes)))
    with explained("an attribute cannot be worked out"):
        ((count,),) = table.rows(f"SELECT count(*) {known}")
        body = _lines(table, f"SELECT nullif(concat_ws(' ', {', '.join(numbers)}), '') {known}")
    _publish(f"{count}\n".encode(), body, path)
    return int(count)


def _lines(table: ActionTable, query: str) -> Path:
    return _copy(table, query, "HEADER false, QUOTE '', ESCAPE ''")


def _copy(table: ActionTable, query: str, options: str) -> Path:
    """DuckDB may write only in the scratch folder."""
    file = table.scratch / "export.txt"
    table.connection.execute(f"COPY ({query}) TO {literal(file)} (FORMAT csv, {options})")
    return file


def _publish(head: bytes, body: Path, path: Path) -> None:
    with replacing(path) as stream, body.open("rb") as source:
        stream.write(head)
        shutil.copyfileobj(source, stream)
