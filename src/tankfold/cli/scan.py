"""`tankfold scan`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.cli.options import Force, Json, LayoutName, Threads

if TYPE_CHECKING:
    from tankfold.vision.reading import Reading


def command(
    images: Annotated[list[Path], Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")],
    layout: LayoutName = None,
    annotate: Annotated[
        Path | None,
        Option(metavar="PATH", help="Write the image with the reading drawn on it; for several, a folder."),
    ] = None,
    force: Force = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Read the cards, seats and amounts in screenshots of a poker table."""
    from tankfold.base.extras import require

    require("vision", "Reading screenshots")
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.cli.output import counting, print_json, warn
    from tankfold.vision import background, drawing, layout_file, listing, reader

    background.use_threads(threads)
    chosen, files = layout_file.load(layout) if layout else None, listing.listed(images)
    targets = drawing.targets(files, annotate, force=force) if annotate else {}
    watch, readings, skipped = Stopwatch(), [], []
    for file in counting(files, "Reading"):
        try:
            pixels, window, reading = reader.examine(file, chosen)
        except InputError as error:
            if len(files) == 1:
                raise
            skipped.append({"file": str(file), "reason": str(error)})
            warn(f"Skipped: {error}{error.hint}")
            continue
        readings.append(reading)
        if file in targets:
            drawing.save(targets[file], drawing.annotate(pixels, window, reading))
    if not readings:
        raise InputError(f"none of the {len(files):,} images could be read")
    if as_json:
        tables = [asdict(reading) for reading in readings]
        print_json({"tables": tables, "skipped": skipped, "seconds": watch.seconds})
        return
    for at, reading in enumerate(readings):
        _show(reading, gap=at > 0)


def _show(reading: "Reading", *, gap: bool) -> None:
    from tankfold.cli.output import new_table, out, printable

    turn = {True: "the hero is to act", False: "not the hero's turn", None: "turn ?"}[reading.hero_to_act]
    out.print("\n" * gap + printable(f"{reading.file} ({reading.layout})"), soft_wrap=True)
    out.print(
        f"Hero {_cards(reading.hero)}, board {_cards(reading.board)}, pot {_amount(reading.pot)}, {turn}"
    )
    table = new_table(">Seat", "Name", ">Stack", ">Bet", "In hand", "")
    for seat in reading.seats:
        notes = ("hero" * (seat.seat == 0), "dealer" * (seat.seat == reading.dealer_seat), seat.label)
        table.add_row(
            str(seat.seat),
            printable(seat.name or "?"),
            _amount(seat.stack),
            "" if seat.bet == 0 else _amount(seat.bet),
            {True: "yes", False: "no", None: "?"}[seat.in_hand],
            printable(", ".join(filter(None, notes))),
        )
    if reading.seats:
        out.print(table)
    for warning in reading.warnings:
        out.print(printable(f"? {warning}"), soft_wrap=True)


def _cards(cards: str | None) -> str:
    return "?" if cards is None else " ".join(cards[at : at + 2] for at in range(0, len(cards), 2)) or "none"


def _amount(amount: float | None) -> str:
    return "?" if amount is None else f"{amount:,.2f}".removesuffix(".00")
