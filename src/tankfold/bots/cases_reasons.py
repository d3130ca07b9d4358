"""The cases behind a piece of advice, in words."""

from collections import Counter

import numpy as np

from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.cards.card import Cards
from tankfold.cases.case import CALL, FOLD, NO_CARD, RAISE, SHOWN, Cases
from tankfold.cases.reasoner import ENOUGH, Answer
from tankfold.cases.situation import price_in
from tankfold.cases.starter import STARTER
from tankfold.game.spot import Spot

_LISTED, _NAMED = 5, 3
_NOTABLE = 0.1  # a change in an action's share


def reasons(spot: Spot, answer: Answer) -> tuple[str, ...]:
    cases, (votes, mix) = answer.source.recalled.cases, answer.verdict
    verbs, counts = _verbs(spot), np.bincount(cases["action"], minlength=3).tolist()
    kinds = sorted((kind for kind in (FOLD, CALL, RAISE) if counts[kind]), key=lambda kind: -counts[kind])
    done = words.listed([f"{verbs[kind]} {counted(counts[kind], 'time')}" for kind in kinds])
    lines = [
        f"You hold {words.holding(spot)}.",
        f"In the {len(cases)} most similar spots, {_players(cases)} {done}. The nearer ones count for more.",
    ]
    if results := [
        _result(cases, kind, verbs[kind]) for kind in kinds if kind != FOLD and counts[kind] >= ENOUGH
    ]:
        lines.append(f"From there on, with luck taken out, {words.listed(results)}.")
    if own := len(answer.own.cases):
        lines.append(
            f"The results of {counted(own, 'case')} of the bot's own play count too, the nearer the more."
        )
    moved = max((FOLD, CALL, RAISE), key=lambda kind: mix[kind] - votes[kind])
    if mix[moved] - votes[moved] >= _NOTABLE:
        action = ("folding", "calling" if spot.to_call else "checking", "betting or raising")[moved]
        lines.append(f"Adapted and revised, {action} goes from {votes[moved]:.0%} to {mix[moved]:.0%}.")
    return (*lines, *(_case(cases[at : at + 1], verbs) for at in range(min(_LISTED, len(cases)))))


def assumptions(spot: Spot, answer: Answer) -> tuple[str, ...]:
    base = answer.source.base
    origin = (
        "The cases are the starter base, played by Tankfold's bots: you have none like this spot. "
        "Add some with tankfold cases learn."
        if base.name == STARTER
        else f"The base has {counted(len(base.cases), 'case')}, and is as good as the players who made them."
    )
    return (origin, *["Cases take no account of the prizes."] * bool(spot.payouts))


def doubt(answer: Answer) -> str:
    if answer.source.pool == SHOWN:
        return "these players' cards are known only from showdowns, so their folds are missing"
    return "" if answer.source.is_near else f"fewer than {ENOUGH} of these cases are close to this spot"


def _verbs(spot: Spot) -> tuple[str, str, str]:
    return "folded", "called" if spot.to_call else "checked", "raised" if any(spot.bets) else "bet"


def _text(field: bytes) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in field.decode(errors="replace"))


def _players(cases: Cases) -> str:
    names = [_text(name) for name, _ in Counter(cases["player"].tolist()).most_common()]
    if len(names) > _NAMED:
        names[_NAMED - 1 :] = [f"{len(names) - _NAMED + 1} others"]
    return words.listed(names)


def _result(cases: Cases, kind: int, verb: str) -> str:
    results = cases["result"][cases["action"] == kind].astype(np.float64)
    mean, error = results.mean(), results.std(ddof=1) / np.sqrt(len(results))
    return f"those who {verb} made {mean:+.1f} pots (standard error {error:.1f})"


def _case(one: Cases, verbs: tuple[str, str, str]) -> str:
    """`Case: Ann (hand 12) with AhKd on Kc7d2s, needing 25% to call, raised 75% of the pot.`"""
    case = one[0]
    cards = [card for card in case["cards"].tolist() if card != NO_CARD]
    held = str(Cards(cards[:2])) + (f" on {Cards(cards[2:])}" if cards[2:] else "")
    price = f", needing {price_in(one['traits'])[0]:.0%} to call," if case["context"] % 2 else ""
    size = f" {case['size']:.0%} of the pot" if case["action"] == RAISE else ""
    hand = f" (hand {_text(case['hand'])})" if case["hand"] else ""
    return f"Case: {_text(case['player'])}{hand} with {held}{price} {verbs[case['action']]}{size}."
