"""`tankfold charts`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.options import ChartFiles, Json

_SITUATION = (
    "unopened, vs limp, vs open, vs open and call, vs raise after limp, vs 3-bet, vs 3-bet after call, "
    "vs 3-bet cold, vs 4-bet, vs 4-bet cold or vs 5-bet; add all-in if the raise is."
)


def command(
    seats: Annotated[int, Option(min=2, max=9, metavar="N", help="Players dealt in.")] = 6,
    position: Annotated[
        str | None, Option(metavar="WHO", help="The player to act, like BTN. By default, each in turn.")
    ] = None,
    situation: Annotated[str, Option(metavar="TEXT", help=_SITUATION)] = "unopened",
    raiser: Annotated[
        str | None, Option("--from", metavar="WHO", help="The last raiser, or the first limper.")
    ] = None,
    depth: Annotated[str, Option(metavar="BB", help="The effective stack in big blinds.")] = "100",
    antes: Annotated[bool, Option("--antes", help="There are antes.")] = False,
    charts: ChartFiles = None,
    export: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write the bundled files for editing; none is replaced.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Preflop charts: show, check or export them."""
    from tankfold.cli import charts_view
    from tankfold.cli.output import print_json
    from tankfold.solve.charts import files, load_charts
    from tankfold.solve.charts.query import select

    book = load_charts(charts)
    if export is not None:
        charts_view.show_export(*files.export(export), as_json=as_json)
        return
    found = select(
        book, seats=seats, position=position, situation=situation, raiser=raiser, depth=depth, antes=antes
    )
    if as_json:
        print_json(charts_view.document(book, found))
    else:
        charts_view.show(book, found)
