"""Statistics as a JSON document, and as rows for a spreadsheet."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from tankfold.store.figures import Interval, Returns, Winnings
from tankfold.store.measures import STATISTICS
from tankfold.store.stats import Figures, Stats

Document = dict[str, object]
Cell = str | float | None

_RATE = ("", "_low", "_high")
_WINNINGS = (
    "unit_hands",
    "net",
    "adjusted",
    *(f"{kind}bb_per_100{part}" for kind in ("", "adjusted_") for part in _RATE),
)
_RETURNS = ("tournaments", "known", "cashed", "cost", "prizes", *(f"roi{part}" for part in _RATE))
_TYPE = ("type", "type_probability")
_PARTS = ("_made", "_chances", *_RATE)


class Typed(Protocol):
    """A player's type, which a higher layer finds."""

    @property
    def label(self) -> str | None: ...
    @property
    def probability(self) -> float: ...


def stats_document(stats: Stats) -> Document:
    players = []
    for player in stats.players:
        groups = [
            dict(zip(stats.by, labels, strict=True)) | _figures(part)
            for labels, part in player.groups.items()
        ]
        players.append({"site": player.site, "name": player.name, **_figures(player.total), "groups": groups})
    return {"hands": stats.hands, "players": players}


def _figures(figures: Figures) -> Document:
    return {
        "hands": figures.hands,
        "net": {won.unit: _whole(won.net) for won in figures.winnings},
        "adjusted": {won.unit: _whole(won.adjusted) for won in figures.winnings},
        **{name: ratio[:2] for name, ratio in figures.counts.items()},
        "intervals": {name: ratio.interval for name, ratio in figures.counts.items()},
        "winnings": [won._asdict() for won in figures.winnings],
        "tournaments": [returns._asdict() for returns in figures.tournaments],
    }


def stats_rows(stats: Stats, types: Mapping[tuple[str, str], Typed]) -> Iterator[list[Cell]]:
    """A row for each player or group and unit. Its statistics stand in the first, so that columns add up."""
    counts = [name + part for name in STATISTICS for part in _PARTS]
    yield ["site", "name", *stats.by, "unit", *_WINNINGS, *_RETURNS, "hands", *counts, *_TYPE]
    for player in stats.players:
        found = types.get((player.site, player.name))
        kind = [found.label, round(found.probability, 4)] if found and found.label else [None, None]
        for labels, figures in player.groups.items() if stats.by else [((), player.total)]:
            winnings = {won.unit: won for won in figures.winnings}
            returns = {one.currency: one for one in figures.tournaments}
            rest = [figures.hands, *_counts(figures)]
            for unit in winnings | returns:
                money = [*_winnings(winnings.get(unit)), *_returns(returns.get(unit))]
                yield [player.site, player.name, *labels, unit, *money, *rest, *kind]
                rest = [None] * len(rest)


def _counts(figures: Figures) -> list[Cell]:
    ratios = figures.counts.values()
    return [cell for r in ratios for cell in (r.made, r.chances, *_rate(r.value, r.interval))]


def _winnings(won: Winnings | None) -> list[Cell]:
    if won is None:
        return [None] * len(_WINNINGS)
    rates = [*_rate(won.bb_per_100, won.interval), *_rate(won.adjusted_bb_per_100, won.adjusted_interval)]
    return [won.hands, won.net, won.adjusted, *rates]


def _returns(one: Returns | None) -> list[Cell]:
    if one is None:
        return [None] * len(_RETURNS)
    return [one.played, one.known, one.cashed, one.cost, one.prizes, *_rate(one.roi, one.interval)]


def _rate(value: float | None, interval: Interval) -> list[Cell]:
    return [None if part is None else round(part, 4) for part in (value, *(interval or (None, None)))]


def _whole(amount: float) -> float:
    return int(amount) if amount % 1 == 0 else amount
