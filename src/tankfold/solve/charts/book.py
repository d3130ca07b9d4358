"""A set of charts, and the choice of one for a decision."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from math import log
from pathlib import Path

from tankfold.game.action import Move
from tankfold.game.setup import Setup
from tankfold.solve.charts import narrowing
from tankfold.solve.charts.chart import Chart
from tankfold.solve.charts.files import bundled_files, user_files
from tankfold.solve.charts.reader import read_charts, require_no_clash
from tankfold.solve.charts.situations import Node

_ALL_IN_REACH = 1.4  # an all-in for more than this times a chart's depth is another bet altogether
_OWN_REACH = 1.25  # this near to its depth, a user's chart counts even where a bundled one is nearer


class Charts:
    """Immutable, and safe to share among threads. `load_charts` makes one."""

    def __init__(self, charts: Iterable[Chart]) -> None:
        self.charts = tuple(charts)
        self.digest = sha256("\n".join(map(_content, self.charts)).encode()).hexdigest()
        self._find = lru_cache(maxsize=4096)(self._choose)
        self._by_kind: dict[tuple[bool, str, bool], list[Chart]] = {}
        for chart in self.charts:
            self._by_kind.setdefault((chart.heads_up, chart.situation, chart.all_in), []).append(chart)

    def __reduce__(self) -> tuple[type["Charts"], tuple[tuple[Chart, ...]]]:
        return Charts, (self.charts,)  # for worker processes, without the cache

    def find(self, node: Node) -> Chart | None:
        """The chart of the nearest depth. A user's comes before a bundled one, and then the narrowest."""
        return self._find(node)

    def range_of(self, setup: Setup, moves: Sequence[Move], seat: int) -> narrowing.ChartRange:
        """What the seat holds after its preflop moves."""
        return narrowing.range_of(self.find, setup, moves, seat)

    def _choose(self, node: Node) -> Chart | None:
        def order(chart: Chart) -> tuple[float, bool, float, float, int]:
            distance = abs(log(node.depth / chart.depth))
            is_near = not chart.bundled and distance <= log(_OWN_REACH)
            return 0 if is_near else distance, chart.bundled, distance, chart.depth, chart.breadth

        kind = self._by_kind.get((node.heads_up, node.situation, node.all_in), [])
        return min((chart for chart in kind if _applies(chart, node)), key=order, default=None)


def _applies(chart: Chart, node: Node) -> bool:
    return (
        node.position in chart.positions
        and node.raiser in chart.raisers
        and chart.antes in (None, node.antes)
        and not (node.all_in and node.depth > _ALL_IN_REACH * chart.depth)
    )


def _content(chart: Chart) -> str:
    """All that a chart says, without its file, comments or line numbers."""
    seats = sorted(chart.positions), sorted(map(str, chart.raisers))
    texts = [(action, " ".join(text for _, text in lines).lower()) for action, lines in chart.texts.items()]
    return repr((chart.bundled, chart.terms, chart.antes, chart.situation, chart.all_in, seats, texts))


def load_charts(path: str | Path | None = None) -> Charts:
    """The bundled charts, under those of a file or folder if one is given. That is checked in full."""
    if path is None:
        return _bundled()
    files, sound = user_files(Path(path)), set(bundled_files().values())
    own = [chart for file, data in files.items() for chart in read_charts(data, file)]
    require_no_clash(own)
    for chart in own:
        if files[chart.file] not in sound:  # an exported file that is unchanged can wait until it is used
            _ = chart.strategy
    return Charts([*own, *_bundled().charts])


@cache
def _bundled() -> Charts:
    files = bundled_files().items()
    return Charts(chart for file, data in files for chart in read_charts(data, file, bundled=True))
