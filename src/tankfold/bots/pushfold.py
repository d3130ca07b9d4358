"""The `pushfold` advisor: all-in or fold before the flop, from the equilibrium of the whole table."""

from tankfold.base.errors import InputError
from tankfold.bots import words
from tankfold.bots.showdown import needed_equity
from tankfold.cards.combos import CLASS_NAMES, CLASS_SIZES
from tankfold.cards.preflop import load_tables
from tankfold.cards.ranges import Range
from tankfold.game.action import Action
from tankfold.game.advice import Advice, NamedRange, Option, abstain
from tankfold.game.setup import Setup
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.solve.pushfold import PushFold, PushRange, Where, big_blind_worth, solve
from tankfold.solve.pushfold_tree import MAX_ALL_IN, MAX_PLAYERS

NAME = "pushfold"
MAX_BIG_BLINDS = 20

# In big blinds. `benchmarks/accuracy.py` measures the errors that the margins cover.
_GAP = 5e-4
_MARGIN_HEADS_UP, _MARGIN = 0.02, 0.05
_MARGIN_PER_BLIND_AT_RISK = 0.005
_NEVER = 1e-5  # the reach below which the equilibrium says nothing about what an opponent holds


def advise(spot: Spot, versus: Range | None) -> Advice:
    """`versus` is the range of those who are all-in already, or if nobody is, of those who may call."""
    if reason := _out_of_scope(spot):
        return abstain(NAME, reason)
    shovers = [move.seat for move in spot.moves if move.action.kind != "fold"]
    behind = [seat for seat in spot.opponents if seat not in shovers and spot.stacks[seat]]
    posted = [seat for seat in spot.opponents if seat not in shovers and not spot.stacks[seat]]
    if len(shovers + posted) >= MAX_ALL_IN or (len(posted) > 1 and behind + shovers):
        return abstain(NAME, f"push/fold allows at most {MAX_ALL_IN} players all-in")
    blind = big_blind_worth(spot.setup, spot.payouts)
    fixed: dict[Where, Range] = {}
    if versus is not None:
        fixed = {(seat, _before(spot, seat, shovers + posted)): versus for seat in shovers}
        fixed = fixed or {(seat, _before(spot, seat, [spot.seat, *posted])): versus for seat in behind}
    solution = solve(spot.setup, spot.payouts, fixed, _GAP * blind)
    try:
        own = solution.range_for(spot.seat, _before(spot, spot.seat, shovers + posted))
    except InputError:
        return abstain(NAME, "push/fold has no such decision")
    if own.reach < _NEVER:
        return abstain(NAME, "an opponent went all-in where the equilibrium never does, so it gives no range")

    hand = spot.hole.name
    push, push_ev, fold_ev = own.hands[hand], own.push_ev[hand], own.fold_ev[hand]
    at_risk = spot.effective_stack / spot.setup.bet_sizes[0]
    margin = _MARGIN_HEADS_UP if len(spot.stacks) == 2 else _MARGIN + _MARGIN_PER_BLIND_AT_RISK * at_risk
    margin = margin * blind + own.regret
    if abs(push_ev - fold_ev) > margin:
        push = float(push_ev > fold_ev)
    facing = [solution.range_for(seat, _before(spot, seat, shovers + posted)) for seat in shovers]
    callers = [
        solution.range_for(seat, _before(spot, seat, [spot.seat, *shovers, *posted]))
        for seat in behind
        if len(shovers + posted) + 1 < MAX_ALL_IN
    ]
    verb = "calling" if spot.all_in().kind == "call" else "going all-in"
    return Advice(
        advisor=NAME,
        unit=solution.unit,
        margin=margin,
        options=(
            Option(spot.fold(), 1 - push, fold_ev),
            Option(spot.all_in(), push, push_ev, alike_from=_committing(spot.table())),
        ),
        reasons=(
            words.comparison(verb, push_ev, fold_ev, solution.unit, margin),
            *_explain_facing(spot, solution, facing, fold_ev),
            *_explain_callers(spot, solution, callers, opened=bool(facing or posted)),
            f"From the {solution.positions[spot.seat]}, with {words.big_blinds(spot, spot.effective_stack)} "
            f"effective, the best play here goes in with {words.summary(own.range)}; {hand} is "
            f"{'on the edge' if abs(push_ev - fold_ev) <= margin else 'one' if push else 'not one'} of them.",
        ),
        assumptions=_assumptions(spot, versus),
        ranges=(
            NamedRange(f"{solution.positions[spot.seat]} (you) goes in", own.range, own=True),
            *(NamedRange(f"{solution.positions[r.seat]} went in", r.range) for r in facing),
            *(NamedRange(f"{solution.positions[r.seat]} calls", r.range) for r in callers if not facing),
        ),
        scale=spot.scale,
    )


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
    """The street total from which the actor is as good as all-in: half of what it can lose."""
    totals = [bet + stack for bet, stack in zip(table.bets, table.stacks, strict=True)]
    seat = table.actor or 0
    deepest = max(total for other, total in enumerate(totals) if other != seat and table.in_hand[other])
    stake = min(totals[seat], deepest)
    return min(table.all_in().to, max((stake + 1) // 2, min(stake, table.setup.big_blind + 1)))


def _before(spot: Spot, seat: int, seats: list[int]) -> tuple[int, ...]:
    return tuple(other for other in seats if _turn(spot.setup, other) < _turn(spot.setup, seat))


def _turn(setup: Setup, seat: int) -> int:
    return (seat - setup.last_blind - 1) % len(setup.stacks)


def _against(hand: str, hands: Range) -> tuple[float, float]:
    """How often an opponent holds one of these hands when we hold ours, and our equity then."""
    tables, own = load_tables("two_way"), CLASS_NAMES.index(hand)
    dealt = tables["apart"][own] * CLASS_SIZES
    held = dealt * hands.grid()
    shares = (1 + tables["win"][own] - tables["win"][:, own]) / 2
    return float(held.sum() / dealt.sum()), float(held @ shares / max(held.sum(), 1e-12))


def _explain_facing(spot: Spot, solution: PushFold, facing: list[PushRange], fold_ev: float) -> list[str]:
    hand = spot.hole.name
    reasons = [
        f"The {solution.positions[shove.seat]} {'is taken to go' if shove.fixed else 'should go'} in with "
        f"{words.summary(shove.range)}; against that alone, {hand} has "
        f"{_against(hand, shove.range)[1]:.1%} equity."
        for shove in facing
    ]
    table = spot.table()
    table.act(spot.all_in())
    while table.actor is not None:
        table.act(Action("fold"))
    if len(facing) != 1 or sum(table.in_hand) != 2:
        return reasons
    in_chips = needed_equity(table, spot.seat, (), _stack_after_folding(spot))
    in_prize = needed_equity(table, spot.seat, spot.payouts, fold_ev) if spot.payouts else None
    if in_chips is None:
        return reasons
    need = f"{'If the rest fold, the' if len(spot.opponents) > 1 else 'The'} pot odds ask for {in_chips:.1%}"
    return [*reasons, need + words.risk_premium(in_chips, in_prize) + "."]


def _stack_after_folding(spot: Spot) -> float:
    setup = spot.setup
    return (spot.stacks[spot.seat] + setup.stacks[spot.seat] - setup.stacks_in_play[spot.seat]) / spot.scale


def _explain_callers(spot: Spot, solution: PushFold, callers: list[PushRange], *, opened: bool) -> list[str]:
    if not callers:
        return []
    hand, folds, called, won = spot.hole.name, 1.0, 0.0, 0.0
    for caller in callers:
        chance, share = _against(hand, caller.range)
        called, won, folds = called + folds * chance, won + folds * chance * share, folds * (1 - chance)
    names = words.listed([solution.positions[caller.seat] for caller in callers])
    if opened:
        return [f"Behind you, the {names} will come in as well {1 - folds:.0%} of the time."]
    who = (
        f"The {names} calls with {words.summary(callers[0].range)} and folds"
        if len(callers) == 1
        else "Everybody folds"
    )
    showdown = f"; when called, {hand} has {won / called:.0%} equity" if called > 1e-4 else ""
    return [
        f"{who} {folds:.0%} of the time, which wins the {words.chips(spot, spot.pot)} in the pot{showdown}."
    ]


def _assumptions(spot: Spot, versus: Range | None) -> tuple[str, ...]:
    others = (
        "play the equilibrium"
        if versus is None
        else "hold the given range, and otherwise play the equilibrium"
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
        notes.append("Stacks are valued by ICM, which ignores skill and the blinds to come.")
    return tuple(notes)
