"""Four clusters of players by looseness and aggression: a mixture of Gaussians, fitted by EM.

A share p of n chances is placed at asin(sqrt(p)), where its sampling variance is 1 / 4n whatever p is. Each
player's own variance is added to the cluster's, so a small sample says little and is shrunk much.
"""

from collections.abc import Sequence
from math import asin, erfc, exp, pi, sin, sqrt
from operator import mul
from typing import NamedTuple

LABELS = ("tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive")
FEWEST_HANDS = 20  # with a decision before the flop; under it there is no label
SURE = 0.8  # a label that is less likely is shown with a question mark

# Where tight ends and loose starts, as a VPIP by the players dealt in; and where passive ends.
_LOOSE_FROM = {2: 0.65, 3: 0.46, 4: 0.38, 5: 0.33, 6: 0.3, 7: 0.27, 8: 0.25, 9: 0.23}
_AGGRESSIVE_FROM = 0.55

_SIDES = ((-1, -1), (-1, 1), (1, -1), (1, 1))  # of the two lines, for each label
_USUAL_OFFSET, _USUAL_SPREAD = 0.12, 0.09  # of a cluster, before any players are seen
_LEAST_OFFSET = 0.05  # a centre keeps to its side of both lines, and a border this near to its line
_PRIOR_PLAYERS = 5
_ROUNDS = 8


class Measure(NamedTuple):
    line: float  # between the two sides
    offset: float  # from the line
    noise: float  # the variance of that, from sampling


class Habits(NamedTuple):
    chances: int = 0  # to put money in before the flop
    entered: int = 0
    at_line: float = 0.0  # how often a player between tight and loose would have, at such tables
    raises: int = 0  # hands raised before the flop, and bets and raises after it
    calls: int = 0  # hands entered without a raise, and calls after the flop

    def plus(self, players: int, chances: int, entered: int, raised: int, bets: int, calls: int) -> "Habits":
        """With more hands, at tables of this size."""
        at_line = chances * _LOOSE_FROM[min(players, max(_LOOSE_FROM))]
        return Habits(
            self.chances + chances,
            self.entered + entered,
            self.at_line + at_line,
            self.raises + raised + bets,
            self.calls + entered - raised + calls,
        )

    def measures(self) -> tuple[Measure, Measure]:
        line = self.at_line / self.chances if self.chances else _LOOSE_FROM[6]
        return (
            _measure(self.entered, self.chances, line),
            _measure(self.raises, self.raises + self.calls, _AGGRESSIVE_FROM),
        )


def _measure(made: int, chances: int, line: float) -> Measure:
    """With Anscombe's correction, which keeps the variance steady in small samples."""
    angle, at_line = asin(sqrt((made + 3 / 8) / (chances + 3 / 4))), asin(sqrt(line))
    return Measure(at_line, angle - at_line, 1 / (4 * chances + 2) if chances else 1e6)


class PlayerType(NamedTuple):
    label: str | None  # None for too few hands
    probability: float  # of the likeliest label
    vpip: float  # this and the next are shrunk towards the clusters
    aggression: float  # the share of bets and raises among all actions that put money in


class Clusters(NamedTuple):
    shares: Sequence[float]
    centres: Sequence[Sequence[float]]  # by cluster and axis
    variances: Sequence[float]  # by axis; all clusters share them, so that none claims every outlier

    def chances(self, measures: Sequence[Measure]) -> list[float]:
        (_, x, x_noise), (_, y, y_noise) = measures
        across, up = 2 * (self.variances[0] + x_noise), 2 * (self.variances[1] + y_noise)
        distances = [(x - a) ** 2 / across + (y - b) ** 2 / up for a, b in self.centres]
        nearest = min(distances)
        weights = [share * exp(nearest - far) for share, far in zip(self.shares, distances, strict=True)]
        total = sum(weights)
        return [weight / total for weight in weights]

    def border(self, axis: int) -> float:
        """Halfway between the clusters on either side, but so near the line that the labels stay true."""
        sides = {-1: [0.0, 0.0], 1: [0.0, 0.0]}
        for side, share, centre in zip(_SIDES, self.shares, self.centres, strict=True):
            sides[side[axis]][0] += share * centre[axis]
            sides[side[axis]][1] += share
        middle = sum(total / share for total, share in sides.values()) / 2
        return min(max(middle, -_LEAST_OFFSET), _LEAST_OFFSET)

    def type_of(self, habits: Habits) -> PlayerType:
        """The label is that of the cell in which the player's true habits most likely lie."""
        chances = self.chances(measures := habits.measures())
        shrunk, beyond = [], []
        for axis, (line, offset, noise) in enumerate(measures):
            trust, border = self.variances[axis] / (self.variances[axis] + noise), self.border(axis)
            means = [centre[axis] + trust * (offset - centre[axis]) for centre in self.centres]
            beyond.append([erfc((border - mean) / sqrt(2 * trust * noise)) / 2 for mean in means])
            angle = line + sum(map(mul, chances, means))
            shrunk.append(round(sin(min(max(angle, 0), pi / 2)) ** 2, 4))
        loose, aggressive = (sum(map(mul, chances, shares)) for shares in beyond)
        both = sum(map(mul, chances, map(mul, *beyond)))
        cells = [1 - loose - aggressive + both, aggressive - both, loose - both, both]
        label = LABELS[cells.index(max(cells))] if habits.chances >= FEWEST_HANDS else None
        return PlayerType(label, round(max(cells), 4), *shrunk)


def fit(players: Sequence[Habits]) -> Clusters:
    """Few players leave the clusters near their usual places."""
    points = [habits.measures() for habits in players]
    usual = [[side * _USUAL_OFFSET for side in sides] for sides in _SIDES]
    clusters = Clusters([1 / len(LABELS)] * len(LABELS), usual, [_USUAL_SPREAD**2] * 2)
    for _ in range(_ROUNDS if points else 0):
        chances = [clusters.chances(point) for point in points]
        axes = [_refit(clusters, axis, [point[axis] for point in points], chances) for axis in range(2)]
        sizes = [sum(column) + _PRIOR_PLAYERS for column in zip(*chances, strict=True)]
        centres = list(zip(*(centres for centres, _ in axes), strict=True))
        clusters = Clusters([size / sum(sizes) for size in sizes], centres, [spread for _, spread in axes])
    return clusters


def _refit(
    clusters: Clusters, axis: int, measures: list[Measure], chances: list[list[float]]
) -> tuple[list[float], float]:
    """The centres and the variance on one axis. A player counts by how little of their offset is noise."""
    variance, centres = clusters.variances[axis], []
    trusts = [variance / (variance + noise) for _, _, noise in measures]
    squares, total = _PRIOR_PLAYERS * _USUAL_SPREAD**2, float(_PRIOR_PLAYERS)
    for sides, column in zip(_SIDES, zip(*chances, strict=True), strict=True):
        members = list(zip(column, trusts, measures, strict=True))
        offsets = sum(chance * trust * one.offset for chance, trust, one in members)
        count = sum(chance * trust for chance, trust, _ in members) + _PRIOR_PLAYERS
        distance = (sides[axis] * offsets + _PRIOR_PLAYERS * _USUAL_OFFSET) / count
        centres.append(centre := sides[axis] * max(_LEAST_OFFSET, distance))
        for chance, trust, (_, offset, noise) in members:
            squares += chance * trust**2 * ((offset - centre) ** 2 - noise)
            total += chance * trust**2
    return centres, max(_LEAST_OFFSET**2, squares / total)
