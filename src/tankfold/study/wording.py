"""A review in words, for the terminal and the report alike."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, Protocol

from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.features.position import positions
from tankfold.game.action import STREETS, Action, Move
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.study.grading import Decision, Judgement
from tankfold.study.review import Review


class Unjudged(Protocol):
    @property
    def street(self) -> str: ...
    @property
    def reason(self) -> str: ...


class Ledger(NamedTuple):
    """The mistakes that were priced in one unit. Different units are never added up or ranked together."""

    unit: str
    mistakes: list[Decision]

    @property
    def total(self) -> str:
        return f"{words.amount(sum(decision.loss or 0 for decision in self.mistakes))} {self.unit}"


def ledgers(review: Review) -> list[Ledger]:
    """Prize money first."""
    groups: dict[str, list[Decision]] = {}
    for decision in sorted(review.decisions, key=lambda decision: decision.unit != "prize"):
        if decision.verdict == "mistake":
            groups.setdefault(unit_of(decision), []).append(decision)
    return [Ledger(*group) for group in groups.items()]


def off_chart(review: Review) -> list[Decision]:
    """The deepest into a hand first, where most is at stake."""
    strays = (decision for decision in review.decisions if decision.verdict == "off-chart")
    return sorted(strays, key=lambda decision: -decision.spot.pot / decision.spot.setup.bet_sizes[0])


def unit_of(decision: Judgement) -> str:
    if decision.unit == "prize":
        return f"{decision.currency} in prize money".strip()
    return decision.currency or "chips"


def cost(decision: Judgement) -> str:
    if decision.loss is None:
        return f"off {_standard(decision.advice.advisor)}"
    blinds = words.big_blinds(decision.spot, decision.loss * decision.spot.scale)
    text = f"lost {words.amount(decision.loss)} {unit_of(decision)}"
    return text if decision.unit == "prize" else f"{text} ({blinds})"


def instead(decision: Judgement) -> str:
    """`better: fold`."""
    source = _standard(decision.advice.advisor).replace("charts", "chart")
    return f"{source if decision.loss is None else 'better'}: {action_text(decision.spot, decision.best)}"


def standard(review: Review) -> str:
    """What the decisions without a price were compared with."""
    return _standard(review.advisor) if review.advisor else "the preflop charts"


def _standard(advisor: str) -> str:
    return {"chart": "the charts", "expert": "the strategy"}.get(advisor, f"the play of {advisor}")


def coverage(review: Review) -> str:
    verdicts = Counter(decision.verdict for decision in review.decisions)
    total = counted(len(review.decisions) + len(review.ungraded), "decision")
    if review.advisor and all(decision.loss is None for decision in review.decisions):
        return (
            f"Compared {len(review.decisions):,} of {total} in {counted(review.hands, 'hand')} with "
            f"{standard(review)}: {verdicts['best']:,} follow it, {verdicts['off-chart']:,} do not."
        )
    return (
        f"Graded {len(review.decisions):,} of {total} in {counted(review.hands, 'hand')}: "
        f"{verdicts['best']:,} best, {verdicts['close']:,} too close to call, "
        f"{counted(verdicts['mistake'], 'mistake')}, {verdicts['off-chart']:,} off {standard(review)}."
    )


def why_ungraded(ungraded: Iterable[Unjudged]) -> list[tuple[str, int]]:
    return Counter(
        f"{'before' if u.street == 'preflop' else 'after'} the flop, {u.reason}" for u in ungraded
    ).most_common()


def action_text(spot: Spot, action: Action) -> str:
    """An action of the player to act: `fold`, `call 400`, `all-in 1,500`."""
    if not action.to:
        return action.kind
    added = action.to - spot.bets[spot.seat]
    if added == spot.stacks[spot.seat]:
        return (
            f"call {words.chips(spot, added)} (all-in)"
            if action.kind == "call"
            else f"all-in {words.chips(spot, action.to)}"
        )
    name = "raise to" if action.kind == "raise" else action.kind
    return f"{name} {words.chips(spot, added if action.kind == 'call' else action.to)}"


def situation(spot: Spot) -> str:
    """`BTN with 8.5 big blinds, 4 players, blinds 100/200`."""
    setup = spot.setup
    blinds = f"{words.chips(spot, setup.small_blind)}/{words.chips(spot, setup.big_blind)}"
    antes = [post.chips for post in setup.posts if post.kind in ("ante", "table-ante")]
    ante = f", ante {words.chips(spot, max(antes))}" if antes else ""
    return (
        f"{positions(setup)[spot.seat]} with {words.big_blinds(spot, setup.stacks[spot.seat])}, "
        f"{len(setup.stacks)} players, blinds {blinds}{ante}"
    )


def story(spot: Spot) -> list[str]:
    """The betting so far, a line for each street, without the folds before the flop."""
    names = list(positions(spot.setup))
    names[spot.seat] = "you"
    lines = []
    for street, moves in groupby(spot.moves, key=lambda move: move.street):
        told = [_tell(spot, names[m.seat], m) for m in moves if street or m.action.kind != "fold"]
        lines.append(f"{STREETS[street].capitalize()}: {', '.join(told) or 'folded to you'}.")
    posted = [names[seat] for seat, stack in enumerate(Table(spot.setup).stacks) if not stack]
    forced = [f"All-in from posting: {words.listed(posted)}."] if posted else []
    return forced + (lines or ["Preflop: you are first to act."])


def _tell(spot: Spot, name: str, move: Move) -> str:
    kind, to = move.action
    size = f"{' to' if kind == 'raise' else ''} {words.chips(spot, to)}" if move.action.is_aggressive else ""
    return f"{name} {kind}{'' if name == 'you' else 's'}{size}{' (all-in)' if move.all_in else ''}"
