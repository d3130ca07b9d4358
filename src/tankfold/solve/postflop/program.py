"""Turning rounds of betting into the kernels' tables of nodes and endings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.base.vector import LANES
from tankfold.solve.postflop.spec import RIVER, Spec
from tankfold.solve.postflop.tree import CLOSED, Round

_START, _NOWHERE = -1, -2
_MOST_POTS = 100_000  # at stake; in 32-bit sums with more, the starting pot would be lost in the rounding


class Sequences(NamedTuple):
    """One round. Rows count from its first edge."""

    nodes: tuple[dict[int, tuple[int, int, int]], ...]  # by player and tree node: parent, first and count
    endings: tuple[list[tuple[tuple[int, ...], tuple[float, ...]]], ...]  # by player: rows and factors
    edges: list[int]


class Place(NamedTuple):
    """Where a round's rows are, for one player."""

    chunk: int
    edge: int  # in its chunk
    node: int  # in the table of nodes


class Program:
    def __init__(self, spec: Spec, streets: list[list[Round]]) -> None:
        self.spec = spec
        self.nodes: list[tuple[int, int, int]] = []
        self.endings: list[tuple[float, ...]] = []
        self.rounds: list[tuple[int, ...]] = []
        self.chunks: list[tuple[int, ...]] = []
        self.rows: list[int] = []  # by chunk
        self.street_chunks: list[list[range]] = []  # by street from the root, and player
        self.places: dict[tuple[int, int, int], Place] = {}  # by street from the root, round and player
        self._payoffs = cache(self._centred)
        made = {round_.start: round_ for street in streets for round_ in street}
        by_start = {start: self._sequences(round_) for start, round_ in made.items()}
        self.sequences = [[by_start[round_.start] for round_ in street] for street in streets]
        sources = [[0], [0]]
        for depth, rounds in enumerate(self.sequences):
            in_lanes = depth > 0 and spec.street + depth == RIVER
            batches = _pack(rounds) if in_lanes else [list(range(len(rounds)))]
            self.street_chunks.append([])
            for player in range(2):
                first, edge, first_ending = len(self.chunks), 0, len(self.endings)
                for numbers in batches:
                    edge += self._add_chunk(depth, player, numbers, edge, sources[player])
                self.street_chunks[-1].append(range(first, len(self.chunks)))
                sources[player] = [int(ending[0]) for ending in self.endings[first_ending:]]

    def centre(self, player: int) -> float:
        """Payoffs are kept as their distance from this, in pots, which spares their precision."""
        return self.spec.payoffs(0)[player][1]

    def _centred(self, stake: int, player: int) -> tuple[float, ...]:
        pot, centre = self.spec.pot_worth, self.centre(player)
        if not pot > 0:
            raise InputError("winning the pot is worth nothing to the players, so there is nothing to solve")
        payoffs = tuple((value - centre) / pot for value in self.spec.payoffs(stake)[player])
        if not all(abs(payoff) <= _MOST_POTS for payoff in payoffs):
            raise InputError(
                f"the bets put more than {_MOST_POTS:,} times the pot at stake, which is beyond the solver's "
                "precision; use a smaller stack"
            )
        return payoffs

    def _add_chunk(self, depth: int, player: int, numbers: list[int], first: int, sources: list[int]) -> int:
        rounds = [self.sequences[depth][number] for number in numbers]
        edges = [sum(round_.edges[side] for round_ in rounds) for side in range(2)]
        start, first_ending, passed = len(self.rounds), len(self.endings), [0, 0]
        for at, (number, round_) in enumerate(zip(numbers, rounds, strict=True)):

            def row(side: int, own: int, at: int = at) -> int:
                return (
                    own + passed[side] if own >= 0 else edges[side] + (at if own == _START else len(rounds))
                )

            node, ending = len(self.nodes), len(self.endings) - first_ending
            self.places[depth, number, player] = Place(len(self.chunks), passed[player], node)
            for parent, child, count in round_.nodes[player].values():
                self.nodes.append((row(player, parent), row(player, child), count))
            sides = (player, player, 1 - player, 1 - player)
            self.endings += [(*map(row, sides, rows), *factors) for rows, factors in round_.endings[player]]
            spans = (node, len(self.nodes), ending, len(self.endings) - first_ending)
            self.rounds.append(
                (row(player, _START), passed[player], round_.edges[player], *spans, sources[number], number)
            )
            passed[:] = map(sum, zip(passed, round_.edges, strict=True))
        endings = len(self.endings) - first_ending
        self.chunks.append((start, len(self.rounds), first, edges[player], first_ending, endings))
        self.rows.append(edges[player] + len(rounds) + 1)
        return edges[player]

    def _sequences(self, round_: Round) -> Sequences:
        made = Sequences(({}, {}), ([], []), [0, 0])
        last = {0: (_START, _START)}  # by tree node: each player's latest row
        if round_.nodes[0].player == CLOSED:
            self._add_ending(made, round_, 0, last)
        for at, node in enumerate(round_.nodes):
            count, player = len(node.actions), node.player
            for action in range(count):
                rows = list(last[at])
                rows[player] = made.edges[player] + action if count > 1 else rows[player]
                last[node.first + action] = rows[0], rows[1]
            if count > 1:
                made.nodes[player][at] = last[at][player], made.edges[player], count
                made.edges[player] += count
            for child in range(node.first, node.first + min(2, count)):
                if round_.nodes[child].player == CLOSED:
                    self._add_ending(made, round_, child, last)
        return made

    def _add_ending(self, made: Sequences, round_: Round, at: int, last: dict[int, tuple[int, int]]) -> None:
        """A call's fold is the node before it."""
        sunk, called = round_.start.sunk, round_.nodes[at].totals[0]
        totals = round_.nodes[at - 1].totals
        for player in range(2):
            own, other = last[at][player], last[at][1 - player]
            win, tie, lose = (
                self._payoffs(sunk + called, player) if round_.start.street == RIVER else (0, 0, 0)
            )
            rows, mass, tied = (own, _NOWHERE, other, other), (1.0, 0.0, lose, 0.0), (0.0, tie - lose)
            if called:
                taken, _, given_up = self._payoffs(sunk + min(totals), player)
                if totals[player] < totals[1 - player]:
                    rows, mass = (own, last[at - 1][player], other, other), (1, 0, lose, given_up)
                else:
                    rows, mass = (own, _NOWHERE, other, last[at - 1][1 - player]), (lose, taken, 1, 0)
                    tied = tied[::-1]
            made.endings[player].append((rows, (*mass, win - tie, tie - lose, *tied)))


def _pack(rounds: Sequence[Sequences]) -> list[list[int]]:
    """Chunks whose showdowns fill whole vectors. Rounds with decisions stay in order; others fill gaps."""
    sizes = [len(round_.endings[0]) for round_ in rounds]
    chunks: list[list[int]] = []
    rooms: list[int] = []
    for number in (number for number, round_ in enumerate(rounds) if any(round_.edges)):
        if not rooms or sizes[number] > rooms[-1]:
            chunks.append([])
            rooms.append(-(-sizes[number] // LANES) * LANES)
        chunks[-1].append(number)
        rooms[-1] -= sizes[number]
    at = 0
    for number in (number for number, round_ in enumerate(rounds) if not any(round_.edges)):
        while at < len(rooms) and not rooms[at]:
            at += 1
        if at == len(rooms):
            chunks.append([])
            rooms.append(LANES)
        chunks[at].append(number)
        rooms[at] -= 1
    return chunks
