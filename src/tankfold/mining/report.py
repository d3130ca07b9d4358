"""The experiments of the paper's section 7 on any corpus, as one HTML file that needs nothing else."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib import rc_context
from matplotlib.figure import Figure

from tankfold.base.files import write_text
from tankfold.base.plural import counted
from tankfold.mining import charts
from tankfold.mining.attributes import AttributeSet
from tankfold.mining.frequencies import Counts, Frequencies, by_opponents, frequencies, table_sizes
from tankfold.mining.itemsets import Mined, mine, percent
from tankfold.mining.table import ActionTable
from tankfold.mining.tree import FEATURES, LEVELS, TooFewHandsError, Tree, grow

TREE_ROWS = 100_000  # enough to score a tree within a point; `mine tree` takes more


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings:
    sites: list[str]
    period: tuple[datetime | None, datetime | None]
    sizes: dict[int, int]
    frequencies: Frequencies
    by_opponents: Counts
    trees: dict[str, Tree]  # none where there are too few hands
    mined: dict[str, Mined]

    @property
    def mean_players(self) -> float:
        return sum(players * hands for players, hands in self.sizes.items()) / sum(self.sizes.values())

    def share_above(self, players: int) -> float:
        return sum(hands for size, hands in self.sizes.items() if size > players) / sum(self.sizes.values())


def investigate(
    table: ActionTable, sets: dict[str, AttributeSet], *, seed: int = 0, threads: int | None = None
) -> Findings:
    try:
        trees = {
            features: grow(table, features, seed=seed, threads=threads, most_rows=TREE_ROWS)
            for features in FEATURES
        }
    except TooFewHandsError:
        trees = {}
    return Findings(
        sites=[site for (site,) in table.rows("SELECT DISTINCT site FROM actions ORDER BY 1")],
        period=table.rows("SELECT min(time), max(time) FROM actions")[0],
        sizes=table_sizes(table),
        frequencies=frequencies(table),
        by_opponents=by_opponents(table),
        trees=trees,
        mined={name: mine(table, attributes) for name, attributes in sets.items()},
    )


def write_report(
    table: ActionTable, findings: Findings, path: Path, *, sources: Sequence[Path], exact_pot: bool
) -> None:
    pages = Environment(
        loader=PackageLoader("tankfold.mining"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(image=_image, percent=percent, number="{:,}".format)
    page = pages.get_template("report.html").render(
        table=table,
        found=findings,
        names=[source.resolve().name for source in sources],
        exact_pot=exact_pot,
        levels=LEVELS,
        charts=charts,
        counted=counted,
    )
    write_text(path, page)


def _image(figure: Figure) -> str:
    """As an image's source, a chart cannot act on the page or share ids with another."""
    stream = io.BytesIO()
    if engine := figure.get_layout_engine():  # left to `savefig`, the figure would be drawn twice
        engine.execute(figure)
        figure.set_layout_engine(None)
    with rc_context({"svg.hashsalt": "tankfold"}):
        figure.savefig(stream, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(stream.getvalue()).decode()
