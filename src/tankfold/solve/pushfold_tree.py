"""The push/fold game as arrays. The engine plays every line, so blinds, antes and side pots are its own."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats, Ints, Singles
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.table import Table
from tankfold.game.worth import worth_of_endings

MAX_PLAYERS = 10
MAX_ALL_IN = 3
FOLD, PUSH = 0, 1
ROOT = NO_STEP = -1

# The ways that one, two or three hands can rank, as a level for each; the higher level wins.
ORDERS: dict[int, list[tuple[int, ...]]] = {
    1: [(0,)],
    2: [(1, 0), (0, 1), (0, 0)],
    3: [levels for levels in product(range(3), repeat=3) if set(levels) == set(range(max(levels) + 1))],
}


class Node(NamedTuple):
    seat: int
    all_in: tuple[int, ...]  # the seats before it that went in
    forced: bool  # it is in without a choice: all-in from posting, or with nothing to call or to bet


class Layout(NamedTuple):
    """The tree for kernels. A *step* is 2 * node + FOLD or PUSH. Parents come before their children.

    The terminals that a step leads to follow each other.
    """

    parents: Ints  # the step that leads to each node, or ROOT
    seats: Ints  # of each node
    ends: Ints  # the last step to each terminal
    steps: Ints  # by terminal and seat, or NO_STEP for a seat shut out by three all-ins
    contenders: Ints  # by terminal: the steps of those in the showdown, then NO_STEP
    payoffs: Singles  # by terminal, order (as in ORDERS) and seat, less the seat's baseline


@dataclass(frozen=True, slots=True)
class Tree:
    nodes: list[Node]
    layout: Layout
    baseline: Floats  # by seat: taken out of the payoffs to spare their precision


def build_tree(setup: Setup, payouts: tuple[float, ...]) -> Tree:
    seats = len(setup.stacks)
    if seats > MAX_PLAYERS:
        raise InputError(f"push/fold takes 2 to {MAX_PLAYERS} players, not {seats}")
    table = Table(setup)
    posted_all = table.stacks.count(0)
    if posted_all + (posted_all < seats) > MAX_ALL_IN:
        raise InputError(
            f"{posted_all} players are all-in from posting; push/fold allows {MAX_ALL_IN} in a pot"
        )
    builder = _Builder(payouts, [(setup.last_blind + 1 + turn) % seats for turn in range(seats)])
    builder.grow(table, {}, ROOT, MAX_ALL_IN - posted_all)
    return builder.tree()


class _Builder:
    def __init__(self, payouts: tuple[float, ...], order: list[int]) -> None:
        self.payouts, self.order = payouts, order
        self.nodes: list[Node] = []
        self.parents: list[int] = []
        self.terminals: list[tuple[int, list[int], list[int], Floats]] = []

    def grow(self, table: Table, path: dict[int, int], last: int, room: int) -> None:
        """Add what follows `path`, the step of each seat so far. `room` more may choose to go in."""
        if len(path) == len(self.order):
            self._add_terminal(table, path, last)
            return
        seat = self.order[len(path)]
        has_chips, is_asked = table.stacks[seat] > 0, table.actor == seat
        if has_chips and not room and sum(table.in_hand) > 1:
            table.fold_out_of_turn(seat)
            self.grow(table, path | {seat: NO_STEP}, last, room)
            return
        all_in = tuple(earlier for earlier, step in path.items() if step != NO_STEP and step & 1 == PUSH)
        # Who has nothing to call, as with equal blinds, still chooses whether to stake the rest.
        node = Node(seat, all_in, forced=not (is_asked and (table.to_call or table.max_to)))
        step = 2 * len(self.nodes)
        self.nodes.append(node)
        self.parents.append(last)
        if not node.forced:
            folded = table.copy()
            folded.act(Action("fold"))
            self.grow(folded, path | {seat: step + FOLD}, step + FOLD, room)
        if is_asked:
            table.act(table.all_in())
        self.grow(table, path | {seat: step + PUSH}, step + PUSH, room - has_chips)

    def _add_terminal(self, table: Table, path: dict[int, int], last: int) -> None:
        live = [seat for seat in self.order if path[seat] != NO_STEP and path[seat] & 1 == PUSH]
        strengths = np.zeros((len(ORDERS[len(live)]), len(path)), np.int64)
        strengths[:, live] = ORDERS[len(live)]
        contenders = [path[seat] for seat in live] + [NO_STEP] * (MAX_ALL_IN - len(live))
        steps = [path[seat] for seat in range(len(path))]
        self.terminals.append((last, steps, contenders, worth_of_endings(table, strengths, self.payouts)))

    def tree(self) -> Tree:
        ends, steps, contenders, worths = zip(*self.terminals, strict=True)
        baseline = worths[0].mean(0)
        payoffs = np.zeros((len(ends), len(ORDERS[MAX_ALL_IN]), len(self.order)), np.float32)
        for terminal, worth in enumerate(worths):
            payoffs[terminal, : len(worth)] = worth - baseline
        columns = (self.parents, [node.seat for node in self.nodes], ends, steps, contenders)
        parents, seats, ends_array, steps_array, contenders_array = (np.array(c, np.int64) for c in columns)
        return Tree(
            self.nodes, Layout(parents, seats, ends_array, steps_array, contenders_array, payoffs), baseline
        )
