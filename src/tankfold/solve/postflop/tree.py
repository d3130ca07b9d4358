"""The betting tree. It does not depend on the cards, so one tree serves every run-out."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.game.action import Action
from tankfold.solve.postflop.spec import IP, OOP, RIVER, Size, Spec

MAX_NODES = 500_000  # decisions and endings of all betting lines, for one run-out
FOLDED, CLOSED = -1, -2
SHRINK = "use fewer bet and raise sizes, set max_raises or an all-in threshold, or start from a later street"


class Node(NamedTuple):
    player: int  # to act; or FOLDED, or CLOSED by a call or two checks
    totals: tuple[int, int]  # on this street
    actions: tuple[Action, ...] = ()  # fold, check or call, then the bets from the smallest
    first: int = 0  # the first child; or for a CLOSED node, which of its round's endings it is


class Start(NamedTuple):
    """All that a betting round depends on."""

    street: int
    sunk: int  # each player's chips from earlier streets
    oop_called: bool


class Round(NamedTuple):
    start: Start
    nodes: list[Node]  # the root first, and parents before their children
    endings: list[Start]  # of the next street, for each CLOSED node


class _Pending(NamedTuple):
    player: int
    totals: tuple[int, int]
    raises: int = 0
    played: tuple[Action, ...] = ()  # what is left of the played line, if this node is on it


class Tree:
    """Making it counts the lines without listing them, so that a size is known before it is paid for."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self._rounds: dict[Start, Round] = {}
        self._made = 0
        self.counts: list[Counter[Start]] = [
            Counter([Start(spec.street, 0, False)])
        ]  # by street from the root
        while True:
            following: Counter[Start] = Counter()
            for start, count in self.counts[-1].items():
                self._rounds[start] = self._build(start)
                for ending in self._rounds[start].endings:
                    following[ending] += count
            if len(self.counts) + spec.street > RIVER:
                break
            self.counts.append(following)
        self.decision_nodes, self.action_edges, self.endings = [0, 0, 0], [0, 0, 0], [0, 0, 0]
        self.stored_edges = [[0, 0], [0, 0], [0, 0]]  # by street and player: a forced check needs no storage
        for counts in self.counts:
            for start, count in counts.items():
                self._tally(self._rounds[start], count)

    def _tally(self, round_: Round, count: int) -> None:
        street = round_.start.street
        self.endings[street] += count * len(round_.endings)
        for node in round_.nodes:
            self.decision_nodes[street] += count * bool(node.actions)
            self.action_edges[street] += count * len(node.actions)
            if len(node.actions) > 1:
                self.stored_edges[street][node.player] += count * len(node.actions)

    def streets(self) -> list[list[Round]]:
        """The rounds by street from the root. A street's n-th ending starts the next one's n-th round."""
        if (size := sum(self.action_edges)) > MAX_NODES:
            raise InputError(f"the tree has {size:,} nodes, above the limit of {MAX_NODES:,}; {SHRINK}")
        streets = [[self._rounds[start] for start in self.counts[0]]]
        for _ in self.counts[1:]:
            streets.append([self._rounds[start] for round_ in streets[-1] for start in round_.endings])
        return streets

    def _build(self, start: Start) -> Round:
        spec, round_ = self.spec, Round(start, [], [])
        played = spec.played if start.street == spec.street else ()
        queue = [_Pending(OOP if start.sunk < spec.stack else CLOSED, (0, 0), 0, played)]
        callers = {0: False}
        for at, (player, totals, raises, played) in enumerate(queue):
            actions = self._actions(start, queue[at]) if player >= 0 else ()
            if played and played[0] not in actions:
                raise InputError(f"the line played cannot go on with {played[0].text(spec.scale)}")
            if player < 0:
                round_.nodes.append(Node(player, totals, first=len(round_.endings)))
                if player == CLOSED:
                    round_.endings.append(Start(start.street + 1, start.sunk + totals[0], callers[at]))
                continue
            round_.nodes.append(Node(player, totals, actions, len(queue)))
            for action in actions:
                callers[len(queue)] = action.kind == "call" and player == OOP
                rest = played[1:] if played[:1] == (action,) else ()
                queue.append(
                    _Pending(*_after(player, totals, action), raises + (action.kind == "raise"), rest)
                )
            self._made += len(actions)
            if self._made > MAX_NODES:
                raise TooManyNodesError(self._made)
        return round_

    def _actions(self, start: Start, node: _Pending) -> tuple[Action, ...]:
        spec, player = self.spec, node.player
        sizing, faced = spec.sizings[start.street][player], node.totals[1 - player]
        left, pot = spec.stack - start.sunk, spec.pot + 2 * (start.sunk + faced)
        if faced:
            passive = (Action("fold"), Action("call", faced))
            if faced == left:
                return passive
            sizes = sizing.raises if sizing.max_raises is None or node.raises < sizing.max_raises else ()
        else:
            passive = (Action("check"),)  # type: ignore[assignment]
            is_donk = start.oop_called and player == OOP and sizing.donks is not None
            sizes = sizing.donks or () if is_donk else sizing.bets
        totals = {total_for(spec, size, start.sunk, node.totals[player], faced) for size in sizes}
        totals = {
            left if _within(left - to, spec.force_all_in, pot + 2 * (to - faced)) else to for to in totals
        }
        if sizes and _within(left - faced, spec.add_all_in, pot):
            totals.add(left)
        if node.played and node.played[0].is_aggressive and node.played[0].to <= left:
            # The size played takes the place of any that is much like it.
            added = node.played[0].to - faced
            totals = {to for to in totals if not added / _ALIKE < to - faced < added * _ALIKE} | {
                faced + added
            }
        return (*passive, *(Action("raise" if faced else "bet", to) for to in sorted(totals) if to > faced))


class TooManyNodesError(InputError):
    def __init__(self, nodes: int) -> None:
        super().__init__(f"the tree has more than the limit of {MAX_NODES:,} nodes; {SHRINK}")
        self.nodes = nodes


_ALIKE = Fraction(3, 2)


def _within(chips: int, percent: Fraction, pot: int) -> bool:
    return 100 * chips * percent.denominator <= percent.numerator * pot


def total_for(spec: Spec, size: Size, sunk: int, own: int, faced: int) -> int:
    """The street total that a size comes to."""
    left, (above, below) = spec.stack - sunk, size.amount.as_integer_ratio()  # Fraction sums are slow
    if size.kind == "percent":
        added = ((spec.pot + 2 * (sunk + faced)) * above + 50 * below) // (100 * below)
    elif size.kind == "times":
        added = (2 * faced * (above - below) + below) // (2 * below)
    else:
        added = above // below if size.kind == "chips" else left
    return min(left, faced + max(spec.min_bet, faced - own, added))


def _after(player: int, totals: tuple[int, int], action: Action) -> tuple[int, tuple[int, int]]:
    if action.kind == "fold":
        return FOLDED, totals
    if action.kind == "check":
        return IP if player == OOP else CLOSED, totals
    moved = (action.to, totals[IP]) if player == OOP else (totals[OOP], action.to)
    return CLOSED if action.kind == "call" else 1 - player, moved
