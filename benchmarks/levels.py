"""How far the solver advisor's coarser levels stray from its finest, on the heads-up streets of real hands.

python benchmarks/levels.py pluribus.tar.gz [PLAYER [FIRST [FLOPS]]]

Every hand of the player's range counts by its frequency, with each action that all the levels have. A false
mistake is an action that a level calls a mistake, where the finest finds it loses under 1% of the pot. Flops
that the finest level cannot solve in 1 GB are left out.
"""

import sys
from collections import defaultdict
from itertools import islice

import numpy as np
from timing import heading, row

from tankfold.bots.duel_ranges import for_solving, ranges_after, starting_ranges
from tankfold.bots.effort import LEVELS, spec_for
from tankfold.bots.solver import action_values, margins, solve_street
from tankfold.formats.reading import read_hands
from tankfold.solve.charts import load_charts
from tankfold.solve.postflop.layout import estimate_bytes
from tankfold.solve.postflop.runouts import Runouts
from tankfold.solve.postflop.tree import Tree
from tankfold.study.grading import Choice, choices_in, duel_in
from tankfold.study.payouts import Stakes

MOST_BYTES = 1e9


def duels(hands, name):
    for hand in hands:
        for seat in (seat for seat, player in enumerate(hand.players) if player.name == name):
            duel, _ = duel_in([c for c in choices_in(hand, seat, Stakes()) if isinstance(c, Choice)])
            if duel and duel.legs[0].street == 1 and fits(duel):
                yield duel


def fits(duel):
    leg = duel.legs[0]
    spec = spec_for(duel, leg, for_solving(duel, starting_ranges(duel, load_charts()), leg.board), LEVELS[-1])
    return estimate_bytes(Tree(spec), Runouts(spec), [], 16) <= MOST_BYTES


def losses(duel, street):
    """By decision, shared action and hand: the loss and the margin in percent of the pot, and a weight."""
    parts = []
    for turn in street.leg.turns:
        view = street.view(turn)
        values, held = action_values(street, view, duel.hero), view.frequencies(duel.hero)
        shared = [not action.is_aggressive or action == turn.played for action in view.node.actions]
        percent = 100 * turn.spot.scale / (street.leg.pot + 2 * max(view.node.totals))
        for loss in (values.max(0) - values)[shared]:
            parts.append(
                [percent * loss, percent * margins(street, view, duel.hero), held / held.sum() / sum(shared)]
            )
    return np.nan_to_num(np.hstack(parts))


def percentile(values, weights, share):
    order = np.argsort(values)
    return values[order][np.searchsorted(np.cumsum(weights[order]), share * weights.sum())]


def main(path, name="Pluribus", first="0", flops="12"):
    found = defaultdict(list)
    for duel in islice(duels(read_hands(path).hands[int(first) :], name), int(flops)):
        ranges = starting_ranges(duel, load_charts())
        for leg in duel.legs:
            finest = solve_street(duel, leg, ranges, len(LEVELS) - 1, None)
            truth, _, weights = losses(duel, finest)
            following = ranges_after(finest.engine, finest.path)
            del finest
            for level in range(len(LEVELS) - 1) if leg.street == 1 else (0, 1) if leg.street == 2 else ():
                loss, margin, _ = losses(duel, solve_street(duel, leg, ranges, level, None))
                found[leg.street, level].append([loss, margin, truth, weights])
            ranges = following
    heading(
        "Street",
        "Level",
        "Solves",
        "Error of a loss, % of the pot: median",
        "95th percentile",
        "False mistakes",
    )
    for (street, level), solves in sorted(found.items()):
        loss, margin, truth, weights = np.hstack(solves)
        errors = (f"{percentile(abs(loss - truth), weights, share):.1f}" for share in (0.5, 0.95))
        false = weights[(loss > margin) & (truth < 1)].sum() / weights[truth < 1].sum()
        row(("Flop", "Turn")[street - 1], LEVELS[level].name, len(solves), *errors, f"{false:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
