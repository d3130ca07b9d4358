"""`tankfold mine columns`."""

from tankfold.cli.options import Json


def command(as_json: Json = False) -> None:
    """List the columns of the action table, for SQL, --where and your own attributes."""
    from tankfold.cli.output import new_table, out, print_json
    from tankfold.mining.columns import COLUMNS, VERSION

    if as_json:
        fields = ("name", "type", "meaning", "values")
        columns = [{field: getattr(column, field) for field in fields} for column in COLUMNS]
        print_json({"version": VERSION, "columns": columns})
        return
    table = new_table("Column", "Type", "Meaning")
    for name, kind, meaning, values, _ in COLUMNS:
        table.add_row(name, kind.lower(), f"{meaning}: {', '.join(values)}" if values else meaning)
    out.print(table)
