"""Nodes at which a player's strategy is given, wholly or in part."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Floats
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS
from tankfold.solve.postflop.lines import ANY_CARD, Lines, Position
from tankfold.solve.postflop.spec import Lock

_SLACK = 0.011  # shares rounded to two decimals may add up to a little more than 1
_LEAST_FREE = 1e-6  # less is rounding, and must not open a line that the lock closes


class NodeLock(NamedTuple):
    position: Position  # its cards may be ANY_CARD
    player: int
    shares: Floats  # by action and combination; what is left of 1 is the solver's to choose

    def covers(self, dealt: tuple[int, ...]) -> bool:
        return all(card in (ANY_CARD, seen) for card, seen in zip(self.position.dealt, dealt, strict=True))


def free_share(shares: Floats) -> Floats:
    """What fixed shares, by action first, leave to the solver."""
    free = 1 - shares.sum(0)
    return np.where(free > _LEAST_FREE, free, 0)


def node_locks(lines: Lines) -> list[NodeLock]:
    """Where two cover the same node and cards, the later one counts."""
    locks = [*_trembles(lines), *(_resolve(lines, lock) for lock in lines.spec.locks)]
    return [lock for lock in locks if len(lock.shares) > 1]


def distinctions(locks: list[NodeLock]) -> tuple[list[Floats], set[int]]:
    """The weights and the cards by which these locks may tell suits apart."""
    named = {card for lock in locks for card in lock.position.dealt} - {ANY_CARD}
    return [row for lock in locks for row in lock.shares], named


def _trembles(lines: Lines) -> Iterator[NodeLock]:
    if not 0 <= lines.spec.tremble <= 1:
        raise InputError(f"the tremble is a share from 0 to 1, not {lines.spec.tremble}")
    here = Position()
    for action in lines.spec.played if lines.spec.tremble else ():
        node = lines.node_at(here)
        shares = np.zeros((len(node.actions), len(COMBOS)))
        shares[node.actions.index(action)] = lines.spec.tremble
        yield NodeLock(here, node.player, shares)
        here = here._replace(node=node.first + node.actions.index(action))


def _resolve(lines: Lines, lock: Lock) -> NodeLock:
    try:
        here = lines.follow(lock.line, any_card=True)[-1]
        node = lines.node_at(here)
        if not node.actions:
            raise InputError("nobody has a decision there")
        shares = np.zeros((len(node.actions), len(COMBOS)))
        for action, hands in lock.strategy:
            shares[lines.choose(here, action)] += hands.weights
        taken = shares.sum(0)
        if taken.max() > 1 + _SLACK:
            hand = Cards(COMBOS[taken.argmax()].tolist())
            raise InputError(f"the shares of {hand} add up to {taken.max():.0%}")
        shares /= np.maximum(1, taken)
        if lock.rest:
            shares[lines.choose(here, lock.rest)] += free_share(shares)
    except InputError as error:
        raise InputError(f"the lock at {quote(lock.line) if lock.line else 'the root'}: {error}") from None
    return NodeLock(here, node.player, shares)
