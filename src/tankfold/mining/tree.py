"""Decision trees of behaviour, scored on hands that they were not grown on."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Ints
from tankfold.game.action import STREETS
from tankfold.mining.columns import ACTIONS
from tankfold.mining.predictors import PAPER, UNKNOWN, Predictor, index_of, rich
from tankfold.mining.table import ActionTable

FEATURES = ("paper", "rich")
FOLDS, DRAWN_LEVELS = 5, 4
MAX_ROWS = 400_000  # beyond about so many, a sample of whole hands is taken
LEVELS = 10
_LEAF_ROWS = 25
_ROWS_TO_NAME = 20_000
_BUCKETS = 2**30

Matrix = NDArray[np.float32]


class TooFewHandsError(InputError):
    pass


class Node(NamedTuple):
    test: str  # what leads here from the node above
    counts: dict[str, int]
    branches: tuple["Node", ...]

    @property
    def action(self) -> str:
        return max(self.counts, key=self.counts.__getitem__)

    @property
    def rows(self) -> int:
        return sum(self.counts.values())

    @property
    def verdict(self) -> str:
        return f"{self.action} {self.counts[self.action] / self.rows:.0%} of {self.rows:,}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tree:
    """The shares are of actions predicted rightly, each by a model that saw nothing of its hand."""

    features: str
    rows: int
    hands: int
    sampled: bool
    folds: int
    accuracy: float
    baseline: float  # always the commonest action
    legal_baseline: float  # the commonest, given the street and whether there is a bet to call
    gain_error: float  # 95%, of accuracy minus baseline
    importance: dict[str, float]  # each predictor's share of the information gained, the largest first
    root: Node  # the top levels, grown on all rows

    @property
    def gain(self) -> float:
        return self.accuracy - self.baseline


class Sample(NamedTuple):
    values: Matrix
    actions: Ints
    situations: Ints
    hands: Ints  # numbered from 0, in an order that the seed decides
    is_part: bool


def check_features(features: str) -> str:
    if features.lower() not in FEATURES:
        raise InputError(f"{quote(features)} is not a set of features; use {' or '.join(FEATURES)}")
    return features.lower()


def grow(
    table: ActionTable,
    features: str,
    *,
    folds: int = FOLDS,
    drawn: int = DRAWN_LEVELS,
    seed: int = 0,
    threads: int | None = None,
    most_rows: int = MAX_ROWS,
) -> Tree:
    predictors = PAPER if check_features(features) == "paper" else rich(table)
    sample = take_sample(table, predictors, seed, most_rows)
    if (hands := int(sample.hands.max(initial=-1)) + 1) < folds:
        raise TooFewHandsError(
            f"a tree with {folds} folds needs {folds} different hands with actions, not {hands}"
        )
    fold_of = sample.hands % folds

    kinds = _kinds(sample)

    def fit(fold: int) -> Any:
        return _fit(sample, kinds, fold_of != fold, LEVELS if fold < folds else drawn)

    *models, whole = run_blocks(fit, range(folds + 1), threads)
    right = np.zeros((3, len(fold_of)), bool)
    for fold, model in enumerate(models):
        right[:, fold_of == fold] = (
            _guesses(sample, fold_of == fold, model) == sample.actions[fold_of == fold]
        )
    shares = np.mean([_importance(model, sample.values, predictors) for model in models], axis=0)
    accuracy, baseline, legal_baseline = right.mean(axis=1).tolist()
    return Tree(
        features=features.lower(),
        rows=len(fold_of),
        hands=hands,
        sampled=sample.is_part,
        folds=folds,
        accuracy=accuracy,
        baseline=baseline,
        legal_baseline=legal_baseline,
        gain_error=_margin(right[0].astype(float) - right[1], sample.hands),
        importance={predictors[at].words: float(shares[at]) for at in np.argsort(-shares) if shares[at]},
        root=_node(whole.tree_, 0, "all actions", sample.values, sample.actions, predictors),
    )


def take_sample(
    table: ActionTable, predictors: Sequence[Predictor], seed: int, most_rows: int = MAX_ROWS
) -> Sample:
    """A hand's lot comes from its content, so that copies of it stay together."""
    factor = int(np.random.default_rng(seed).integers(_BUCKETS // 4, _BUCKETS // 2)) * 2 + 1
    lot = f"(game % {_BUCKETS} * {factor} % {_BUCKETS})"
    cells = (f"coalesce(({p.formula})::FLOAT, {UNKNOWN}) AS p{at}" for at, p in enumerate(predictors))
    found = table.connection.execute(
        f"SELECT {', '.join(cells)}, {index_of('action', ACTIONS)} AS action, {lot} * {_BUCKETS}"
        f" + game // {_BUCKETS} AS lot, 2 * ({index_of('phase', STREETS)}) + facing_bet::INT AS situation"
        f" FROM actions WHERE {lot} < {_BUCKETS * most_rows // max(table.size, 1)}"
    ).fetchnumpy()
    values = np.column_stack([found.pop(f"p{at}") for at in range(len(predictors))]).astype(np.float32)
    actions, situations = (np.asarray(found[name], np.int64) for name in ("action", "situation"))
    hands = np.unique(np.asarray(found["lot"]), return_inverse=True)[1]
    return Sample(values, actions, situations, hands, len(actions) < table.size)


def _kinds(sample: Sample) -> tuple[Ints, Ints]:
    """One row of each set of equal rows, and each row's set."""
    rows = np.ascontiguousarray(np.column_stack([sample.values, sample.actions.astype(np.float32)]))
    _, firsts, sets = np.unique(rows.view(f"V{rows.strides[0]}").ravel(), True, True)
    return firsts, sets


def _fit(sample: Sample, kinds: tuple[Ints, Ints], chosen: NDArray[np.bool_], levels: int) -> Any:
    """By information gain, as the paper's J48. Equal rows are one row with a weight, which is quicker."""
    firsts, sets = kinds
    weights, total = np.bincount(sets[chosen], minlength=len(firsts)), int(chosen.sum())
    rows, leaf = firsts[weights > 0], min(_LEAF_ROWS, max(2, total // 50))
    model = DecisionTreeClassifier(
        criterion="entropy", max_depth=levels, min_weight_fraction_leaf=min(0.5, leaf / total), random_state=0
    )
    return model.fit(np.asfortranarray(sample.values[rows]), sample.actions[rows], weights[weights > 0])


def _guesses(sample: Sample, held_out: NDArray[np.bool_], model: Any) -> Ints:
    """Those of the tree and of the two baselines, which also learn from the other rows only."""
    counts = np.zeros((2 * len(STREETS), len(ACTIONS)), np.int64)
    np.add.at(counts, (sample.situations[~held_out], sample.actions[~held_out]), 1)
    legal = counts.argmax(axis=1)[sample.situations[held_out]]
    commonest = np.full_like(legal, counts.sum(axis=0).argmax())
    return np.stack([model.predict(sample.values[held_out]), commonest, legal])


def _importance(model: Any, values: Matrix, predictors: Sequence[Predictor]) -> NDArray[np.float64]:
    """The first split, which gains the most, counts for the predictor by which the drawing names it."""
    tree = model.tree_
    inner = np.flatnonzero(tree.children_left >= 0)
    entropy, columns = tree.weighted_n_node_samples * tree.impurity, tree.feature[inner]
    gains = entropy[inner] - entropy[tree.children_left[inner]] - entropy[tree.children_right[inner]]
    if len(inner):
        some = values[:: len(values) // _ROWS_TO_NAME + 1]
        lower = some[:, columns[0]] <= tree.threshold[0]
        if 0 < lower.sum() < len(some) and (plainer := _plainer(some[lower], some[~lower], predictors)):
            columns[0] = plainer[0]
    return np.bincount(columns, gains, len(predictors)) / (gains.sum() or 1)


def _margin(gains: NDArray[np.float64], hands: Ints) -> float:
    """The actions of a hand are not independent, so the hand is the unit."""
    residuals = np.bincount(hands, gains - gains.mean())
    return 1.96 * sqrt(residuals @ residuals * len(residuals) / (len(residuals) - 1)) / len(gains)


def _node(
    tree: Any, at: int, test: str, values: Matrix, actions: Ints, predictors: Sequence[Predictor]
) -> Node:
    """A split whose every leaf predicts the same is left out."""
    counts = dict(zip(ACTIONS, np.bincount(actions, minlength=len(ACTIONS)).tolist(), strict=True))
    if tree.children_left[at] < 0:
        return Node(test, counts, ())
    column, threshold = int(tree.feature[at]), float(tree.threshold[at])
    lower = values[:, column] <= threshold
    low, high = _sides(values[lower], values[~lower], column, threshold, predictors)
    left = _node(tree, tree.children_left[at], low, values[lower], actions[lower], predictors)
    right = _node(tree, tree.children_right[at], high, values[~lower], actions[~lower], predictors)
    is_idle = not (left.branches or right.branches) and left.action == right.action
    return Node(test, counts, () if is_idle else (left, right))


def _sides(
    low: Matrix, high: Matrix, column: int, threshold: float, predictors: Sequence[Predictor]
) -> tuple[str, str]:
    if plainer := _plainer(low, high, predictors):
        return predictors[plainer[0]].sides(plainer[1])
    first, second = predictors[column].sides(threshold)
    return first + ", or unknown" * bool(low[:, column].min() == UNKNOWN and threshold >= 0), second


def _plainer(low: Matrix, high: Matrix, predictors: Sequence[Predictor]) -> tuple[int, float] | None:
    """Of tests that part the rows alike, `facing a bet` reads better than `call in bb > 0.05`."""
    least, most, above = low.min(axis=0), low.max(axis=0), high.min(axis=0)
    for at, predictor in enumerate(predictors):
        if predictor.levels and 0 <= least[at] <= most[at] < above[at]:
            return at, most[at]
    return None
