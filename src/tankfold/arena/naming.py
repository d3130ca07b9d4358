"""The dealer knows players by letters. A hand that is saved or shown has their names, and its tournament."""

from collections.abc import Sequence
from dataclasses import replace

from tankfold.arena.records import LETTERS
from tankfold.arena.session import Session
from tankfold.bots.players import Entrant
from tankfold.game.hand import Hand
from tankfold.game.tournament import Finish, Tournament


def seat_names(entrants: Sequence[Entrant]) -> list[str]:
    """A file's folders are left off."""
    return numbered([entrant.name.replace("\\", "/").rpartition("/")[2] for entrant in entrants])


def numbered(names: list[str]) -> list[str]:
    """A name that is there more than once gets a number."""
    return [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def named(hand: Hand, names: Sequence[str]) -> Hand:
    return replace(hand, players=tuple(p._replace(name=names[LETTERS.index(p.name)]) for p in hand.players))


def tournament_of(hand: Hand, session: Session, names: Sequence[str], seed: int, game: int) -> Tournament:
    """As it stands after the session's latest hand, with the finishes of those who went out in it."""
    prizes, places = (*session.rules.prizes, *[0.0] * len(names)), session.places
    seated = (LETTERS.index(player.name) for player in hand.players)
    out = sorted(((places[player], player) for player in seated if places[player]), reverse=True)
    return Tournament(
        id=f"{seed % 10**9}{game + 1:07}",
        buy_in=round(sum(prizes) / len(names), 2),
        level=str(session["level"] + 1),
        finishes=tuple(Finish(names[player], place, round(prizes[place - 1], 2)) for place, player in out),
    )
