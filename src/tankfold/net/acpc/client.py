"""One of our bots as a player at a dealer's table."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from tankfold.arena.faults import Fault
from tankfold.base.errors import InputError, quote
from tankfold.base.plural import counted
from tankfold.base.splitmix import run_seed
from tankfold.bots.players import BotLike, Entrant, entrant
from tankfold.cards.card import Cards, Hole
from tankfold.game.action import Action
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.net.acpc.game import Game
from tankfold.net.acpc.state import VERSION, Betting, MatchState, allowed, continues, next_message
from tankfold.net.guest import Guest
from tankfold.net.lines import ClosedError, LateError, Lines, check_seconds


@dataclass(frozen=True, slots=True, kw_only=True)
class Played:
    bot: str
    hands: int
    net: Fraction  # chips
    bb_per_100: float
    seed: int
    fault_count: int
    faults: tuple[Fault, ...]  # the first few
    seconds: float  # from the dealer's first state


class Client:
    """Answers a dealer's lines. It knows no socket."""

    def __init__(self, bot: Entrant, game: Game, seed: int, *, strict: bool = False) -> None:
        self._guest, self._game = Guest(bot, seed, strict=strict), game
        self.hands, self.net, self.faults = 0, Fraction(0), self._guest.faults
        self._last: MatchState | None = None
        self._expected = ""  # how the betting of the next state must begin
        self._has_answered = False

    @property
    def is_mid_hand(self) -> bool:
        return self._last is not None and not self._last.is_over

    def answer(self, line: str) -> str | None:
        """The reply, if it is our turn."""
        state = MatchState.parse(self._game, line, self._last.betting if self._last else None)
        self._check_order(state, line)
        self._last, self._expected, self._has_answered = state, state.betting.text, state.is_turn
        if state.is_over:
            self._end_hand(state)
        if not state.is_turn:
            return None
        token = state.betting.encode(self._decide(state))
        self._expected += token
        return f"{line}:{token}"

    def _check_order(self, state: MatchState, line: str) -> None:
        """A dealer corrects an illegal action without a word, so this is how another game shows."""
        last, text = self._last, state.betting.text
        if last is None or (last.is_over and state.number != last.number):
            return
        if last.is_over or (state.number, state.seat) != (last.number, last.seat):
            cause = f"hand {last.number} is {'already' if last.is_over else 'not'} over"
        elif not continues(text, self._expected):
            told = "the dealer changed our action: " * self._has_answered
            cause = f"{told}the betting should begin {quote(self._expected, 200)}"
        else:
            return
        raise InputError(f"{quote(line, 200)} does not fit the game ({self._game}): {cause}")

    def _decide(self, state: MatchState) -> Action:
        spot = state.spot()
        return allowed(self._guest.decide(spot, str(state.number)), spot)

    def _end_hand(self, state: MatchState) -> None:
        hand, net = state.finish()
        self.hands, self.net = self.hands + 1, self.net + net
        self._guest.after_hand(hand)


def join(
    bot: BotLike,
    host: str,
    port: int,
    *,
    game: Game,
    timeout: float,
    seed: int | None = None,
    strict: bool = False,
    progress: Callable[[int, None], None] | None = None,
) -> Played:
    """Play until the dealer closes the connection. `timeout` is the seconds that it may be silent."""
    check_seconds(timeout)
    player, seed, started = entrant(bot), run_seed(seed), 0.0
    client = Client(player, game, seed, strict=strict)
    _rehearse(player, game)
    with closing(Lines.connect(host, port, timeout)) as dealer:
        try:
            dealer.send(VERSION)
            while (line := _next_state(dealer, timeout)) is not None:
                started = started or time.monotonic()
                if reply := client.answer(line):
                    dealer.send(reply)
                if progress and not client.is_mid_hand:
                    progress(client.hands, None)
            if client.is_mid_hand or not client.hands:
                when = "in the middle of a hand" if client.is_mid_hand else "before the first hand"
                raise ClosedError(f"the dealer closed the connection {when}")
        except InputError as error:
            so_far = f"\nUntil then: {counted(client.hands, 'hand')}, {chips_text(client.net)} chips."
            raise InputError(f"{error}{so_far * bool(client.hands)}") from error
        return Played(
            bot=player.name,
            hands=client.hands,
            net=client.net,
            bb_per_100=float(100 * client.net / (client.hands * game.blinds[1])),
            seed=seed,
            fault_count=client.faults.counts.get(0, 0),
            faults=tuple(client.faults.first),
            seconds=time.monotonic() - started,
        )


def chips_text(net: Fraction) -> str:
    return f"{float(net):+,.2f}".removesuffix(".00")


def _next_state(dealer: Lines, timeout: float) -> str | None:
    try:
        return next_message(dealer, time.monotonic() + timeout)
    except LateError:
        raise LateError(f"the dealer sent no state for {timeout:g} s") from None


def _rehearse(player: Entrant, game: Game) -> None:
    """Check a hand down, so that nothing compiles on the dealer's clock.

    A user's own bot may remember what it sees, so a built-in one stands in for it.
    """
    bot = (entrant("shark") if player.file or player.given else player).make()
    betting, board = Betting(game), Cards.parse("AsJh9dKc8s")
    holes = [Hole((2 * seat, 2 * seat + 1)) for seat in range(game.players)]
    while (seat := betting.table.actor) is not None:
        if seat >= game.players - 2:
            with suppress(Exception):  # the match will report it as a fault
                bot(
                    Spot.at(betting.table, holes[seat], Cards(board[: BOARD_SIZES[betting.street]])),
                    Random(0),
                )
        betting.play(betting.table.check_or_call() if seat >= game.players - 2 else Action("fold"))
    hand, _ = MatchState(0, game.players - 1, betting, holes, board).finish()
    if hook := getattr(bot, "after_hand", None):
        hook(hand)
