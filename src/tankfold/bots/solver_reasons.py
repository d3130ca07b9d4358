"""A solved decision in words."""

from collections.abc import Iterable, Sequence

import numpy as np

from tankfold.bots import words
from tankfold.bots.duel import Duel
from tankfold.bots.reads import model_story
from tankfold.cards.combos import COMBOS
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.features.price import pot_odds, pot_within
from tankfold.game.action import STREETS, Action
from tankfold.game.advice import NamedRange, Option
from tankfold.game.spot import Spot
from tankfold.solve.charts import Charts
from tankfold.solve.postflop.view import View

_RARE = 0.02  # of the likeliest hand's weight
_DOING = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting", "raise": "raising to"}


def worth(spot: Spot, options: Sequence[Option], size: float) -> str:
    """`size` is that of a difference that matters."""
    best, *others = sorted(options, key=lambda option: (-(option.ev or 0), -option.probability))
    top = best.ev or 0
    gains = [
        f"{words.amount(top - (other.ev or 0), size)} more than {_doing(spot, other.action)}"
        for other in others
    ]
    return (
        f"On average, {_doing(spot, best.action)} leaves you {words.amount(top, size)} in "
        f"{'prize money' if spot.payouts else 'chips'}: {words.listed(gains)}."
    )


def standing(duel: Duel, spot: Spot, view: View, hand: int) -> list[str]:
    """How good the hand is, and against a bet how good it needs to be."""
    equity, held = view.equity(duel.hero), view.frequencies(duel.hero)
    weaker = held[equity < equity[hand] - 1e-9].sum() / held.sum()
    lines = [
        f"{words.holding(spot)} has {equity[hand]:.0%} equity against the {_opponent(spot)}'s range, "
        f"more than {min(weaker, 0.99):.0%} of the hands that you could have here."
    ]
    if spot.to_call:
        prize = pot_within(spot.pot, spot.bets, spot.check_or_call().to)
        lines.append(
            f"A call costs {words.chips(spot, spot.to_call)} to win {words.chips(spot, prize)}, "
            f"which in chips needs {pot_odds(spot.to_call, prize):.0%} equity."
        )
    if view.reach[duel.hero][hand] < _RARE * view.reach[duel.hero].max():
        lines.append(
            "The solution would hardly ever come here with this hand, but it is priced all the same."
        )
    return lines


def mixes(spot: Spot, options: Sequence[Option], whole: Iterable[float]) -> str:
    actions = [option.action for option in options]
    own = _mix(spot, actions, [option.probability for option in options])
    return f"With this hand the solution {own}. With your whole range it {_mix(spot, actions, whole)}."


def answer(spot: Spot, action: Action, replies: Sequence[Action], shares: Iterable[float]) -> str:
    by_kind = dict.fromkeys((reply.kind for reply in replies), 0.0)
    for reply, share in zip(replies, shares, strict=True):
        by_kind[reply.kind] += share
    mix = words.listed([f"{kind}s {share:.0%}" for kind, share in by_kind.items() if share >= 0.005])
    return f"Against {_doing(spot, action)}, the {_opponent(spot)} {mix} of the time."


def origin(duel: Duel, charts: Charts, *, is_read: bool) -> str:
    spot = duel.spot
    stories = [charts.range_of(spot.setup, spot.moves, seat).story for seat in duel.seats]
    if duel.model:
        stories = [f"how {model_story(duel.model)} reads the play"]
    read = f" The {_opponent(spot)}'s range at the start of the {STREETS[spot.street]} is the one given."
    return f"The ranges start from: {'; '.join(stories)}.{read * is_read}"


def assumptions(duel: Duel, spot: Spot) -> tuple[str, ...]:
    source = "your model's" if duel.model else "the charts'"
    notes = {
        duel.unused_model: bool(duel.unused_model),
        f"After the flop both play as the solver does, from {source} ranges, with the sizes played and "
        "a few others, and without rake.": True,
        "Approximate: more than two saw the flop, so the ranges up to the heads-up part are rules of "
        "thumb.": duel.was_multiway and not duel.model,
        words.ICM_ASSUMPTION: bool(spot.payouts),
    }
    return tuple(note for note, holds in notes.items() if holds)


def ranges(duel: Duel, spot: Spot, view: View, combos: Sequence[np.ndarray]) -> tuple[NamedRange, ...]:
    names, shown = positions(spot.setup), []
    for player in (1 - duel.hero, duel.hero):
        weights, own = np.zeros(len(COMBOS)), player == duel.hero
        weights[combos[player]] = view.reach[player] / view.reach[player].max()
        title = f"{names[duel.seats[player]]}{' (you)' * own} holds"
        shown.append(NamedRange(title, Range(weights.clip(0, 1)).rounded(), own))
    return tuple(shown)


def _opponent(spot: Spot) -> str:
    return positions(spot.setup)[spot.opponents[0]]


def _is_all_in(spot: Spot, action: Action) -> bool:
    return action.is_aggressive and action.to == spot.bets[spot.seat] + spot.stacks[spot.seat]


def _doing(spot: Spot, action: Action) -> str:
    if _is_all_in(spot, action):
        return "going all-in"
    return _DOING[action.kind] + f" {words.chips(spot, action.to)}" * action.is_aggressive


def _mix(spot: Spot, actions: Sequence[Action], shares: Iterable[float]) -> str:
    def does(action: Action) -> str:
        size = f"{' to' * (action.kind == 'raise')} {words.chips(spot, action.to)}" * action.is_aggressive
        return "goes all-in" if _is_all_in(spot, action) else f"{action.kind}s{size}"

    taken = sorted((pair for pair in zip(shares, actions, strict=False) if pair[0] >= 0.005), reverse=True)
    if len(taken) == 1:
        return f"always {does(taken[0][1])}"
    return words.listed([f"{does(action)} ({share:.0%})" for share, action in taken])
