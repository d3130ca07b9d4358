"""The `solver` advisor: each heads-up street is solved afresh, from the ranges that the last one left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.base.interrupts import checkpoint
from tankfold.bots import solver_reasons
from tankfold.bots.advisors import Context
from tankfold.bots.duel import Duel, Leg, Turn, duel_until
from tankfold.bots.duel_ranges import TREMBLE, Ranges, for_solving, ranges_after, starting_ranges, with_model
from tankfold.bots.effort import LEVELS, Level, spec_for
from tankfold.bots.planning import plan
from tankfold.cards.combos import combo_index
from tankfold.cards.ranges import Range
from tankfold.game.action import Action
from tankfold.game.advice import IN_THE_MIX, Advice, Option, abstain
from tankfold.game.spot import Spot
from tankfold.learn.ranges.model import RangeModel
from tankfold.solve.charts import Charts
from tankfold.solve.postflop.convergence import Progress, converge
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.lines import Position
from tankfold.solve.postflop.view import View

NAME = "solver"

_MOST_ITERATIONS = 400
_MULTIWAY_ERROR = 10  # percent of the pot; a judgement, as the ranges are rules of thumb

# A hand's advice, by the number of moves before each decision.
Solved = dict[int, Advice]


class Street(NamedTuple):
    """A solved leg."""

    leg: Leg
    level: Level
    engine: Engine
    path: list[Position]  # along the leg's actions
    gap: float  # the exploitability, in percent of the pot
    error: float  # the same for what the game leaves out

    def view(self, turn: Turn) -> View:
        """The tremble shapes what the opponent expects. The player's own hand need not pay for it."""
        return View(self.engine, self.path[: turn.step + 1], obeys_locks=False)


def answer(spot: Spot, context: Context) -> Advice:
    return advise(spot, context.charts, context.versus, context.budget, context.threads, context.ranges)


def advise(
    spot: Spot,
    charts: Charts,
    versus: Range | None,
    budget: float,
    threads: int | None,
    model: RangeModel | None = None,
) -> Advice:
    """`versus` is the opponent's range at the start of this street."""
    duel = duel_until(spot)
    if isinstance(duel, str):
        return abstain(NAME, duel)
    duel = with_model(duel, model)
    (level,) = plan([duel], charts, budget).levels
    return solve_duel(duel, level, charts, threads, versus)[len(spot.moves)]


def solve_duel(
    duel: Duel,
    level: int,
    charts: Charts,
    threads: int | None,
    versus: Range | None = None,
    progress: Progress | None = None,
) -> Solved:
    ranges, solved = starting_ranges(duel, charts), Solved()
    origin = solver_reasons.origin(duel, charts, is_read=versus is not None)
    for at, leg in enumerate(duel.legs):
        if versus is not None and leg is duel.legs[-1]:
            ranges = (versus, ranges[1]) if duel.hero else (ranges[0], versus)
        try:
            street = solve_street(duel, leg, ranges, level, threads, progress)
        except InputError as error:
            refusal = abstain(NAME, f"the solver cannot take this hand: {error}")
            return solved | {len(turn.spot.moves): refusal for rest in duel.legs[at:] for turn in rest.turns}
        solved |= {len(turn.spot.moves): _advice(duel, street, turn, origin) for turn in leg.turns}
        if leg is not duel.legs[-1]:
            ranges = ranges_after(street.engine, street.path)
        del street  # before the next one takes its memory
    return solved


def solve_street(
    duel: Duel, leg: Leg, ranges: Ranges, level: int, threads: int | None, progress: Progress | None = None
) -> Street:
    engine = Engine(spec_for(duel, leg, for_solving(duel, ranges, leg.board), LEVELS[level]), bits=16)
    game = LEVELS[level].games[leg.street - 1]
    progress = progress or (lambda done, expected, _gap: checkpoint(done, expected))
    gap = converge(engine, game.target, max_iterations=_MOST_ITERATIONS, threads=threads, progress=progress)
    path = [Position()]
    for action in leg.actions:
        node = engine.lines.node_at(path[-1])
        path.append(Position(node=node.first + node.actions.index(action)))
    return Street(leg, LEVELS[level], engine, path, gap, game.error + _MULTIWAY_ERROR * duel.was_multiway)


def action_values(street: Street, view: View, player: int) -> NDArray[np.float64]:
    """By action and hand. Calling all-in on the flop stakes too much to be priced on a sample of rivers."""
    values, stack = view.action_values(player), street.leg.stack
    if street.engine.spec.street == 0 and Action("call", stack) in view.node.actions:
        values[view.node.actions.index(Action("call", stack))] = view.showdown_values(player, stack)
    return values


def margins(street: Street, view: View, player: int, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each hand of the player to act, the loss that may be no more than the error of the solve."""
    spec = street.engine.spec
    # An action in the mix is part of the solution, so what it seems to lose is error.
    mixed = np.where(_own_choice(street, view) >= IN_THE_MIX, values.max(0) - values, 0).max(0)
    win, _, lose = spec.payoffs(max(view.node.totals))[player]
    folded, equity = spec.payoffs(view.node.totals[player])[player][2], view.equity(player)
    # What a call risks counts only as far as the showdown is in doubt, so no error excuses folding the nuts.
    at_stake = win - folded + (folded - lose) * np.minimum(1, 3 * np.sqrt(equity * (1 - equity)))
    coarseness = street.error / 100 * at_stake
    return np.asarray(mixed.clip(2 * street.gap / 100 * spec.pot_worth) + coarseness)


def _own_choice(street: Street, view: View) -> NDArray[np.float64]:
    """The strategy without the share that was forced on it."""
    shares, step = view.strategy.copy(), street.path.index(view.position)
    for action in street.engine.spec.played[step : step + 1]:
        shares[view.node.actions.index(action)] -= TREMBLE
    return np.asarray(shares.clip(0) / shares.clip(0).sum(0))


def _advice(duel: Duel, street: Street, turn: Turn, origin: str) -> Advice:
    spot, engine, path = turn.spot, street.engine, street.path[: turn.step + 1]
    view, hand = street.view(turn), int(engine.runouts.places[duel.hero, combo_index(*spot.hole)])
    all_values = action_values(street, view, duel.hero)
    values, shares = all_values[:, hand], _own_choice(street, view)
    if np.isnan(values).any():
        return abstain(NAME, "your cards rule out all that the opponent would play this way")
    base = 0 if spot.payouts else street.leg.stacks[spot.seat] / spot.scale
    options = [
        _option(spot, street.leg, action, round(float(share), 4), float(base + value))
        for action, share, value in zip(view.node.actions, shares[:, hand], values, strict=True)
        if spot.max_to or not action.is_aggressive
    ]
    if turn.played == spot.fold() and not spot.to_call:
        options.append(Option(spot.fold(), 0, base + engine.spec.payoffs(0)[duel.hero][2]))
    held = view.frequencies(duel.hero)
    reasons = [
        solver_reasons.worth(spot, options, engine.spec.pot_worth / 2),
        *solver_reasons.standing(duel, spot, view, hand),
        solver_reasons.mixes(spot, options, shares @ held / held.sum()),
    ]
    for at, option in enumerate(options):
        if option.action.is_aggressive and (option.action == turn.played or at == values.argmax()):
            reply = View(engine, [*path, Position(node=view.node.first + at)])
            reach = reply.reach[1 - duel.hero] * engine.runouts.live(1 - duel.hero, spot.hole)
            answers = reply.strategy @ reach / reach.sum()
            reasons.append(solver_reasons.answer(spot, option.action, reply.node.actions, answers))
    approximate = ", and approximate, as the pot was multiway" * duel.was_multiway
    reasons.append(
        f"{origin} Solved at the {street.level.name} level, to {street.gap:.1f}% of the pot{approximate}."
    )
    return Advice(
        advisor=NAME,
        options=tuple(options),
        unit="prize" if spot.payouts else "chips",
        margin=float(margins(street, view, duel.hero, all_values)[hand]),
        reasons=tuple(reasons),
        assumptions=solver_reasons.assumptions(duel, spot),
        ranges=solver_reasons.ranges(duel, spot, view, engine.runouts.combos),
        scale=spot.scale,
    )


def _option(spot: Spot, leg: Leg, action: Action, share: float, ev: float) -> Option:
    """The action as it is played at the table, where one stack may be deeper than the game's."""
    if not action.is_aggressive:
        real = action if action.kind == "fold" else spot.check_or_call()
        return Option(real, share, ev, real.to if action.to == leg.stack and spot.max_to else None)
    if action.to == leg.stack:
        return Option(spot.all_in(), share, ev, leg.stack)
    return Option(spot.raise_to(action.to), share, ev)
