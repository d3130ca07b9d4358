"""`tankfold layout check`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from tankfold.base.errors import InputError
from tankfold.cli.layout.shared import LayoutName, describe, require_vision, show
from tankfold.cli.options import Json, Threads

if TYPE_CHECKING:
    from tankfold.vision.layout import Layout

_VERDICTS = ("right", "unknown", "wrong")


def command(
    layout: LayoutName,
    images: Annotated[
        list[Path] | None,
        Argument(metavar="[IMAGE]...", help="Screenshots to read, and to compare with a .json beside each."),
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Check a layout, and how it reads screenshots. Exits with 1 if it misreads one or finds no table."""
    require_vision(threads)
    from tankfold.cli.output import counting, new_table, out, print_json, printable
    from tankfold.vision import layout_file, listing

    chosen = layout_file.load(layout)
    summary, counts, remarks, found = describe(chosen), dict[str, Counter[str]](), list[str](), True
    for file in counting(listing.listed(images) if images else [], "Reading"):
        found &= _compare(chosen, file, counts, remarks)
    if as_json:
        fields = {field: {key: count[key] for key in _VERDICTS} for field, count in counts.items()}
        print_json(summary | {"fields": fields, "remarks": remarks})
    else:
        show(chosen)
        for remark in remarks:
            out.print(printable(remark), soft_wrap=True)
        table = new_table("Field", *(f">{verdict.title()}" for verdict in _VERDICTS))
        for field, count in counts.items():
            table.add_row(field, *(str(count[verdict]) for verdict in _VERDICTS))
        if counts:
            out.print(table)
    if not found or any(count["wrong"] for count in counts.values()):
        raise Exit(1)


def _compare(layout: "Layout", file: Path, counts: dict[str, Counter[str]], remarks: list[str]) -> bool:
    """Adds to the counts and remarks, and says whether the table was found."""
    from tankfold.vision import image, labels, reader

    known = labels.load(file) if labels.file_of(file).exists() else {}
    pixels, reading = image.load(file), None
    try:
        window = reader.find(pixels, layout, name=str(file))
    except InputError as error:
        remarks.append(str(error))
    else:
        reading = window.read(pixels)
        remarks += [f"{file}: {text}" for text in reading.warnings if "has no region" not in text]
        remarks += [] if known else [f"{file}: the table was found; there are no labels to compare with"]
    for outcome in labels.compare(known, reading):
        counts.setdefault(outcome.field.rpartition(".")[2], Counter())[outcome.verdict] += 1
        if outcome.verdict == "wrong":
            remarks.append(
                f"{file}: WRONG {outcome.field}: read {outcome.read!r}, labelled {outcome.label!r}"
            )
    return reading is not None
