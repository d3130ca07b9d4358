"""The `pushfold` advisor: all-in or fold before the flop, from the equilibrium of the whole table."""

from dataclasses import replace

from tankfold.base.errors import InputError
from tankfold.bots.advisors import Context
from tankfold.bots.pushfold_reasons import Seats, explain
from tankfold.bots.reads import effective_total
from tankfold.bots.words import ICM_ASSUMPTION
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cards.equity import equity
from tankfold.cards.ranges import Range
from tankfold.game.advice import Advice, NamedRange, Option, abstain
from tankfold.game.setup import Setup
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.solve.pushfold import NO_SUITS, PushRange, Where, big_blind_worth, solve
from tankfold.solve.pushfold_threeway import table_equity
from tankfold.solve.pushfold_tree import MAX_ALL_IN, MAX_PLAYERS

NAME = "pushfold"
MAX_BIG_BLINDS = 20

# In big blinds. `benchmarks/accuracy.py` measures the errors that the margins are to cover.
_GAP = 5e-4
_GAP_FIRST_IN = 2e-3  # at six or more seats, where the margin is wide and going in first settles early
_MARGIN_HEADS_UP = 0.02
_MARGIN_PER_SEAT = {"first": 0.022, "calling": 0.035}  # for each seat beyond two, with 10 big blinds at risk

_NEVER = 1e-3  # percent of hands; so narrow a range says nothing about what an opponent holds
_NARROW = 3  # percent of hands
_TRIALS, _TABLE_ERROR = 200_000, 0.01  # of the pot; the sample's own error is about a tenth of that

# Deep stacks would go all-in only with the very best hands if that were their one way into a pot. So they
# play for MAX_BIG_BLINDS, and the margin of a call covers their playing for any of these instead.
_OTHER_DEPTHS = (10, 30)


def answer(spot: Spot, context: Context) -> Advice:
    return advise(spot, context.versus)


def advise(spot: Spot, versus: Range | None) -> Advice:
    """`versus` is the range of those who are all-in already, or if nobody is, of those who may call."""
    found = _equilibrium(spot, versus)
    if isinstance(found, str):
        return abstain(NAME, found)
    setup, seats, margin = found
    doubt = ""
    if setup != spot.setup and any(_is_guessed(setup, shove) for shove in seats.facing):
        swing = _swing(spot, seats)
        margin += swing
        doubt = "the answer depends on a deep opponent's range" if swing > abs(_edge(spot, seats)) else ""
    return replace(_advice(spot, seats, margin), assumptions=_assumptions(spot, setup, seats), doubt=doubt)


def clear_edges(spot: Spot) -> dict[str, float]:
    """What going in gains here, for each starting hand where the gain or loss is beyond the margin."""
    found = _equilibrium(spot, None)
    if isinstance(found, str):
        return {}
    _, seats, margin = found
    folding = seats.own.fold_ev
    edges = {hand: ev - folding[hand] for hand, ev in seats.own.push_ev.items()}
    return {hand: edge for hand, edge in edges.items() if abs(edge) > margin}


def _equilibrium(spot: Spot, versus: Range | None) -> tuple[Setup, Seats, float] | str:
    """The set-up that was solved, the spot's part of the solution, and its margin; or why there is none."""
    is_deep_pot = _is_deep_pot(spot)
    setup = spot.setup if is_deep_pot else _capped(spot.setup, MAX_BIG_BLINDS)
    if reason := _out_of_scope(spot) or _not_push_or_fold(spot, setup):
        return reason
    if versus is not None and versus.names_suits:
        return NO_SUITS
    if versus is None and is_deep_pot:
        return f"opponents can play for over {MAX_BIG_BLINDS} big blinds, and no range is given"
    seats = _solve(spot, setup, versus)
    if isinstance(seats, str):
        return seats
    margin = _margin(spot, is_calling=bool(seats.facing)) * big_blind_worth(setup, spot.payouts)
    return setup, seats, margin + seats.own.regret


def _solve(spot: Spot, setup: Setup, versus: Range | None) -> Seats | str:
    """The spot's part of the equilibrium of this set-up, or why it has none."""
    shovers = [move.seat for move in spot.moves if move.action.kind != "fold"]
    behind = [seat for seat in spot.opponents if seat not in shovers and spot.stacks[seat]]
    all_in = [seat for seat in spot.opponents if seat not in behind]
    if len(all_in) >= MAX_ALL_IN or (len(all_in) - len(shovers) > 1 and behind + shovers):
        return f"push/fold allows at most {MAX_ALL_IN} players all-in"
    if all_in and not spot.to_call:
        return "a check could reach the showdown for nothing, which push/fold does not price"
    facing = [(seat, _before(spot, seat, all_in)) for seat in shovers]
    can_follow = behind if len(all_in) + 1 < MAX_ALL_IN else []
    callers = [(seat, _before(spot, seat, [spot.seat, *all_in])) for seat in can_follow]
    fixed: dict[Where, Range] = {}
    if versus is not None:
        fixed = dict.fromkeys(facing or [where for where in callers if _must_pay(spot, where[0])], versus)

    gap = _GAP if shovers or len(spot.stacks) < 6 else _GAP_FIRST_IN
    target = gap * big_blind_worth(setup, spot.payouts) if len(spot.stacks) > 2 else None
    solution = solve(setup, spot.payouts, fixed, target)
    by_place = {(found.seat, frozenset(found.all_in)): found for found in solution.ranges}

    def ranges_at(places: list[tuple[int, tuple[int, ...]]]) -> list[PushRange]:
        return [by_place[key] for seat, earlier in places if (key := (seat, frozenset(earlier))) in by_place]

    own = ranges_at([(spot.seat, _before(spot, spot.seat, all_in))])
    if not own or own[0].forced:
        return "push/fold has no such decision"
    seats = Seats(solution.positions, own[0], ranges_at(facing), ranges_at(callers))
    if any(shove.percent < _NEVER for shove in seats.facing):
        return "an opponent went all-in where the equilibrium never does, so it has no range"
    return _beyond_the_table(spot, seats.facing) or seats


def _beyond_the_table(spot: Spot, facing: list[PushRange]) -> str:
    """The compressed table of three-way pots can be far off against narrow ranges, so real cards check it."""
    if len(facing) < 2 or min(shove.percent for shove in facing) > _NARROW:
        return ""
    second, third = (shove.range for shove in facing)
    try:
        real = equity(spot.hole, second, third, trials=_TRIALS, seed=0, threads=1).equity[0]
    except InputError:
        return "the two all-in ranges cannot be dealt together with the player's cards"
    if (
        abs(table_equity(CLASS_NAMES.index(spot.hole.name), second.grid(), third.grid()) - real)
        > _TABLE_ERROR
    ):
        return "push/fold's table of three-way pots is too coarse for such narrow ranges"
    return ""


def _cap(setup: Setup, big_blinds: float) -> int:
    """Dead posts come on top, or a stack that pays one would no longer cover the others of this depth."""
    dead = max((post.chips for post in setup.posts if post.kind in ("table-ante", "dead")), default=0)
    return round(big_blinds * setup.bet_sizes[0]) + dead


def _capped(setup: Setup, big_blinds: float) -> Setup:
    """The set-up with a cap, if two seats could play for more than this."""
    cap = _cap(setup, big_blinds)
    return replace(setup, cap=cap) if sorted(setup.stacks_in_play)[-2] > cap else setup


def _is_deep_pot(spot: Spot) -> bool:
    """Whether a bet above the cap is in and a second opponent has matched it or can, so that no cap holds."""
    cap, starts = _cap(spot.setup, MAX_BIG_BLINDS), spot.setup.stacks_in_play
    return max(spot.bets) > cap and sum(starts[seat] > cap for seat in spot.opponents) > 1


def _is_guessed(setup: Setup, shove: PushRange) -> bool:
    """Whether the range is one that the cap made."""
    return not shove.fixed and setup.stacks[shove.seat] > setup.cap


def _swing(spot: Spot, seats: Seats) -> float:
    """How far the edge moves towards the other answer if the deep stacks play for less or for more."""
    edge, at_risk = _edge(spot, seats), spot.effective_stack / spot.setup.bet_sizes[0]
    others = [_solve(spot, _capped(spot.setup, max(depth, at_risk)), None) for depth in _OTHER_DEPTHS]
    edges = [edge, *(_edge(spot, other) for other in others if isinstance(other, Seats))]
    return edge - min(edges) if edge > 0 else max(edges) - edge


def _edge(spot: Spot, seats: Seats) -> float:
    return seats.own.push_ev[spot.hole.name] - seats.own.fold_ev[spot.hole.name]


def _advice(spot: Spot, seats: Seats, margin: float) -> Advice:
    own, hand, names = seats.own, spot.hole.name, seats.names
    push_ev, fold_ev = own.push_ev[hand], own.fold_ev[hand]
    push = own.hands[hand] if abs(push_ev - fold_ev) <= margin else float(push_ev > fold_ev)
    give_up = spot.fold()
    if not spot.to_call:
        # A check is worth at least a fold. That bound settles it only where the push is worth less.
        push = float(push_ev > fold_ev)
        give_up = spot.fold() if push else spot.check_or_fold()
    return Advice(
        advisor=NAME,
        unit="prize" if spot.payouts else "chips",
        margin=margin,
        options=(
            Option(give_up, 1 - push, fold_ev),
            Option(spot.all_in(), push, push_ev, alike_from=_committing(spot.table())),
        ),
        reasons=explain(spot, seats, margin),
        ranges=(
            NamedRange(f"{names[spot.seat]} (you) goes in", own.range, own=True),
            *(NamedRange(f"{names[shove.seat]} went in", shove.range) for shove in seats.facing),
            *(
                NamedRange(f"{names[call.seat]} calls", call.range)
                for call in seats.callers
                if not seats.facing
            ),
        ),
        scale=spot.scale,
    )


def _margin(spot: Spot, *, is_calling: bool) -> float:
    per_seat = _MARGIN_PER_SEAT["calling" if is_calling else "first"]
    at_risk = spot.effective_stack / spot.setup.bet_sizes[0]
    return _MARGIN_HEADS_UP + per_seat * (len(spot.stacks) - 2) * (0.5 + at_risk / 20)


def _out_of_scope(spot: Spot) -> str:
    if spot.street:
        return "push/fold is for decisions before the flop"
    if spot.setup.limit != "no-limit":
        return "push/fold is for no-limit games"
    if len(spot.stacks) > MAX_PLAYERS:
        return f"push/fold is for at most {MAX_PLAYERS} players"
    if spot.effective_stack > MAX_BIG_BLINDS * spot.setup.bet_sizes[0]:
        return f"the effective stack is above {MAX_BIG_BLINDS} big blinds"
    return ""


def _not_push_or_fold(spot: Spot, setup: Setup) -> str:
    table = Table(spot.setup)
    for move in spot.moves:
        if move.seat == spot.seat:
            return "the player is in the pot already"
        if move.seat != table.actor:
            return "a player folded out of turn"
        if move.action.kind != "fold" and move.action.to < _committing(table, setup.cap):
            return "the pot was entered with a limp or a small raise"
        table.replay(move)
    return ""


def _committing(table: Table, cap: int = 0) -> int:
    """The street total from which the actor is as good as all-in: half of what it can lose, but no limp."""
    stake = effective_total(table, table.actor or 0)
    stake = min(stake, cap or stake)
    return min(table.all_in().to, max((stake + 1) // 2, min(stake, table.setup.big_blind + 1)))


def _must_pay(spot: Spot, seat: int) -> bool:
    """Whether a seat would have anything to call if the player went all-in."""
    return spot.bets[seat] < spot.all_in().to


def _before(spot: Spot, seat: int, seats: list[int]) -> tuple[int, ...]:
    def turn(of: int) -> int:
        return (of - spot.setup.last_blind - 1) % len(spot.stacks)

    return tuple(other for other in seats if turn(other) < turn(seat))


def _assumptions(spot: Spot, setup: Setup, seats: Seats) -> tuple[str, ...]:
    is_given = any(found.fixed for found in seats.facing + seats.callers)
    others = (
        "hold the given range, and otherwise play the equilibrium" if is_given else "play the equilibrium"
    )
    notes = [
        f"Everybody goes all-in or folds, and opponents {others}. Limps and small raises are not priced."
    ]
    table = Table(spot.setup)
    for move in spot.moves:
        if move.action.kind != "fold" and move.action != table.all_in():
            notes.append("A call or raise for at least half of the effective stack counts as all-in.")
            break
        table.replay(move)
    if setup != spot.setup:
        notes.append(
            f"Stacks above {MAX_BIG_BLINDS} big blinds play for {MAX_BIG_BLINDS} and keep the rest, "
            "with the ranges of that depth."
        )
    if not spot.to_call:
        notes.append("Checking is free, so never fold. A check is worth what a fold is, or more.")
    if spot.payouts:
        notes.append(ICM_ASSUMPTION)
    return tuple(notes)
