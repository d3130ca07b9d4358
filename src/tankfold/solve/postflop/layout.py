"""Where everything lies in memory: the kernels' tables for one game, and the storage that they point into."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Floats
from tankfold.base.vector import LANES, Packed, aligned
from tankfold.cards.combos import COMBOS
from tankfold.solve.postflop import records, streets
from tankfold.solve.postflop.locks import NodeLock, free_share
from tankfold.solve.postflop.program import Program
from tankfold.solve.postflop.ranking import CUTS, ORDER, rank_hands
from tankfold.solve.postflop.records import ASCEND, DESCEND, NONE, RIVERS, Game, Numbers
from tankfold.solve.postflop.rivers import scratch
from tankfold.solve.postflop.runouts import Board, Runouts
from tankfold.solve.postflop.streets import padded
from tankfold.solve.postflop.tree import Tree

REGRETS, SUMS = "regrets", "sums"

_HUGE_PAGE = 1 << 21  # for scratch space, as small pages fill the cache unevenly
_TOGETHER = 3  # groups that pass all chunks before the next, so that their rankings stay in the cache
_STAGGER = 17 * LANES  # between regrets and sums, so that they do not compete for the same cache sets


def estimate_bytes(tree: Tree, runouts: Runouts, locks: list[NodeLock], bits: int) -> int:
    """What a Layout would hold, within a few percent."""
    size, last = 0, len(runouts.boards) - 1
    for depth, boards in enumerate(runouts.boards):
        rounds = tree.counts[depth].total()
        for player, combos in enumerate(runouts.combos):
            edges, width = tree.stored_edges[tree.spec.street + depth][player], padded(len(combos))
            if 0 < depth == last:
                runs = len(boards) // LANES + len(runouts.boards[-2])
                size += padded(len(boards)) * edges * len(combos) * bits // 4 + 4 * runs * rounds * width
            else:
                size += 4 * len(boards) * width * (3 * edges + 2 * rounds + 2)
            for lock in (lock for lock in locks if (lock.position.depth, lock.player) == (depth, player)):
                covered = sum(lock.covers(board.cards[len(board.cards) - depth :]) for board in boards)
                size += 4 * min(padded(len(boards)), LANES * covered) * width * (len(lock.shares) + 1)
    distinct = len({frozenset(board.cards) for board in runouts.boards[-1]})
    return size + 2 * (ORDER + CUTS) * distinct * sum(map(len, runouts.combos))


def scratch_sizes(program: Program, runouts: Runouts) -> tuple[int, int]:
    """The floats and the whole numbers that each thread needs, at four bytes each."""
    by_street = [[*chunks[0], *chunks[1]] for chunks in program.street_chunks]
    in_lanes, hands = by_street.pop() if len(by_street) > 1 else [], max(map(len, runouts.combos))
    upper = streets.scratch_size(max(program.rows[chunk] for chunks in by_street for chunk in chunks), hands)
    if not in_lanes:
        return upper, 0
    rows, endings = max(program.rows[at] for at in in_lanes), max(program.chunks[at][-1] for at in in_lanes)
    floats, numbers = scratch.scratch_sizes(rows, endings, hands)
    return max(upper, floats), numbers


class _Arena:
    """Hands out places in an array that is made at the end."""

    def __init__(self, step: int) -> None:
        self.size, self._step = 0, step
        self._contents: list[tuple[int, NDArray[Any]]] = []

    def take(self, size: int) -> int:
        start = self.size
        self.size += -(-size // self._step) * self._step
        return start

    def put(self, content: NDArray[Any]) -> int:
        self._contents.append((start := self.take(content.size), content))
        return start

    def make(self, dtype: Any) -> NDArray[Any]:
        array = aligned(self.size + LANES, dtype)
        for start, content in self._contents:
            array[start : start + content.size] = content.ravel()
        self._contents.clear()
        return array


class Layout:
    def __init__(self, program: Program, runouts: Runouts, locks: list[NodeLock], bits: int) -> None:
        self._program, self._runouts, self._locks = program, runouts, locks
        self._heap, self._numbers = _Arena(LANES), _Arena(1)
        self._counts = [len(combos) for combos in runouts.combos]
        self._chunks = np.array(program.chunks, records.CHUNK)
        self.lanes_depth = len(runouts.boards) - 1 or None  # the street whose boards are lanes
        levels = runouts.boards[: self.lanes_depth]
        self._firsts = [sum(map(len, levels[:depth])) for depth in range(len(levels) + 1)]
        self._lanes = _fill_groups(runouts.boards[-1]) if self.lanes_depth else []
        self._lane_of = {
            place: (group, lane)
            for group, places in enumerate(self._lanes)
            for lane, place in enumerate(places)
        }
        rankings, starts = rank_hands([board.cards for board in runouts.boards[-1]], runouts.combos)
        self._numbers.put(starts[[place for places in self._lanes for place in (places * LANES)[:LANES]]])
        self._unlocked = self._numbers.put(np.full(len(program.nodes), NONE))
        self._mirrors: dict[object, int] = {}
        self._boards = np.zeros((self._firsts[-1], 2), records.BOARD)
        for depth in range(len(levels)):
            for player in range(2):
                self._add_boards(depth, player)
        groups, runs, size = self._add_rivers()
        hands = np.zeros((2, max(self._counts), 3), np.int32)
        for player, combos in enumerate(runouts.combos):
            same = runouts.places[1 - player, combos]
            hands[player, : len(combos)] = np.c_[
                COMBOS[combos], np.where(same < 0, self._counts[1 - player], same)
            ]
        self.saved: Packed = aligned(size, np.uint16 if bits == 16 else np.float32)
        self.game = Game(
            heap=self._heap.make(np.float32),
            counts=np.array(self._counts, np.int64),
            hands=hands,
            nodes=np.array(program.nodes, records.NODE),
            endings=np.array(program.endings, records.ENDING),
            rounds=np.array(program.rounds, records.ROUND),
            chunks=self._chunks,
            boards=self._boards,
            groups=groups,
            runs=runs,
            rankings=rankings,
            numbers=self._numbers.make(np.int64),
        )
        self.tasks = np.array(list(self._list_tasks()), records.TASK)

    @property
    def size(self) -> int:
        """In bytes, without the threads' scratch space."""
        return self.saved.nbytes + self.tasks.nbytes + sum(array.nbytes for array in self.game)

    def new_scratch(self) -> tuple[NDArray[np.float32], Numbers]:
        floats, numbers = scratch_sizes(self._program, self._runouts)
        return aligned(floats, np.float32, _HUGE_PAGE), np.zeros(numbers, np.int32)

    def root_values(self, player: int) -> Floats:
        """By hand, from this player's latest pass."""
        start = self._boards[0, player]["result_at"]
        return self.game.heap[start : start + self._counts[player]].astype(np.float64)

    def next_street_values(self, depth: int, place: int, player: int, ending: int) -> Floats:
        """By hand, from this player's latest pass: the value of going on from an ending of this board."""
        board, width = self._boards[self._firsts[depth] + place, player], padded(self._counts[player])
        shape = board["below"], self._chunks[board["chunk"]]["endings"], width
        below = self.game.heap[board["below_at"] :][: np.prod(shape)].reshape(shape)[:, ending]
        mirrors = self.game.numbers[board["mirror"] :][: board["mirrors"] * width].reshape(-1, width)
        return np.asarray(below.sum(0, np.float64)[mirrors].mean(0)[: self._counts[player]] * board["chance"])

    def pieces(self, what: str, depth: int, place: int, player: int) -> list[NDArray[Any]]:
        """A board's REGRETS or SUMS: for each chunk a view by edge and hand. They follow the tree."""
        count, chunks = self._counts[player], self._chunks[self._program.street_chunks[depth][player]]
        if depth != self.lanes_depth:
            start = self._boards[self._firsts[depth] + place, player][f"{what}_at"]
            rows = self.game.heap[start : start + chunks[0]["edges"] * padded(count)]
            return [rows.reshape(-1, padded(count))[:, :count]]
        group, lane = self._lane_of[place]
        start = self.game.groups[group, player][what] + lane
        return [
            self.saved[start + first * count * LANES :: LANES][: edges * count].reshape(count, edges).T
            for first, edges in chunks[["edge", "edges"]].tolist()
        ]

    def _add_boards(self, depth: int, player: int) -> None:
        heap, runouts, width = self._heap, self._runouts, padded(self._counts[player])
        (chunk,) = self._program.street_chunks[depth][player]
        boards, rounds = runouts.boards[depth], len(self._program.sequences[depth])
        rows = self._boards[self._firsts[depth] : self._firsts[depth + 1], player]

        def take(size: int) -> NDArray[np.int64]:
            return heap.take(len(boards) * size * width) + np.arange(len(boards)) * size * width

        rows["chunk"], rows["chance"] = chunk, 1 / (48 - len(boards[0].cards))
        rows["regrets_at"], rows["sums_at"] = (take(self._chunks[chunk]["edges"]) for _ in range(2))
        rows["reach_at"], rows["result_at"] = take(self._program.rows[chunk]), take(rounds)
        rows["live_at"] = [heap.put(runouts.live(player, board.cards)) for board in boards]
        rows["twins"] = [board.twins for board in boards]
        rows["mirrors"] = [len(board.symmetry) for board in boards]
        rows["mirror"] = [self._mirror(player, board) for board in boards]
        rows["locks"] = [self._add_locks(depth, player, [board]) or self._unlocked for board in boards]
        rows["ranking"] = NONE if self.lanes_depth else 0
        if depth:
            root = self._boards[0, player]
            rows["above_at"], root["below_at"], root["below"] = (
                root["reach_at"],
                rows["result_at"][0],
                len(boards),
            )
        else:
            rows["above_at"] = heap.put(runouts.weights[player])

    def _mirror(self, player: int, board: Board) -> int:
        """Each hand's images under the board's swaps, sorted so that hands that mirror each other agree."""
        if (player, board.symmetry) not in self._mirrors:
            images = np.tile(np.arange(padded(self._counts[player])), (len(board.symmetry), 1))
            images[:, : self._counts[player]] = [
                self._runouts.swapped(player, suits) for suits in board.symmetry
            ]
            self._mirrors[player, board.symmetry] = self._numbers.put(np.sort(images, 0))
        return self._mirrors[player, board.symmetry]

    def _add_rivers(self) -> tuple[records.Records, records.Records, int]:
        groups, boards = np.zeros((len(self._lanes), 2), records.GROUP), self._runouts.boards[-1]
        if not self.lanes_depth:
            return groups, np.zeros((0, 2), records.RUN), 0
        # By group and lane. The lanes that are left over belong to no turn.
        lanes = np.full((len(groups), LANES, 3), float(NONE))
        lanes.reshape(-1, 3)[: len(boards)] = [
            (boards[place].parent, boards[place].twins, boards[place].cards[-1])
            for places in self._lanes
            for place in places
        ]
        parents, twins, cards = lanes[..., 0].astype(int), lanes[..., 1], lanes[..., 2]
        turns = np.array([board.cards[-1] for board in self._runouts.boards[-2]])[parents]
        deck = np.arange(52)[:, None]
        live = self._heap.put((deck != cards[:, None]) & (deck != turns[:, None]))
        owners, sources = np.array(
            [(at, turn) for at, row in enumerate(parents.tolist()) for turn in sorted({*row} - {NONE})]
        ).T
        runs, masks = np.zeros((len(owners), 2), records.RUN), parents[owners] == sources[:, None]
        steps = LANES * np.arange(len(runs))[:, None]
        runs["lanes_at"], runs["twins_at"] = (
            self._heap.put(masks) + steps,
            self._heap.put(masks * twins[owners]) + steps,
        )
        groups["live_at"] = live + 52 * LANES * np.arange(len(groups))[:, None]
        groups["run"], groups["last_run"] = (
            np.searchsorted(owners, np.arange(len(groups)), side)[:, None] for side in ("left", "right")
        )
        size, ranks = 0, np.argsort(np.argsort(sources, kind="stable"))  # a turn's runs report side by side
        for player, count in enumerate(self._counts):
            chunks, above = self._program.street_chunks[-1][player], self._boards[self._firsts[-2] :, player]
            stride = len(self._program.sequences[-1]) * padded(count)
            results = self._heap.take(len(runs) * stride)
            runs["above_at"][:, player], runs["result_at"][:, player] = (
                above["reach_at"][sources],
                results + ranks * stride,
            )
            above["below"] = np.bincount(sources)
            above["below_at"] = results + (np.cumsum(above["below"]) - above["below"]) * stride
            block = int(self._chunks[chunks]["edges"].sum()) * count * LANES
            rows = groups[:, player]
            rows["chunk"], rows[REGRETS] = chunks[0], size + block * np.arange(len(groups))
            rows[SUMS] = rows[REGRETS] + block * len(groups) + _STAGGER
            size += 2 * (block * len(groups) + _STAGGER)
            if self._locks:
                rows["locks"] = [
                    self._add_locks(self.lanes_depth, player, [boards[place] for place in places])
                    for places in self._lanes
                ]
        return groups, runs, size

    def _add_locks(self, depth: int, player: int, boards: list[Board]) -> int:
        """Where the table of these boards' locks starts, or 0 if they have none."""
        combos, in_lanes = self._runouts.combos[player], depth == self.lanes_depth
        found: dict[int, Floats] = {}
        for lock in self._locks:
            if (lock.position.depth, lock.player) != (depth, player):
                continue
            _, round_, node, _ = lock.position
            order = list(self._program.sequences[depth][round_].nodes[player]).index(node)
            index = self._program.places[depth, round_, player].node + order
            for lane, board in enumerate(boards):
                if lock.covers(board.cards[len(board.cards) - depth :]):
                    shape = padded(len(combos)), len(lock.shares) + 1, LANES if in_lanes else 1
                    if index not in found:
                        found[index] = np.zeros(shape, np.float32)
                        found[index][:, 0] = 1
                    fixed = lock.shares[:, combos]
                    found[index][: len(combos), :, lane] = np.c_[free_share(fixed), fixed.T]
        if not found:
            return 0
        table = np.full(len(self._program.nodes), NONE)
        for index, shares in found.items():
            table[index] = self._heap.put(shares if in_lanes else shares.T)
        return self._numbers.put(table)

    def _list_tasks(self) -> Iterator[tuple[int, int, int, int]]:
        levels = [range(*ends) for ends in zip(self._firsts, self._firsts[1:], strict=False)]
        parts = self._chunks[self._program.street_chunks[-1][0]]["edges"]
        largest_first = np.argsort(-parts, kind="stable").tolist()  # so that threads finish together
        phases = [[(DESCEND, place, 0) for place in level] for level in levels]
        rivers = [(RIVERS, group, part) for part in largest_first for group in range(len(self._lanes))]
        phases.append(sorted(rivers, key=lambda task: task[1] // _TOGETHER))
        phases += [[(ASCEND, place, 0) for place in level] for level in reversed(levels)]
        done = 0
        for phase in phases:
            yield from ((*task, done) for task in phase)
            done += len(phase)


def _fill_groups(boards: list[Board]) -> list[list[int]]:
    """The river boards in sixteens. Those that do not fill a group of their turn's go together at the end."""
    whole: list[int] = []
    rest: list[int] = []
    for _, same_turn in groupby(range(len(boards)), key=lambda place: boards[place].parent):
        places = list(same_turn)
        cut = len(places) - len(places) % LANES
        whole, rest = whole + places[:cut], rest + places[cut:]
    places = whole + rest
    return [places[at : at + LANES] for at in range(0, len(places), LANES)]
