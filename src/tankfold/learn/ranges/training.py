"""Training. Cards that a log does not give are drawn anew in each pass, to fit the play: stochastic EM."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from random import Random

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats, Ints, Singles
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS, combo_index
from tankfold.cards.deals import COMBO_MASK
from tankfold.cards.evaluator import mask_of
from tankfold.game.hand import Hand
from tankfold.learn.ranges.holdings import POSTFLOP_WIDTH, PREFLOP_WIDTH, Boards, preflop_features
from tankfold.learn.ranges.model import RangeModel, mark_of
from tankfold.learn.ranges.network import ILLEGAL, Learner, activations, log_chances
from tankfold.learn.ranges.situations import NO_SIZE, WIDTH, Step, game_of, logged_steps

MAX_HANDS = 30_000

_HIDDEN = (48, 24)
_PRIORS = (16.0, 45.0)  # the precision of a weight, before and after the flop
_PASSES, _BATCH, _RATE = 30, 256, 0.01
_LEAST_BATCHES = 10  # in a pass
_PROPOSALS = 3  # other hands that each hidden one is weighed against, in each pass
_AT_ONCE = 4096  # rows


def train(
    hands: Sequence[Hand], *, seed: int = 0, progress: Callable[[int, int], None] | None = None
) -> RangeModel:
    data, rng = _Examples(hands), np.random.default_rng(seed)
    if not (known := int((data.combos >= 0).sum())):
        raise InputError("these hands show no player's cards, so there is nothing to learn from")
    parts = [_Part(rows, is_postflop, rng) for is_postflop, rows in enumerate(data.rows)]
    hidden = data.combos < 0
    held = np.where(hidden, _deal(data.gone, rng), data.combos)
    for done in range(_PASSES):
        if done and hidden.any():
            held = _redraw(parts, held, hidden, data.gone, rng)
        for part in parts:
            part.learn(held, _RATE * (1 - done / _PASSES), rng)
        if progress:
            progress(done + 1, _PASSES)
    return RangeModel(
        preflop=parts[0].learner.network,
        postflop=parts[1].learner.network,
        hands=len(hands),
        players=len(held),
        known=known,
        games=dict(data.games.most_common()),
        actions=dict(sorted(data.actions.items())),
        marks=frozenset(map(mark_of, hands)),
    )


def sample(hands: Iterable[Hand], seed: int) -> list[Hand]:
    """At most MAX_HANDS, each as likely as another."""
    rng = Random(seed)
    kept: list[Hand] = []
    for count, hand in enumerate(hands):
        if count < MAX_HANDS:
            kept.append(hand)
        elif (at := rng.randrange(count + 1)) < MAX_HANDS:
            kept[at] = hand
    return kept


class _Rows:
    """The actions before the flop, or those after it."""

    def __init__(self) -> None:
        self.seen = array("f")
        self.facts = array("q")  # for each: the player, board, kind and size, and the three legal kinds
        self.boards: dict[Cards, int] = {}

    def add(self, player: int, step: Step) -> None:
        board = self.boards.setdefault(step.board, len(self.boards))
        self.seen.extend(step.seen)
        self.facts.extend((player, board, step.kind, step.size, *step.legal))


class _Examples:
    """A player here is one seat in one hand."""

    def __init__(self, hands: Sequence[Hand]) -> None:
        self.rows, self.games, self.actions = (_Rows(), _Rows()), Counter[str](), Counter[str]()
        combos, gone = list[int](), list[int]()
        for hand in hands:
            numbers: dict[int, int] = {}
            for step in logged_steps(hand):
                if step.seat not in numbers:
                    numbers[step.seat], hole = len(combos), hand.players[step.seat].hole
                    combos.append(combo_index(*hole) if hole else -1)
                    gone.append(mask_of(hand.board))
                    self.games[game_of(hand.setup, step.seat, hand.unknown_stacks)] += 1
                self.rows[step.street > 0].add(numbers[step.seat], step)
                self.actions[step.name] += 1
        self.combos, self.gone = np.array(combos, np.int64), np.array(gone, np.int64)


class _Part:
    """One of the two networks, with its examples."""

    def __init__(self, rows: _Rows, is_postflop: int, rng: np.random.Generator) -> None:
        facts = np.asarray(rows.facts).reshape(-1, 7)
        self._seen = np.asarray(rows.seen).reshape(-1, WIDTH)
        self._players, self._which, self._kinds, self._sizes = facts[:, :4].T.copy()
        self._barred = np.where(facts[:, 4:], 0, ILLEGAL).astype(np.float32)
        self._boards = Boards(list(rows.boards)) if is_postflop else None
        width = WIDTH + (POSTFLOP_WIDTH if is_postflop else PREFLOP_WIDTH)
        self.learner = Learner((width, *_HIDDEN), _PRIORS[is_postflop] / max(1, len(facts)), rng)

    def learn(self, held: Ints, rate: float, rng: np.random.Generator) -> None:
        """One pass."""
        if not (count := len(self._seen)):
            return
        rows = np.resize(rng.permutation(count), max(count, _LEAST_BATCHES * min(count, _BATCH)))
        for block in np.array_split(rows, ceil(len(rows) / _AT_ONCE)):
            columns = self._inputs(block, held), self._barred[block], self._kinds[block], self._sizes[block]
            batches = ceil(len(block) / min(count, _BATCH))
            for batch in zip(*(np.array_split(column, batches) for column in columns), strict=True):
                self.learner.step(self.learner.gradient(*batch), rate)

    def fit(self, held: Ints, wanted: NDArray[np.bool_]) -> Floats:
        """For each wanted player, the log of the chance to act as they did with this hand."""
        total, rows = np.zeros(len(held)), np.flatnonzero(wanted[self._players])
        for start in range(0, len(rows), _AT_ONCE):
            block = rows[start : start + _AT_ONCE]
            outputs = activations(self.learner.network, self._inputs(block, held))[-1]
            (kinds, sizes), at = log_chances(outputs, self._barred[block]), np.arange(len(block))
            logs = kinds[self._kinds[block], at] + sizes[self._sizes[block], at] * (
                self._sizes[block] != NO_SIZE
            )
            np.add.at(total, self._players[block], logs.astype(np.float64))
        return total

    def _inputs(self, rows: Ints, held: Ints) -> Singles:
        combos = held[self._players[rows]]
        hands = (
            self._boards.features(self._which[rows], combos) if self._boards else preflop_features()[combos]
        )
        return np.hstack([self._seen[rows], hands])


def _deal(gone: Ints, rng: np.random.Generator) -> Ints:
    """A random combination for each mask of cards, which holds none of them."""
    combos = rng.integers(len(COMBOS), size=len(gone))
    while (clashes := (COMBO_MASK[combos] & gone) != 0).any():
        combos[clashes] = rng.integers(len(COMBOS), size=clashes.sum())
    return combos


def _redraw(
    parts: list[_Part], held: Ints, hidden: NDArray[np.bool_], gone: Ints, rng: np.random.Generator
) -> Ints:
    """Choose among the hand so far and some random ones by their fit, which converges to the posterior."""
    choices = np.array([held, *(_deal(gone, rng) for _ in range(_PROPOSALS))])
    fits = np.array([sum(part.fit(choice, hidden) for part in parts) for choice in choices])
    best = (fits + rng.gumbel(size=fits.shape)).argmax(0)
    return np.where(hidden, choices[best, np.arange(len(held))], held)
