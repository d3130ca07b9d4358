"""The `odds` advisor: call or fold where a call closes the action, by equity against a stated range."""

from functools import partial
from math import sqrt
from typing import NamedTuple

from tankfold.bots import words
from tankfold.bots.advisors import Context
from tankfold.bots.reads import LOOSE, TIGHT, USUAL, Read, distrust, learned_read, read_range
from tankfold.bots.showdown import TRIALS, endings, is_exact, needed_equity, pot_shares, win_and_lose
from tankfold.cards.deals import MAX_PLAYERS
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.features.price import pot_odds
from tankfold.game.advice import Advice, NamedRange, Option, Unit, abstain
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.game.worth import MAX_ICM_SEATS, worth_of_endings
from tankfold.learn.ranges.model import RangeModel

NAME = "odds"

_REALISED = (0.65, 1.25)  # with betting to come, how much of its showdown value a hand may really collect


class _Price(NamedTuple):
    equity: float
    call_ev: float
    fold_ev: float


def answer(spot: Spot, context: Context) -> Advice:
    return advise(spot, context.versus, context.ranges)


def advise(spot: Spot, versus: Range | None, model: RangeModel | None = None) -> Advice:
    """`versus` is the range of the last player to bet or raise."""
    if not spot.to_call:
        return abstain(NAME, "there is nothing to call")
    called, folded = spot.table(), spot.table()
    called.act(spot.check_or_call())
    folded.act(spot.fold())
    if called.actor is not None and called.street == spot.street:
        return abstain(NAME, "a call would not close the action")
    if len(spot.opponents) >= MAX_PLAYERS or (spot.payouts and len(spot.stacks) > MAX_ICM_SEATS):
        return abstain(NAME, "there are too many players to price a showdown")

    unused = distrust(model, spot, spot.opponents)
    model = None if unused else model
    reads = {looseness: _reads(spot, versus, model, looseness) for looseness in (USUAL, TIGHT, LOOSE)}
    usual, tight, loose = (_price(spot, read, called, folded) for read in reads.values())
    win, lose = win_and_lose(called, spot.seat, spot.payouts)
    is_final = called.actor is None
    edges = [
        lose + realised * (price.call_ev - lose) - price.fold_ev
        for price in (usual, tight, loose)
        for realised in ((1,) if is_final else _REALISED)
    ]
    edge = usual.call_ev - usual.fold_ev
    margin = max(0.0, edge - min(edges) if edge > 0 else max(edges) - edge)
    margin += 0 if is_exact(spot) else (win - lose) / sqrt(TRIALS)
    unit: Unit = "prize" if spot.payouts else "chips"
    names = positions(spot.setup)
    reasons = [
        words.comparison("calling", usual.call_ev, usual.fold_ev, unit, abs(win - lose) / 1000),
        _explain_price(spot, called, usual.fold_ev),
        f"{words.holding(spot)} has {usual.equity:.1%} equity against "
        + "; and ".join(f"the {names[seat]}'s range: {read.story}" for seat, read in reads[USUAL].items())
        + ".",
    ]
    if reads[TIGHT] != reads[USUAL]:
        flips = (tight.call_ev > tight.fold_ev) != (loose.call_ev > loose.fold_ev)
        reasons.append(
            f"Against tighter play that equity is {tight.equity:.0%} and against looser {loose.equity:.0%}, "
            f"so the answer {'depends on your read' if flips else 'is the same for both'}."
        )
    source = "what your model learned" if model else "rules of thumb"
    guessed = [f"Opponents' ranges are {source}, from their actions alone.", unused] * (
        reads[TIGHT] != reads[USUAL]
    )
    return Advice(
        advisor=NAME,
        unit=unit,
        margin=margin,
        options=(
            Option(spot.fold(), float(edge <= 0), usual.fold_ev),
            Option(spot.check_or_call(), float(edge > 0), usual.call_ev),
        ),
        reasons=tuple(reasons),
        assumptions=(*filter(None, guessed), *_assumptions(spot, is_final=is_final)),
        doubt="" if is_final or abs(edge) > margin else "the betting to come could change the answer",
        ranges=tuple(NamedRange(f"{names[seat]} holds", read.hands) for seat, read in reads[USUAL].items()),
        scale=spot.scale,
    )


def _reads(spot: Spot, versus: Range | None, model: RangeModel | None, looseness: float) -> dict[int, Read]:
    read = partial(learned_read, model) if model else read_range
    reads = {seat: read(spot, seat, looseness) for seat in spot.opponents}
    if versus is not None:
        bettors = [move.seat for move in spot.moves if move.action.is_aggressive and move.seat in reads]
        reads[bettors[-1] if bettors else spot.opponents[-1]] = Read(
            versus, f"{words.summary(versus)}, as given"
        )
    return reads


def _price(spot: Spot, reads: dict[int, Read], called: Table, folded: Table) -> _Price:
    levels, chances = endings(spot, {seat: read.hands for seat, read in reads.items()})
    call_ev, fold_ev = (
        float(chances @ worth_of_endings(table, levels, spot.payouts)[:, spot.seat])
        for table in (called, folded)
    )
    return _Price(float(chances @ pot_shares(spot, levels)), call_ev, fold_ev)


def _explain_price(spot: Spot, called: Table, fold_ev: float) -> str:
    win, lose = win_and_lose(called, spot.seat, ())
    prize = round((win - lose) * spot.scale) - spot.to_call  # the pot, less what this stack cannot win
    in_chips = pot_odds(spot.to_call, prize)
    cost, gain = words.chips(spot, spot.to_call), words.chips(spot, prize)
    text = f"It costs {cost} to win {gain}, which needs {in_chips:.1%} equity"
    in_prize = needed_equity(called, spot.seat, spot.payouts, fold_ev) if spot.payouts else None
    return text + words.risk_premium(in_chips, in_prize) + "."


def _assumptions(spot: Spot, *, is_final: bool) -> tuple[str, ...]:
    notes = {
        "After a call the hand is checked down: implied odds and later bets are not priced.": not is_final,
        "Only calling and folding are priced; a raise may be better than both.": spot.max_to > 0,
        words.ICM_ASSUMPTION: bool(spot.payouts),
    }
    return tuple(note for note, holds in notes.items() if holds)
