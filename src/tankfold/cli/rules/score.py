"""`tankfold rules score`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.cli.options import Json, LayoutName

if TYPE_CHECKING:
    from tankfold.expert.scoring import Score


def command(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="Files of lines like `SPOT => raise`, labelled images, or folders."),
    ],
    rules: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="A strategy; repeat it for more. By default those shipped."),
    ] = None,
    top: Annotated[int, Option(min=0, metavar="N", help="How many disagreements to print for each.")] = 3,
    layout: LayoutName = None,
    as_json: Json = False,
) -> None:
    """Compare strategies with spots that you have labelled."""
    from tankfold.bots.expert import load
    from tankfold.cli.output import print_json, warn
    from tankfold.expert.labelled import read_labelled
    from tankfold.expert.scoring import score
    from tankfold.expert.source import SHIPPED

    strategies = list(filter(None, map(load, rules or SHIPPED)))
    spots, skipped = read_labelled(paths, layout)
    for unread in skipped:
        warn(f"Skipped {unread}")
    scores = [score(strategy, spots) for strategy in strategies]
    if as_json:
        listed = [unread._asdict() for unread in skipped]
        print_json({"spots": len(spots), "strategies": list(map(_document, scores)), "skipped": listed})
    else:
        _show(scores, top)


def _document(result: "Score") -> dict[str, object]:
    wrong = [
        {"place": one.place, "spot": str(one.spot), "label": one.label, "decision": said}
        for one, said in result.wrong
    ]
    return result._asdict() | {"wrong": wrong}


def _show(scores: list["Score"], top: int) -> None:
    from tankfold.cli.output import new_table, out, printable

    kinds = ["correct", "raises", *["calls"] * bool(scores[0].calls[1]), "folds"]
    table = new_table("Strategy", *(f">{kind.capitalize()}" for kind in kinds), ">Rules", ">ms/spot")
    for result in scores:
        shares = [getattr(result, kind) for kind in kinds]
        cells = [f"{right}/{of} ({100 * right // of}%)" if of else "-" for right, of in shares]
        table.add_row(printable(result.strategy), *cells, f"{result.rules:,}", f"{result.milliseconds:.2f}")
    out.print(table)
    for result in scores:
        if result.wrong[:top]:
            out.print(printable(f"\nWhere {result.strategy} disagrees"), style="bold")
        for one, said in result.wrong[:top]:
            out.print(printable(f"{one.place}: {said}, not {one.label}: {one.spot}"), soft_wrap=True)
