"""Whose cards a log gives only because of how the hand ended. Such hands hold next to no folds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tankfold.game.hand import Hand

_MOST_WAITING = 1000  # hands of a site


def exposed_seats(hands: Iterable[Hand]) -> Iterator[tuple[Hand, set[int]]]:
    """Each hand with those seats, in nearly the same order.

    A showdown among all players looks the same in a log that gives every card and in one that does not, so
    the site's last other hand decides, or else its first.
    """
    is_open: dict[str, bool] = {}
    waiting: dict[str, list[Hand]] = defaultdict(list)
    for hand in hands:
        site = hand.site
        waiting[site].append(hand)
        if (evidence := _gives_every_card(hand)) is not None:
            is_open[site] = evidence
        if site in is_open or len(waiting[site]) >= _MOST_WAITING:
            yield from (_judged(one, is_open.get(site)) for one in waiting.pop(site))
    yield from (_judged(hand, None) for left in waiting.values() for hand in left)


def _judged(hand: Hand, is_open: bool | None) -> tuple[Hand, set[int]]:
    """With no evidence, a player's own log is taken to hide the others' cards, and any other not to."""
    if is_open is None:
        is_open = hand.hero is None
    return hand, set() if is_open else _revealed(hand)


def _gives_every_card(hand: Hand) -> bool | None:
    if not all(player.hole for player in hand.players):
        return False
    return True if len(_revealed(hand)) < len(hand.players) - (hand.hero is not None) else None


def _revealed(hand: Hand) -> set[int]:
    """The hero aside, those who showed their cards, or mucked them at a showdown."""
    live = set(range(len(hand.players))) - {move.seat for move in hand.moves if move.action.kind == "fold"}
    showed = {seat for seat, player in enumerate(hand.players) if player.showed}
    return {seat for seat in showed | (live if len(live) > 1 else set()) if seat != hand.hero}
