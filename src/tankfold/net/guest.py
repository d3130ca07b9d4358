"""One of our bots at another program's table, where its faults must not end the game."""

from operator import index
from random import Random

from tankfold.arena.faults import Fault, Faults, wrong_with
from tankfold.base.errors import IllegalActionError
from tankfold.base.user_code import described
from tankfold.bots.players import Entrant
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot


class Guest:
    def __init__(self, bot: Entrant, seed: int, *, strict: bool) -> None:
        self._name, self._bot, self._rng = bot.name, bot.make(), Random(seed)
        self.faults = Faults(strict)

    def decide(self, spot: Spot, hand: str) -> Action:
        """A legal action: the bot's, or after a fault a check or fold."""
        try:
            action = self._bot(spot, self._rng)
        except (Exception, SystemExit) as error:
            self._blame(hand, f"raised {described(error)}", error, spot)
            return spot.check_or_fold()
        try:
            kind, to = action
            return spot.table().act(Action(kind, index(to))).action
        except (IllegalActionError, TypeError, ValueError) as error:
            self._blame(hand, wrong_with(action, spot), error, spot)
        return spot.check_or_fold()

    def after_hand(self, hand: Hand) -> None:
        if hook := getattr(self._bot, "after_hand", None):
            try:
                hook(hand)
            except (Exception, SystemExit) as error:
                self._blame(hand.id, f"raised {described(error)}", error, None)

    def _blame(self, hand: str, reason: str, error: BaseException, spot: Spot | None) -> None:
        if self.faults.count(0):
            self.faults.keep(Fault(0, self._name, hand, reason, str(spot or "")), error)
