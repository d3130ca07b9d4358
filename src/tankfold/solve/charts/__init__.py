"""Preflop charts: text files that say what to raise and call with. `docs/charts.md` describes them."""

from tankfold.solve.charts.book import Charts, load_charts
from tankfold.solve.charts.narrowing import ChartRange

__all__ = ["ChartRange", "Charts", "load_charts"]
