"""The charts of a corpus. No text of a log reaches them."""

from collections.abc import Iterator, Sequence
from itertools import count

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tankfold.mining.columns import ACTIONS
from tankfold.mining.frequencies import Counts
from tankfold.mining.itemsets import Itemset
from tankfold.mining.tree import Node, Tree

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLORS = {
    "fold": "#b8bec4",
    "check": "#56b4e9",
    "call": "#0072b2",
    "bet": "#e69f00",
    "raise": "#d55e00",
    "all-in": "#5b2a55",
}
_INK, _FAINT = "#1d2329", "#5f6b76"
_ON_DARK = ("call", "raise", "all-in")
_WIDTH = 9.0
_BOX, _BOX_HEIGHT, _COLUMN_INCHES, _ROW_INCHES = 0.88, 0.84, 2.35, 0.62


def _axes(height: float) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _legend(figure: Figure, actions: Sequence[str]) -> None:
    patches = [Patch(color=COLORS[action], label=action) for action in actions]
    figure.legend(handles=patches, loc="outside upper center", ncols=len(patches), frameon=False)


def shares(counts: Counts, label: str = "") -> Figure:
    """A bar for each group, parted by action."""
    groups = {name: group for name, group in counts.items() if any(group.values())}
    figure, axes = _axes(0.9 + 0.36 * len(groups))
    for row, group in enumerate(groups.values()):
        left, total = 0.0, sum(group.values())
        for action, number in group.items():
            axes.barh(row, share := number / total, left=left, color=COLORS[action], height=0.78)
            if share >= 0.04:
                ink = "white" if action in _ON_DARK else _INK
                axes.text(left + share / 2, row, f"{share:.0%}", ha="center", va="center", color=ink, size=9)
            left += share
        axes.text(1.01, row, f"{total:,}", va="center", color=_FAINT, size=9)
    axes.set_yticks(range(len(groups)), list(groups))
    axes.set(xlim=(0, 1), ylim=(len(groups) - 0.5, -0.5), xticks=[], ylabel=label)
    axes.spines[:].set_visible(False)
    axes.tick_params(left=False)
    _legend(figure, list(next(iter(counts.values()))))
    return figure


def table_sizes(sizes: dict[int, int]) -> Figure:
    figure, axes = _axes(2.3)
    total = sum(sizes.values())
    axes.bar(list(sizes), [hands / total for hands in sizes.values()], color=COLORS["call"])
    axes.set(xlabel="Players dealt in", ylabel="Share of hands", xticks=range(2, max(9, *sizes) + 1))
    axes.set_xlim(1.4, max(9, *sizes) + 0.6)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return figure


def accuracies(paper: Tree, rich: Tree) -> Figure:
    bars = {
        "Always the commonest action": (rich.baseline, "fold"),
        "Tree on the paper's two features": (paper.accuracy, "call"),
        "The commonest, by street and whether there is a bet": (rich.legal_baseline, "fold"),
        "Tree on all that the actor could know": (rich.accuracy, "call"),
    }
    figure, axes = _axes(2.0)
    drawn = axes.barh(list(bars), [v for v, _ in bars.values()], color=[COLORS[c] for _, c in bars.values()])
    axes.bar_label(drawn, fmt="{:.1%}", padding=3)
    axes.set(xlim=(0, 1), xlabel="Actions predicted rightly, in hands not seen")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()
    return figure


def against_expected(itemsets: Sequence[Itemset]) -> Figure:
    figure, axes = _axes(2.8)
    places = range(len(itemsets))
    axes.bar([at - 0.2 for at in places], [s.frequency for s in itemsets], 0.4, color=COLORS["call"])
    axes.bar([at + 0.2 for at in places], [s.expected for s in itemsets], 0.4, color=COLORS["fold"])
    axes.legend(["seen", "expected by chance"], frameon=False)
    axes.set_xticks(places, [", ".join(map(str, itemset.items)) for itemset in itemsets], size=9)
    axes.set(xlabel="Attributes", ylabel="Share of rows")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return figure


def drawn_tree(tree: Tree) -> Figure:
    """From left to right. Each box has the test that leads to it, its verdict, and the mix of actions."""
    leaves, levels = _extent(tree.root)
    figure = Figure((max(_COLUMN_INCHES * levels, 6.5), 0.8 + _ROW_INCHES * leaves), layout="constrained")
    axes = figure.add_subplot(xlim=(-0.02, max(levels, 2.8) - 0.1), ylim=(leaves - 0.5, -0.5))
    axes.set_axis_off()
    _place(axes, tree.root, 0, count())
    _legend(figure, ACTIONS)
    score = (
        f"{tree.accuracy:.1%} right in hands not seen, against {tree.baseline:.1%} for the commonest action"
    )
    figure.supxlabel(f"The whole tree: {score}", size=9, color=_FAINT)
    return figure


def _extent(node: Node) -> tuple[int, int]:
    parts = [_extent(branch) for branch in node.branches]
    return sum(leaves for leaves, _ in parts) or 1, 1 + max((levels for _, levels in parts), default=0)


def _place(axes: Axes, node: Node, level: int, free_rows: Iterator[int]) -> float:
    rows = [_place(axes, branch, level + 1, free_rows) for branch in node.branches]
    middle = sum(rows) / len(rows) if rows else next(free_rows)
    edge, bend = level + _BOX, level + (1 + _BOX) / 2
    for row in rows:
        axes.plot([edge, bend, bend, level + 1], [middle, middle, row, row], color=_FAINT, linewidth=0.8)
    top, left = middle - _BOX_HEIGHT / 2, float(level)
    axes.add_artist(Rectangle((left, top), _BOX, _BOX_HEIGHT, facecolor="#f5f5f2", edgecolor="#c9ced2"))
    size = min(9, 265 / len(node.test))
    axes.text(left + 0.025, top + 0.2, node.test, va="center", size=size, color=_INK, in_layout=False)
    axes.text(left + 0.025, top + 0.49, node.verdict, va="center", size=8.5, color=_FAINT, in_layout=False)
    for action, number in node.counts.items():
        width = _BOX * number / node.rows
        axes.add_artist(Rectangle((left, top + 0.68), width, _BOX_HEIGHT - 0.68, facecolor=COLORS[action]))
        left += width
    return middle
