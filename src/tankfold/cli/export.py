"""`tankfold export`: write hand histories in another format."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.filters import Filters, refuse_with_paths, with_filters
from tankfold.cli.options import Db, Force, Json, PathsOrStore

if TYPE_CHECKING:
    from tankfold.formats.reading import Item


@with_filters
def command(
    paths: PathsOrStore = None,
    *,
    to: Annotated[str, Option("--to", metavar="phh|ohh|pokerstars", help="The format to write.")],
    out: Annotated[str, Option("--out", metavar="PATH", help="A file, or a folder to put one in.")],
    force: Force = False,
    as_json: Json = False,
    db: Db = None,
    filters: Filters,
) -> None:
    """Write hand histories as PHH, Open Hand History or PokerStars text."""
    from dataclasses import asdict

    from tankfold.base.files import check_output
    from tankfold.base.plural import counted
    from tankfold.cli import output
    from tankfold.cli.read import scan_with_progress
    from tankfold.formats.reading import Skipped
    from tankfold.formats.writing import output_file, protect_inputs, write_hands
    from tankfold.game.hand import Hand

    if paths:
        refuse_with_paths(filters)
    items, inputs = (scan_with_progress(paths, "Exporting"), paths) if paths else _stored(db, filters)
    sites: set[str] = set()
    skipped: list[Skipped] = []
    unwritten: list[dict[str, str]] = []

    def hands() -> Iterator[Hand]:
        for item in items:
            if isinstance(item, Hand):
                sites.add(item.site)
                yield item
            elif isinstance(item, Skipped):
                skipped.append(item)
            else:
                output.warn(f"Left out the summary of tournament {item.id}: only hands are exported.")

    def leave_out(hand: Hand, reason: str) -> None:
        unwritten.append({"id": hand.id, "reason": reason})
        output.warn(f"Left out: {reason}")

    file = output_file(out, to=to.lower())
    protect_inputs(file, inputs)
    check_output(file, force=force)
    count = write_hands(hands(), out, to=to.lower(), on_skip=leave_out)
    for item in skipped:
        output.warn(f"Skipped {item}")
    if to.lower() == "pokerstars" and sites - {"pokerstars"}:
        output.warn(
            "PokerStars text cannot name another site: imported, these hands would count as new ones there."
        )
    if as_json:
        unread = [asdict(item) for item in skipped]
        output.print_json({"hands": count, "file": str(file), "skipped": unread, "unwritten": unwritten})
    else:
        output.out.print(output.printable(f"Wrote {counted(count, 'hand')} to {file}."), soft_wrap=True)


def _stored(db: str | None, filters: Filters) -> tuple[Iterator["Item"], list[Path]]:
    from tankfold.cli.output import counting
    from tankfold.store.database import locate
    from tankfold.store.filters import Filter
    from tankfold.store.loading import stored_hands

    return counting(stored_hands(db, Filter(**filters)), "Exporting"), [Path(locate(db)[1])]
