"""`tankfold layout list`."""

from tankfold.base.errors import InputError
from tankfold.cli.layout.shared import require_vision
from tankfold.cli.options import Json


def command(as_json: Json = False) -> None:
    """List the shipped layouts and your own."""
    require_vision()
    from tankfold.cli.output import new_table, out, print_json, printable, warn
    from tankfold.vision import layout_file

    rows, table = [], new_table("Name", ">Seats", "Window", "Chosen", "File")
    for name, path in sorted(layout_file.available().items()):
        try:
            layout = layout_file.load(path)
        except InputError as error:
            warn(f"Skipped: {error}")
            continue
        seats, automatic = len(layout.seats), layout.findable
        rows.append(
            {"name": name, "seats": seats, "size": layout.size, "automatic": automatic, "file": str(path)}
        )
        table.add_row(
            printable(name),
            str(seats),
            "{} x {}".format(*layout.size),
            "automatically" if automatic else "by --layout",
            "shipped" if path.parent == layout_file.SHIPPED else printable(str(path)),
        )
    if as_json:
        print_json({"layouts": rows})
    else:
        out.print(table)
