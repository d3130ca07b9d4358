"""The preflop action so far, in the terms of the charts."""

from dataclasses import dataclass, field

from tankfold.features.position import turn_after_flop
from tankfold.game.action import Move
from tankfold.game.setup import Setup
from tankfold.solve.charts.chart import Chart
from tankfold.solve.charts.situations import BB, BTN, SB, Node, Situation

COMMITTING = 0.4  # a raise to this share of the effective stack is as good as all-in

_ANTES, _ANTES_HEADS_UP, _HUGE_ANTES = 0.4, 0.2, 2.5  # big blinds from the whole table
_SHORT = 32  # big blinds, up to which raises are smaller
_SIZES = (0.55, 1.85)  # the least and the most that a raise may be of its usual size


@dataclass(slots=True)
class Line:
    """Fed with the moves one by one, it says what a seat faces."""

    setup: Setup
    blind: int = field(init=False)  # the big blind, or the straddle
    level: int = field(init=False)
    raisers: list[int] = field(default_factory=list)
    callers: list[int] = field(default_factory=list)  # since the last raise; before any, the limpers
    entered: dict[int, int] = field(default_factory=dict)  # by seat, the raises made before it came in
    folded: set[int] = field(default_factory=set)
    size: float = 1.0  # of the last raise, over its usual size
    oddity: str = ""  # something that has happened and that no chart foresees

    def __post_init__(self) -> None:
        straddles = [post.chips for post in self.setup.posts if post.kind == "straddle"]
        self.blind = self.level = max([self.setup.big_blind or self.setup.small_bet, *straddles])
        if self.setup.limit != "no-limit":
            self.oddity = "the charts are for no-limit games"
        elif straddles or not self.setup.big_blind:
            self.oddity = "the charts are for two blinds and no straddle"
        elif self._dead() > _HUGE_ANTES:
            self.oddity = "the antes are far larger than the charts assume"

    def play(self, move: Move) -> None:
        seat, (kind, to) = move.seat, move.action
        if kind == "fold":
            if seat not in self.entered and any(map(self._is_waiting, range(seat))):
                self.oddity = self.oddity or "a player folded out of turn"
            self.folded.add(seat)
            return
        if self.is_raise(move):
            if self.entered.get(seat) == 0 and seat not in self.raisers and self.position(seat) != SB:
                self.oddity = self.oddity or "the charts do not cover a limp and re-raise"
            self.size = to / self.usual_raise(seat)
            self.entered.setdefault(seat, len(self.raisers))
            self.raisers, self.callers = [*self.raisers, seat], []
        else:
            if move.all_in and to != self.level:
                self.oddity = self.oddity or "a player is all-in for less than a call or a full raise"
            self.entered.setdefault(seat, len(self.raisers))
            self.callers.append(seat)
        self.level = max(self.level, to)

    def is_raise(self, move: Move) -> bool:
        """An all-in for little more than a call does not count as one."""
        return move.action.is_aggressive and not (move.all_in and move.action.to < 1.5 * self.level)

    @property
    def leader(self) -> int | None:
        """The last seat to raise, or else the first to limp."""
        return next(iter(self.raisers[-1:] + self.callers), None)

    def position(self, seat: int) -> int:
        """Counted back from the button. The last straddler stands for the big blind."""
        seats = len(self.setup.stacks)
        if seat == self.setup.last_blind:
            return BB
        if seats == 2 or seat > self.setup.button:
            return SB
        return max(0, BTN - (self.setup.button - seat))

    def node(self, seat: int) -> Node:
        stacks, heads_up = self.setup.stacks_in_play, len(self.setup.stacks) == 2
        live = [other for other in range(len(stacks)) if other != seat and other not in self.folded]
        rivals = self.raisers[-1:] or live or [seat]
        stake = min(stacks[seat], max(stacks[rival] for rival in rivals))
        return Node(
            heads_up=heads_up,
            position=self.position(seat),
            situation=self._situation(seat),
            all_in=bool(self.raisers) and self.level >= COMMITTING * stake,
            raiser=None if self.leader is None else self.position(self.leader),
            depth=max(0.1, round(stake / self.blind, 1)),
            antes=self._dead() >= (_ANTES_HEADS_UP if heads_up else _ANTES),
        )

    def usual_raise(self, seat: int) -> float:
        """The street total that the charts expect of a raise by this seat."""
        is_short = self.node(seat).depth <= _SHORT
        in_blinds = self.position(seat) >= SB and seat != self.setup.button
        if not self.raisers:
            times = (2.0 if is_short else 2.3) + 0.7 * (in_blinds or bool(self.callers))
        elif len(self.raisers) == 1:
            acts_first = turn_after_flop(self.setup, seat) < turn_after_flop(self.setup, self.raisers[0])
            times = (2.8 if is_short else 3.2) + (0.6 if is_short else 1.0) * acts_first
        else:
            times = 2.3
        return self.level * (times + len(self.callers) * (1 if len(self.raisers) < 2 else 0.5))

    def misfit(self, seat: int, chart: Chart | None) -> str:
        """Why the chart found for the seat's decision cannot be trusted there, if it cannot."""
        node = self.node(seat)
        if self.oddity:
            return self.oddity
        if node.all_in and self.callers:
            return "the charts do not cover an all-in that has been called"
        if chart is None and node.all_in:
            return "no chart covers an all-in of this size"
        if chart is None or (node.situation == "vs 5-bet" and self.raisers[2:-1] != [seat]):
            return "no chart covers this line"
        if chart.is_too_deep_for(node.depth):
            return "the effective stack is too short for the charts"
        if not node.all_in and not self.is_usual_size:
            return "the raise is far from the size that the charts assume"
        if any(post.seat == seat and post.kind == "live" for post in self.setup.posts):
            return "the charts do not cover a blind posted out of position"
        if len(self.setup.stacks) - seat > BB + 2:
            return "there are more players to act than the charts cover"
        return ""

    @property
    def is_usual_size(self) -> bool:
        return _SIZES[0] <= self.size <= _SIZES[1]

    def _situation(self, seat: int) -> Situation:
        raises, raised_before = len(self.raisers), self.raisers[-2:-1] == [seat]
        if raises == 0:
            return "vs limp" if self.callers else "unopened"
        if raises == 1 and seat in self.entered:
            return "vs raise after limp"
        if raises == 1:
            return "vs open and call" if self.callers else "vs open"
        if raises == 2 and not raised_before:
            return "vs 3-bet after call" if self.entered.get(seat) == 1 else "vs 3-bet cold"
        if raises == 3:
            return "vs 4-bet" if raised_before else "vs 4-bet cold"
        return "vs 3-bet" if raises == 2 else "vs 5-bet"

    def _dead(self) -> float:
        kinds = ("ante", "table-ante", "dead")
        return sum(post.chips for post in self.setup.posts if post.kind in kinds) / self.blind

    def _is_waiting(self, seat: int) -> bool:
        """Whether the seat has yet to take its first turn."""
        if seat in self.entered or seat in self.folded:
            return False
        posted = sum(post.chips for post in self.setup.posts if post.seat == seat)
        return self.setup.stacks_in_play[seat] > posted
