"""How far the solver advisor's coarser levels stray from its finest, on the heads-up streets of real hands.

python benchmarks/levels.py pluribus.tar.gz [PLAYER [FIRST [COUNT]]]

Each level solves flop, turn and river from the ranges that it left itself. Every hand of the player's range
counts by its frequency, with each action that all the levels have. An error is that of a loss, in percent of
the pot. A false mistake is an action that a level calls a mistake, where the finest finds it loses under 1%.
Flops that the finest level cannot solve in 700 MB are left out.
"""

import sys
from collections import defaultdict
from itertools import islice

import numpy as np
from timing import heading, row

from tankfold.bots.duel_ranges import for_solving, ranges_after, starting_ranges
from tankfold.bots.effort import LEVELS, spec_for
from tankfold.bots.solver import action_values, margins, solve_street
from tankfold.cards.combos import COMBOS
from tankfold.formats.reading import read_hands
from tankfold.solve.charts import load_charts
from tankfold.solve.postflop.layout import estimate_bytes
from tankfold.solve.postflop.runouts import Runouts
from tankfold.solve.postflop.tree import Tree
from tankfold.study.grading import Choice, choices_in, duel_in
from tankfold.study.payouts import Stakes

MOST_BYTES = 7e8


def duels(hands, name):
    for hand in hands:
        for seat in (seat for seat, player in enumerate(hand.players) if player.name == name):
            duel, _ = duel_in([c for c in choices_in(hand, seat, Stakes()) if isinstance(c, Choice)])
            if duel and len(duel.legs) == 3 and fits(duel):
                yield duel


def fits(duel):
    leg = duel.legs[0]
    spec = spec_for(duel, leg, for_solving(duel, starting_ranges(duel, load_charts()), leg.board), LEVELS[-1])
    return estimate_bytes(Tree(spec), Runouts(spec), [], 16) <= MOST_BYTES


def losses(duel, level):
    """For each street, by decision, action and hand: loss and margin in percent of the pot, and weight."""
    ranges = starting_ranges(duel, load_charts())
    for leg in duel.legs:
        street, parts = solve_street(duel, leg, ranges, level, None), []
        for turn in leg.turns:
            view = street.view(turn)
            values, held = action_values(street, view, duel.hero), view.frequencies(duel.hero)
            shared = [not action.is_aggressive or action == turn.played for action in view.node.actions]
            percent = 100 * turn.spot.scale / (leg.pot + 2 * max(view.node.totals))
            margin, weight = (
                percent * margins(street, view, duel.hero, values),
                held / held.sum() / sum(shared),
            )
            for loss in (values.max(0) - values)[shared]:
                parts.append(np.full((3, len(COMBOS)), np.nan))
                parts[-1][:, street.engine.runouts.combos[duel.hero]] = percent * loss, margin, weight
        yield np.hstack(parts)
        ranges = ranges_after(street.engine, street.path)
        del street, view


def percentile(values, weights, share):
    order = np.argsort(values)
    return values[order][np.searchsorted(np.cumsum(weights[order]), share * weights.sum())]


def compare(path, name, first, count):
    """By street and level, for each solve: the loss, the margin, the finest level's loss, and its weight."""
    found = defaultdict(list)
    for duel in islice(duels(read_hands(path).hands[first:], name), count):
        finest = list(losses(duel, len(LEVELS) - 1))
        for level in range(len(LEVELS) - 1):
            for street, (own, truth) in enumerate(zip(losses(duel, level), finest, strict=True)):
                rows = np.array([own[0], own[1], truth[0], truth[2]])
                found[street, level].append(rows[:, ~np.isnan(rows).any(0)])
    return found


def show(found):
    heading("Street", "Level", "Solves", "Median error", "95th percentile", "False mistakes")
    for (street, level), solves in sorted(found.items()):
        loss, margin, truth, weights = np.hstack(solves)
        errors = (f"{percentile(abs(loss - truth), weights, share):.1f}%" for share in (0.5, 0.95))
        false = weights[(loss > margin) & (truth < 1)].sum() / weights[truth < 1].sum()
        row(("Flop", "Turn", "River")[street], LEVELS[level].name, len(solves), *errors, f"{false:.1%}")


def main(path, name="Pluribus", first="3000", count="14"):
    show(compare(path, name, int(first), int(count)))


if __name__ == "__main__":
    main(*sys.argv[1:])
