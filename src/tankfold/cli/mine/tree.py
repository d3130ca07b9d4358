"""`tankfold mine tree`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.mine.corpus import (
    Source,
    accounts,
    opened,
    with_source,
)
from tankfold.cli.options import Json, Seed

if TYPE_CHECKING:
    from rich.tree import Tree as Drawing

    from tankfold.mining.tree import Node, Tree


@with_source
def command(
    features: Annotated[
        str, Option(metavar="rich|paper", help="All that the actor could know, or the players in and out.")
    ] = "rich",
    folds: Annotated[int, Option(min=2, max=20, metavar="N", help="Of the cross-validation.")] = 5,
    levels: Annotated[int, Option(min=1, max=7, metavar="N", help="Draw so many of the top levels.")] = 4,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the tree: .png, .svg or .pdf.")] = None,
    seed: Seed = None,
    *,
    source: Source,
    as_json: Json = False,
) -> None:
    """Grow a decision tree of what players do, and score it on hands that it has not seen."""
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.cli import plots
    from tankfold.cli.output import print_json
    from tankfold.mining.tree import check_features, grow

    check_features(features)
    plots.check_plot(plot, source.paths or ())
    watch = Stopwatch()
    with opened(source) as table:
        tree = grow(table, features, folds=folds, drawn=levels, seed=seed or 0, threads=source.threads)
        sample = {"hands": tree.hands, "rows": tree.rows}
        found = asdict(tree) | {"sample": sample, "gain": tree.gain, "root": _document(tree.root)}
        document = found | accounts(table)
    if plot:
        from tankfold.mining.charts import drawn_tree

        plots.save(drawn_tree(tree), plot)
    if as_json:
        print_json(document | {"seconds": watch.seconds})
    else:
        _show(tree)


def _document(node: "Node") -> dict[str, object]:
    return node._asdict() | {"action": node.action, "branches": list(map(_document, node.branches))}


def _drawing(node: "Node") -> "Drawing":
    from rich.text import Text
    from rich.tree import Tree as Drawing

    drawing = Drawing(Text.assemble(f"{node.test}  ", (node.verdict, "dim" if node.branches else "bold")))
    drawing.children = list(map(_drawing, node.branches))
    return drawing


def _show(tree: "Tree") -> None:
    from tankfold.cli.output import new_table, out

    out.print(_drawing(tree.root))
    scores = new_table("Predicting by", ">Right")
    scores.add_row("the whole tree", f"{tree.accuracy:.1%}")
    scores.add_row("the commonest action", f"{tree.baseline:.1%}")
    scores.add_row("the commonest, by street and whether there is a bet", f"{tree.legal_baseline:.1%}")
    out.print()
    out.print(scores)
    out.print(
        f"\nThe tree gains {100 * tree.gain:.1f} ± {100 * tree.gain_error:.1f} points on the commonest,"
        f" in {tree.folds} folds of {'a sample of ' * tree.sampled}{tree.hands:,} whole hands."
    )
