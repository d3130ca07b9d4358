"""What writers need to know about a hand beyond its fields, worked out by the engine."""

from decimal import Decimal

from tankfold.base.errors import InputError
from tankfold.game.hand import Hand
from tankfold.game.table import Settlement, Table


class Outcome:
    """How a hand ended: who was left, the pots, and what each seat's cards took from them."""

    def __init__(self, hand: Hand) -> None:
        seats = len(hand.setup.stacks)
        if len(hand.players) != seats or len(hand.net) != seats:
            raise InputError(f"it needs a player and a net for each of its {seats} seats")
        table = Table(hand.setup)
        for move in hand.moves:
            table.replay(move)
        self.live = [seat for seat, live in enumerate(table.in_hand) if live]
        self.settlement: Settlement = table.settle([[0] * seats], rake=hand.rake)
        self.won = [net + paid for net, paid in zip(hand.net, self.settlement.paid, strict=True)]
        for cash_out in hand.cash_outs:
            self.won[cash_out.seat] = cash_out.forfeited


def plain_number(amount: float) -> str:
    """Money that is kept in units, without an exponent or trailing zeros."""
    return f"{Decimal(str(amount)).normalize():f}"
