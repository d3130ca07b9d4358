"""The hand so far, from what one picture shows of it. Seats are in preflop order, and amounts in chips."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tankfold.base.amounts import show_chips
from tankfold.base.errors import IllegalActionError, InputError
from tankfold.game import spot_text
from tankfold.game.action import TypedAction
from tankfold.game.setup import MAX_CHIPS, Setup
from tankfold.game.table import Table
from tankfold.vision.betting import play_to

_OPEN = 2.5  # big blinds; the raise that is taken to have started a pot too large for a single one
_LARGEST_OPEN = 4


class Scene(NamedTuple):
    stacks: Sequence[int]  # behind
    bets: Sequence[int]
    in_hand: Sequence[bool]
    hero: int
    street: int
    pot: int

    @property
    def middle(self) -> int:
        """The antes and the bets of earlier streets."""
        return self.pot - sum(self.bets)

    def starts(self, earlier: Sequence[int]) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.stacks, self.bets, earlier, strict=True)))

    def is_shown_by(self, table: Table) -> bool:
        seen = tuple(self.stacks), tuple(self.bets), tuple(self.in_hand), self.hero, self.street, self.pot
        return seen == (table.stacks, table.bets, table.in_hand, table.actor, table.street, table.pot)


def guessed(scene: Scene, stakes: Setup) -> Table | None:
    """A plain way to this scene; `stakes` gives all but the stacks.

    Who saw this street put in alike before it, and the others only their posts. What is left over is dead
    money in the pot.
    """
    posted = _put_in(Table(_deep(stakes)))
    antes = [paid - bet for paid, bet in zip(posted, Table(_deep(stakes)).bets, strict=True)]
    came = [stays or bet > 0 for stays, bet in zip(scene.in_hand, scene.bets, strict=True)]
    lost = [
        ante if stays or not scene.street else paid
        for stays, ante, paid in zip(came, antes, posted, strict=True)
    ]
    streets = _earlier_streets(scene, came, scene.middle - sum(lost), stakes.big_blind)
    earlier = [sum(parts) for parts in zip(lost, *streets, strict=True)]
    if sum(earlier) > scene.middle or min(scene.starts(earlier)) <= 0:
        return None
    table: Table | None = Table(
        replace(stakes, stacks=scene.starts(earlier), bonus=scene.middle - sum(earlier))
    )
    for totals in streets:
        if table:
            bets = [
                total if stays else bet for total, stays, bet in zip(totals, came, table.bets, strict=True)
            ]
            table = play_to(table, bets, came, None)
    table = table and play_to(table, scene.bets, scene.in_hand, scene.hero)
    return table if table and scene.is_shown_by(table) else None


def _earlier_streets(scene: Scene, came: list[bool], chips: int, blind: int) -> list[list[int]]:
    """Each seat's total on each street before this one."""
    if not scene.street:
        return []
    spent = [stays and not scene.stacks[seat] + scene.bets[seat] for seat, stays in enumerate(came)]
    each = chips // sum(came)
    each = each if each >= 2 * blind else blind
    short = max(1, min(each, (chips - each * (sum(came) - sum(spent))) // max(1, sum(spent))))
    totals = [each, 0, 0]
    if scene.street > 1 and each > _LARGEST_OPEN * blind and not any(spent):
        rest = each - round(_OPEN * blind)
        flop = rest // 3 if scene.street > 2 and rest >= 3 * blind else rest
        totals = [each - rest, flop, rest - flop]
    return [
        [
            min(total, short) if is_spent else total * stays
            for stays, is_spent in zip(came, spent, strict=True)
        ]
        for total in totals[: scene.street]
    ]


def replayed(scene: Scene, stakes: Setup, actions: Sequence[TypedAction]) -> Table:
    """The table after these actions. The stacks at the start follow from those in the scene."""
    table = Table(_deep(stakes))
    for number, action in enumerate(actions, 1):
        if table.street >= scene.street:
            break
        if action.kind == "all-in":
            raise InputError(
                "with an all-in on an earlier street, give the stacks at the start of the hand too"
            )
        spot_text.play(table, action, number)
    earlier = [paid - bet for paid, bet in zip(_put_in(table), table.bets, strict=True)]
    table = Table(replace(stakes, stacks=scene.starts(earlier)))
    for number, action in enumerate(actions, 1):
        spot_text.play(table, action, number)
    if not scene.is_shown_by(table):
        raise IllegalActionError(_difference(scene, table))
    return table


def _difference(scene: Scene, table: Table) -> str:
    if (table.street, table.actor) != (scene.street, scene.hero):
        return "the actions do not end at your turn on the street in the image; they start with the hand"
    given, seen = (show_chips(pot, table.setup.scale) for pot in (table.pot, scene.pot))
    pots = f"a pot of {given}, and the image has {seen}"
    return f"the actions give {pots if table.pot != scene.pot else 'other bets or folds than the image has'}"


def _deep(stakes: Setup) -> Setup:
    return replace(stakes, stacks=(MAX_CHIPS,) * len(stakes.stacks))


def _put_in(table: Table) -> list[int]:
    return [start - stack for start, stack in zip(table.setup.stacks, table.stacks, strict=True)]
