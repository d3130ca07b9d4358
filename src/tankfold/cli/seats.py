"""From the bots named on a command line to the bots that take the seats."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from tankfold.base.errors import InputError

if TYPE_CHECKING:
    from tankfold.bots.players import BotLike

_ACPC, _SERVED = "acpc:", "served:"


def check_cluster(names: list[str], scheduler: str | None) -> None:
    if scheduler and any(name.startswith(_ACPC) for name in names):
        raise InputError("an ACPC bot connects to this computer, so it cannot play with --scheduler")
    if scheduler and any(name.startswith(_SERVED) for name in names):
        raise InputError("a served bot is asked from this computer, so it cannot play with --scheduler")


@contextmanager
def seated(names: list[str], *, is_tournament: bool) -> Iterator[list["BotLike"]]:
    """Each `acpc:PORT` becomes a seat that listens there until the block ends, and each `served:` a client.

    Beside an ACPC seat the other bots are held to ACPC's rules, under which a free fold is a check.
    """
    has_acpc = any(name.startswith(_ACPC) for name in names)
    if has_acpc and is_tournament:
        raise InputError(
            "an ACPC bot cannot play a tournament: the protocol cannot send stacks or blinds that change. "
            "Seat it in tankfold match"
        )
    with ExitStack() as seats:
        bots = [seats.enter_context(seated_one(name)) for name in names]
        if has_acpc:
            from tankfold.net.acpc.seat import Seat, held_to_protocol

            seats.enter_context(_loss_explained())
            bots = [
                seats.enter_context(closing(Seat.parse(name)))
                if name.startswith(_ACPC)
                else held_to_protocol(bot)
                for name, bot in zip(names, bots, strict=True)
            ]
        yield bots


@contextmanager
def seated_one(name: str) -> Iterator["BotLike"]:
    """A served bot, connected until the block ends. Any other name is passed on as it is."""
    if not name.startswith(_SERVED):
        yield name
        return
    from tankfold.net.serve.seat import take_seat

    with closing(take_seat(name)) as seat, _loss_explained():
        yield seat


@contextmanager
def _loss_explained() -> Iterator[None]:
    from tankfold.net.acpc.seat import SeatLost

    try:
        yield
    except SeatLost as error:
        raise InputError(str(error)) from None
