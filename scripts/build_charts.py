"""Write the preflop charts in src/tankfold/solve/charts/bundled. It takes a few seconds.

python scripts/build_charts.py [FOLDER]

Hands are ranked by `solve/charts/ranking.py` and cut at the widths stated here. `docs/charts.md` says more.
"""

import sys
import textwrap
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from tankfold.base.files import write_text
from tankfold.cards.ranges import Range
from tankfold.solve.charts import ranking
from tankfold.solve.charts.chart import Strategy
from tankfold.solve.charts.ranking import (
    CONTINUING,
    DEFENDING,
    EVERY_HAND,
    OPENING,
    equity_against,
    percent,
    places,
    score,
    strongest,
)
from tankfold.solve.charts.reader import VERSION
from tankfold.solve.charts.situations import BB, BTN, CO, HJ, LJ, POSITIONS, SB, UTG, UTG2, heading

FOLDER = Path(__file__).parents[1] / "src" / "tankfold" / "solve" / "charts" / "bundled"
DEPTHS = (15, 25, 40, 100)

# Percent of hands that enter an unopened pot, from UTG to SB, with 100 big blinds and no antes.
OPENS = (10.5, 12, 14.5, 17.5, 21.5, 28.5, 43, 57)
HEADS_UP_OPEN, HEADS_UP_DEFENCE = 86, 74
# Against an open of w percent, a seat plays a + b * w percent.
AGAINST_OPEN = {BTN: (9, 0.28), SB: (9, 0.27), BB: (33, 0.67), CO: (6, 0.3), HJ: (3.5, 0.27)}

# By depth.
ROOM = {15: 0.5, 25: 0.65, 40: 0.8, 100: 1}  # how much playing well after the flop counts
OPEN_ODDS = {15: 0.85, 25: 0.95, 40: 1, 100: 1}  # multiplies the odds that a hand is opened
THREE_BET = {15: (2.5, 0.32), 25: (2.2, 0.22), 40: (1.8, 0.16), 100: (1.3, 0.14)}  # for value: a + b * w
AGAINST_3_BET = {15: (45, 45), 25: (50, 26), 40: (53, 18), 100: (55, 11)}  # of the range: plays, raises
AGAINST_4_BET = {15: (75, 75), 25: (68, 68), 40: (58, 50), 100: (48, 17)}

ANTE_ODDS, ANTE_ODDS_BB = 1.4, 2.2  # antes multiply the odds that a hand is played
ANTES, ANTES_HEADS_UP = 1, 0.25  # big blinds from the whole table

EARLY = (UTG, UTG2)
GROUPS = (EARLY, *((seat, seat) for seat in range(LJ, BB + 1)))  # positions that share charts


def weights(text):
    return Range.parse(text).grid()


# Of the hands that play on without raising for value, these raise part of the time.
BLUFFS = weights("Kxs:0.2, Axs:0.2, QJs-54s:0.3, QTs-75s:0.2, ATo+:0.2, KTo+:0.2, QJo:0.2, A5s-A4s:0.4")
LATE_BLUFFS = weights("A5s-A4s:0.5, ATs+:0.2, KTs+:0.2, AJo+:0.3, KQo:0.3, JJ-TT:0.2")
NEVER_FOLDED = weights("KK+, AKs, AKo")
ALWAYS_OPENED = weights("88+, ATs+, KJs+, AQo+")
AGAINST_ANY_OPEN = weights("TT+, AQs+, AKo, AQo:0.8")
RAISED = weights("QQ+:0.8, AK:0.6")  # the least that these hands re-raise
SPECULATIVE = weights("22+:0.2, T9s-54s:0.2, A5s-A4s:0.4")  # the least that these play with deep stacks
BLOCKERS = ~ranking.PAIR * (
    0.04 * (ranking.HIGH == 14) + 0.025 * ((ranking.HIGH == 13) | (ranking.LOW == 13))
)
NEVER_CALLED = weights("KK+, AKs")
NO_HAND = 0 * EVERY_HAND


def best(scores, width, among=EVERY_HAND):
    """The best `width` percent of a range. Weights fall from 1 to 0 across the edge."""
    edge = 0.8 + 0.33 * min(width, 100 - width)
    inside = (width - places(scores, among)) / edge
    return np.interp(inside, (-1.4, -1.05, -0.45, 0.45, 1.05, 1.4), (0, 0.1, 0.3, 0.7, 0.9, 1))


def widened(width, odds):
    return 100 * width * odds / (width * odds + 100 - width)


def strategy(plays, raising, *, sure=NEVER_FOLDED):
    """`raising` is the part of each hand's plays that raise. An action is taken 10% of the time or never."""
    plays = np.round(5 * np.maximum(plays, sure).round(6)) / 5
    raising = np.round(5 * np.round(raising, 6)) / 5
    mixed = np.clip(np.round(10 * plays * raising + 1e-6) / 10, 0.1, plays - 0.1)
    raises = np.where((raising > 0) & (raising < 1) & (plays > 0), mixed, plays * raising)
    return Strategy(raises.round(1), (plays - raises).round(1))


def seat_of(group):
    return sum(group) // 2


@dataclass(frozen=True)
class Game:
    """Each method gives the strategy of one situation. `opener` and the like are positions."""

    heads_up: bool
    depth: int
    antes: bool

    @property
    def room(self):
        return ROOM[self.depth]

    @property
    def speculative(self):
        return SPECULATIVE * (self.depth >= 40)

    def for_value(self, opposing):
        """The order in which hands re-raise for value: by equity, and by the strong hands that they block."""
        return equity_against(opposing) + self.room * (BLOCKERS + 0.015 * ranking.SUITED)

    def with_antes(self, width, odds=ANTE_ODDS):
        return widened(width, (odds**0.4 if self.heads_up else odds) if self.antes else 1)

    def open_width(self, seat):
        width = HEADS_UP_OPEN if self.heads_up else OPENS[seat]
        return self.with_antes(
            widened(width, OPEN_ODDS[self.depth]), ANTE_ODDS_BB if seat == SB else ANTE_ODDS
        )

    def unopened(self, seat):
        scores, width = score(OPENING, strongest(25), self.room), self.open_width(seat)
        if seat != SB:
            return strategy(np.maximum(best(scores, width), self.speculative), EVERY_HAND, sure=ALWAYS_OPENED)
        # The small blind may limp any hand that it plays. Heads-up it limps less the deeper it is.
        most, least = (0.8, 0.8 if self.depth > 40 else 0.4) if self.heads_up else (0.8, 0.3)
        return strategy(best(scores, width), least + (most - least) * best(scores, 0.5 * width))

    def vs_limp(self, seat, limper=SB):
        scores = score(OPENING, strongest(25), 0.6 * self.room)
        if seat == BB:
            raising = best(scores, 28 if limper == SB else 14)
            polar = 0.2 * ((limper == SB) | (places(scores) < 30))
            return strategy(EVERY_HAND, np.maximum(np.minimum(raising, 0.8 + best(scores, 8)), polar))
        width = self.open_width(min(seat, BTN))
        plays = best(score(DEFENDING, strongest(25), self.room), width * (1.1 if seat == SB else 0.75))
        raising = best(scores, width * (0.3 if seat == SB else 0.5))
        return strategy(
            np.maximum(plays, raising), np.maximum(raising, 0.4 * (seat != SB)), sure=ALWAYS_OPENED
        )

    def vs_open(self, seat, opener, *, called=False):
        opens = self.unopened(opener).raises
        base, slope = AGAINST_OPEN[max(seat, HJ)]
        width = base + slope * self.open_width(opener)
        width = HEADS_UP_DEFENCE if self.heads_up else min(width, 70)
        width = self.with_antes(width, ANTE_ODDS_BB if seat == BB else ANTE_ODDS)
        width = widened(width, (0.85 if called else 1) * (0.8 if self.depth == 15 else 1))
        plays = best(score(DEFENDING if seat == BB else CONTINUING, opens, self.room), width)
        base, slope = THREE_BET[self.depth]
        value_width = (base + slope * percent(opens)) * (0.85 if called else 1)
        value = best(
            self.for_value(opens), value_width * (1.4 if self.heads_up else 1.15 if seat == BB else 1)
        )
        if seat == BB:
            light = BLUFFS * (0.7 + percent(opens) / 50) * (self.depth > 15)
        else:
            calls_less = seat == SB or self.depth == 15
            light = np.maximum(BLUFFS, 0.25) + (0.3 * (seat < BTN) + calls_less * percent(opens) / 100)
        plays = np.max([plays, value, self.speculative * (seat >= CO), AGAINST_ANY_OPEN], 0)
        return self.reraising(plays, value, light)

    def reraising(self, plays, value, light):
        """Only the very best hands never call, and only while the stacks are deep."""
        most = np.where(NEVER_CALLED * (self.depth > 25), 1, 0.8)
        return strategy(plays, np.minimum(most, np.maximum(np.maximum(value, RAISED), light)))

    def vs_raise_after_limp(self, seat):
        raises = (self.vs_limp(BB) if seat == SB else self.vs_limp(BTN, LJ)).raises
        width = 0.75 * self.open_width(SB) if seat == SB else 24
        plays = best(score(DEFENDING, raises, self.room), width * (0.5 + 0.5 * self.room))
        value = best(self.for_value(raises), (9 if seat == SB else 4) / self.room**0.5)
        return self.reraising(plays, value, BLUFFS * (seat == SB))

    def three_bets(self, opener, seat):
        """The range of a re-raise. The big blind can only have raised a limp."""
        return self.vs_raise_after_limp(SB).raises if opener == BB else self.vs_open(seat, opener).raises

    def opens(self, opener):
        return self.vs_limp(BB).raises if opener == BB else self.unopened(opener).raises

    def answer(self, own, opposing, plays, raises, light=LATE_BLUFFS, sure=NEVER_FOLDED):
        """Play and raise the best parts of `own`, both in percent of it."""
        value = np.maximum(best(self.for_value(opposing), raises, own), 0.6 * RAISED)
        playing = best(score(CONTINUING._replace(focus=0.8), opposing, self.room), plays, own)
        raising = np.minimum(0.8, np.maximum(value, light if raises < plays else 0.8))
        return strategy(np.maximum(playing, value), raising, sure=sure)

    def vs_3_bet(self, opener, seat):
        own, (plays, raises) = self.opens(opener), AGAINST_3_BET[self.depth]
        tightness = (22 / percent(own)) ** 0.15  # a narrow range holds more hands that can go on
        return self.answer(
            own,
            self.three_bets(opener, seat),
            plays * tightness,
            raises * tightness,
            sure=np.maximum(NEVER_FOLDED, self.speculative),
        )

    def vs_3_bet_after_call(self):
        opposing = self.vs_open(SB, HJ, called=True).raises
        return self.answer(EVERY_HAND, opposing, 8.5, 2.6 / self.room, NO_HAND)

    def vs_3_bet_cold(self, seat):
        opposing = self.three_bets(max(UTG, seat - 2) if seat < SB else BTN, seat)
        width = 1.6 + 0.33 * percent(opposing)
        return self.answer(EVERY_HAND, opposing, 1.15 * width, 0.9 * width, np.maximum(LATE_BLUFFS, 0.5))

    def four_bets(self, opener, seat):
        return self.opens(opener) * self.vs_3_bet(opener, seat).raises

    def vs_4_bet(self, seat, opener):
        own, opposing = self.three_bets(opener, seat), self.four_bets(opener, seat)
        return self.answer(own, opposing, *AGAINST_4_BET[self.depth], weights("QQ-JJ:0.2, AK:0.6"))

    def vs_4_bet_cold(self):
        plays = weights("KK+, AKs, QQ:0.6, AKo:0.6, JJ:0.2" if self.depth > 40 else "QQ+, AK, JJ:0.6, TT:0.2")
        return strategy(plays, 0.8 * EVERY_HAND, sure=NO_HAND)

    def vs_all_in(self, opposing, invested, *, margin=0.0, sure=NEVER_FOLDED):
        """Call with the equity that the pot odds ask for and `margin` more, mixing within 5 points of it."""
        dead = (0 if self.heads_up else 1) + self.antes * (ANTES_HEADS_UP if self.heads_up else ANTES)
        needed = (self.depth - invested) / (2 * self.depth + dead) + margin
        return strategy(np.clip(0.5 + (equity_against(opposing) - needed) / 0.1, 0, 1), NO_HAND, sure=sure)

    def shoves(self, raises, least=2.6):
        """Who goes all-in where the chart raises: about as many hands, and some of the next playable ones."""
        width = round(max(least, percent(raises) * (1 if self.depth < 40 else 0.75)), 1)
        light = (0.5 if self.depth < 100 else 0.1) * (ranking.playable_places() <= 2.2 * width)
        return np.maximum(strongest(width), light)

    def charts(self):
        """Each chart's heading and strategy."""
        groups = GROUPS[-2:] if self.heads_up else GROUPS
        pairs = [
            (first, later) for first in groups for later in groups if later > first or first == later == EARLY
        ]
        for seat in range(groups[0][0], BB):
            yield title((seat, seat), "unopened"), self.unopened(seat)
        for group in [] if self.heads_up else groups:
            yield title(group, "vs limp"), self.vs_limp(group[1], LJ)
        yield title((BB, BB), "vs limp", (SB, SB)), self.vs_limp(BB)
        yield from self.against_opens(pairs)
        for group in [(SB, SB)] if self.heads_up else [(UTG, BTN), (SB, SB)]:
            yield title(group, "vs raise after limp"), self.vs_raise_after_limp(group[1])
        yield from self.against_3_bets(groups)
        yield from self.against_4_bets(groups)

    def against_opens(self, pairs):
        for first, later in pairs:
            seat, opener = later[1], seat_of(first)
            yield title(later, "vs open", first), self.vs_open(seat, opener)
            if seat - first[0] > 1:
                yield title(later, "vs open and call", first), self.vs_open(seat, opener, called=True)
            if self.depth == 15:
                opposing = strongest(round(min(50, 0.9 * self.open_width(opener)), 1))
                calls = self.vs_all_in(opposing, {SB: 0.5, BB: 1}.get(seat, 0), margin=0.005 * (BB - seat))
                yield title(later, "vs open", first, all_in=True), calls

    def against_3_bets(self, groups):
        for group in groups:
            opener = seat_of(group)
            raisers = [(group[0] + 1, BTN)] if opener < BTN else []
            raisers += [(SB, BB)] if opener < SB else [(BB, BB) if opener == SB else (SB, SB)]
            for raiser in raisers:
                seat = min(raiser[1], max(raiser[0], CO))
                yield title(group, "vs 3-bet", raiser), self.vs_3_bet(opener, seat)
                if self.depth < 100:
                    calls = self.vs_all_in(self.shoves(self.three_bets(opener, seat)), 2 + (opener >= SB) / 2)
                    yield title(group, "vs 3-bet", raiser, all_in=True), calls
        if self.heads_up:
            return
        yield title(None, "vs 3-bet after call"), self.vs_3_bet_after_call()
        if self.depth < 100:
            calls = self.vs_all_in(self.shoves(self.vs_open(SB, HJ).raises), 2, margin=-0.01)
            yield title(None, "vs 3-bet after call", all_in=True), calls
        for raiser in ((UTG, HJ), (CO, BTN), (SB, BB)):
            yield title(None, "vs 3-bet cold", raiser), self.vs_3_bet_cold(raiser[1])
            if self.depth < 100:
                opposing = self.shoves(self.three_bets(min(BTN, raiser[1] - 2), raiser[1]))
                yield (
                    title(None, "vs 3-bet cold", raiser, all_in=True),
                    self.vs_all_in(opposing, 0.5, margin=0.02),
                )

    def against_4_bets(self, groups):
        three_bet = {15: 5, 25: 6, 40: 8, 100: 9}[self.depth]
        for group in groups:
            opener = seat_of(group)
            seat = {SB: BB, BB: SB}.get(opener, max(BTN, opener + 1))
            least = 4 if opener >= BTN else 2.6
            if self.depth > 25:
                yield title(None, "vs 4-bet", group), self.vs_4_bet(seat, opener)
            opposing = self.shoves(self.four_bets(opener, seat), least)
            yield (
                title(None, "vs 4-bet", group, all_in=True),
                self.vs_all_in(opposing, three_bet, margin=0.02 * (self.depth == 15)),
            )
            if self.depth > 25:
                opposing = self.three_bets(opener, seat) * self.vs_4_bet(seat, opener).raises
                calls = self.vs_all_in(self.shoves(opposing, least), min(23, 0.4 * self.depth))
                yield title(group, "vs 5-bet", all_in=True), calls
        if not self.heads_up:
            if self.depth > 25:
                yield title(None, "vs 4-bet cold"), self.vs_4_bet_cold()
            yield (
                title(None, "vs 4-bet cold", all_in=True),
                Strategy(NO_HAND, self.vs_4_bet_cold().plays.round(1)),
            )

    @property
    def file(self):
        return f"{'heads-up' if self.heads_up else 'table'}-{self.depth:03}bb{'-antes' * self.antes}.txt"

    def text(self):
        lines = [
            "# Tankfold's preflop charts. A hand folds as often as it neither raises nor calls.",
            "# A5s:0.4 means 40% of the time. Check your changes with: tankfold charts --charts FILE",
            f"version {VERSION}",
            "seats 2"
            if self.heads_up
            else "seats 9  # also for 3 to 8 seats: the first of six is the LJ here",
            f"depth {self.depth}",
            f"antes {'yes' if self.antes else 'no'}",
        ]
        for name, (raises, calls) in self.charts():
            lines += ["", f"[{name}]", *written("raise", raises), *written("call", calls)]
        return "\n".join([*lines, ""])


def title(group, situation, raisers=None, *, all_in=False):
    def span(ends):
        return "-".join(POSITIONS[seat] for seat in dict.fromkeys(ends))

    return heading(span(group) if group else "any", situation, all_in, span(raisers) if raisers else "")


def written(action, grid):
    """The hands of the greatest weight first."""
    levels = sorted(set(grid[grid > 0].tolist()), reverse=True)
    text = ",".join(str(Range.from_grid(level * (grid == level))) for level in levels).replace(",", ", ")
    return textwrap.wrap(
        text, 100, initial_indent=f"{action:6}", subsequent_indent=" " * 6, break_on_hyphens=False
    )


def build(folder):
    for game in (Game(*terms) for terms in product((False, True), DEPTHS, (False, True))):
        write_text(folder / game.file, game.text())


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
