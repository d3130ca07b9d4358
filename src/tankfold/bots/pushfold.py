"""The `pushfold` advisor: all-in or fold before the flop, from the equilibrium of the whole table."""

from tankfold.bots.pushfold_reasons import Seats, explain
from tankfold.bots.words import ICM_ASSUMPTION
from tankfold.cards.ranges import Range
from tankfold.game.advice import Advice, NamedRange, Option, abstain
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.solve.pushfold import PushRange, Where, big_blind_worth, solve
from tankfold.solve.pushfold_tree import MAX_ALL_IN, MAX_PLAYERS

NAME = "pushfold"
MAX_BIG_BLINDS = 20

# In big blinds. `benchmarks/accuracy.py` measures the errors that the margins are to cover.
_GAP = 5e-4
_MARGIN_HEADS_UP = 0.02
_MARGIN_PER_SEAT = {"first": 0.022, "calling": 0.035}  # for each seat beyond two, with 10 big blinds at risk

_NEVER = 1e-3  # percent of hands; so narrow a range says nothing about what an opponent holds


def advise(spot: Spot, versus: Range | None) -> Advice:
    """`versus` is the range of those who are all-in already, or if nobody is, of those who may call."""
    if reason := _out_of_scope(spot):
        return abstain(NAME, reason)
    shovers = [move.seat for move in spot.moves if move.action.kind != "fold"]
    behind = [seat for seat in spot.opponents if seat not in shovers and spot.stacks[seat]]
    all_in = [seat for seat in spot.opponents if seat not in behind]
    if len(all_in) >= MAX_ALL_IN or (len(all_in) - len(shovers) > 1 and behind + shovers):
        return abstain(NAME, f"push/fold allows at most {MAX_ALL_IN} players all-in")
    facing = [(seat, _before(spot, seat, all_in)) for seat in shovers]
    can_follow = behind if len(all_in) + 1 < MAX_ALL_IN else []
    callers = [(seat, _before(spot, seat, [spot.seat, *all_in])) for seat in can_follow]
    fixed: dict[Where, Range] = {}
    if versus is not None:
        fixed = dict.fromkeys(facing or [where for where in callers if _must_pay(spot, where[0])], versus)

    blind = big_blind_worth(spot.setup, spot.payouts)
    solution = solve(spot.setup, spot.payouts, fixed, _GAP * blind if len(spot.stacks) > 2 else None)
    by_place = {(found.seat, frozenset(found.all_in)): found for found in solution.ranges}

    def ranges_at(places: list[tuple[int, tuple[int, ...]]]) -> list[PushRange]:
        return [by_place[key] for seat, earlier in places if (key := (seat, frozenset(earlier))) in by_place]

    own = ranges_at([(spot.seat, _before(spot, spot.seat, all_in))])
    if not own or own[0].forced:
        return abstain(NAME, "push/fold has no such decision")
    seats = Seats(solution.positions, own[0], ranges_at(facing), ranges_at(callers))
    if any(shove.percent < _NEVER for shove in seats.facing):
        return abstain(NAME, "an opponent went all-in where the equilibrium never does, so it has no range")
    margin = _margin(spot, is_calling=bool(shovers)) * blind + seats.own.regret
    return _advice(spot, seats, margin, is_given=versus is not None)


def _advice(spot: Spot, seats: Seats, margin: float, *, is_given: bool) -> Advice:
    own, hand, names = seats.own, spot.hole.name, seats.names
    push_ev, fold_ev = own.push_ev[hand], own.fold_ev[hand]
    push = own.hands[hand] if abs(push_ev - fold_ev) <= margin else float(push_ev > fold_ev)
    return Advice(
        advisor=NAME,
        unit="prize" if spot.payouts else "chips",
        margin=margin,
        options=(
            Option(spot.fold(), 1 - push, fold_ev),
            Option(spot.all_in(), push, push_ev, alike_from=_committing(spot.table())),
        ),
        reasons=explain(spot, seats, margin),
        assumptions=_assumptions(spot, is_given=is_given),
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
    table = Table(spot.setup)
    for move in spot.moves:
        if move.seat == spot.seat:
            return "the player is in the pot already"
        if move.seat != table.actor:
            return "a player folded out of turn"
        if move.action.kind != "fold" and move.action.to < _committing(table):
            return "the pot was entered with a limp or a small raise"
        table.replay(move)
    return "" if spot.to_call else "there is nothing to call"


def _committing(table: Table) -> int:
    """The street total from which the actor is as good as all-in: half of what it can lose, but no limp."""
    totals = [bet + stack for bet, stack in zip(table.bets, table.stacks, strict=True)]
    seat = table.actor or 0
    deepest = max(total for other, total in enumerate(totals) if other != seat and table.in_hand[other])
    stake = min(totals[seat], deepest)
    return min(table.all_in().to, max((stake + 1) // 2, min(stake, table.setup.big_blind + 1)))


def _must_pay(spot: Spot, seat: int) -> bool:
    """Whether a seat would have anything to call if the player went all-in."""
    return spot.bets[seat] < spot.all_in().to


def _before(spot: Spot, seat: int, seats: list[int]) -> tuple[int, ...]:
    def turn(of: int) -> int:
        return (of - spot.setup.last_blind - 1) % len(spot.stacks)

    return tuple(other for other in seats if turn(other) < turn(seat))


def _assumptions(spot: Spot, *, is_given: bool) -> tuple[str, ...]:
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
    if spot.payouts:
        notes.append(ICM_ASSUMPTION)
    return tuple(notes)
