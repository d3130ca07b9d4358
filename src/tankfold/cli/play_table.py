"""The table of `tankfold play`: what is printed during the game, and the prompt."""

from collections.abc import Iterable, Sequence

from tankfold.arena import play_text
from tankfold.arena.play import Sitting
from tankfold.arena.play_actions import MAX_LINE, typed_action
from tankfold.base.amounts import show_chips
from tankfold.base.errors import InputError
from tankfold.bots.advisors import ADVISORS, advise
from tankfold.cards.card import Cards
from tankfold.cli.advice_view import show_advice
from tankfold.cli.output import out, printable
from tankfold.cli.play_summary import finish, prizes
from tankfold.cli.prompt import read_line
from tankfold.game.action import Action, Move
from tankfold.game.hand import Hand
from tankfold.game.setup import Setup
from tankfold.game.spot import Spot

_HELP = f"""\
  f, fold        x, check        c, call (a check where it is free)        all-in
  r 300, b 300   raise or bet to this total for the street; also r 2.5bb
  r 50%, pot     call, and add this share of the pot
  ?, advice      what to do, and why
  advice NAME    the same from {", ".join(ADVISORS)}
  table          show the table again
  q, quit        leave; the unfinished hand does not count"""


class Terminal:
    """The person of a `Sitting`."""

    def __init__(self, budget: float, threads: int | None) -> None:
        self._budget, self._threads = budget, threads
        self._number = self._told = self._net = 0  # the hand, how many of its lines are out, and the winnings

    def sit(self, sitting: Sitting) -> None:
        """Play to the end, which may be Ctrl-C."""
        rules = sitting.rules
        stack = show_chips(rules.stack, rules.scale)
        game = f"Sit&Go with stacks of {stack} and prizes {prizes(rules.prizes)}"
        _say([f"{game if rules.prizes else f'Cash game, with stacks topped up to {stack}'}."])
        _say(["Type an action, ? for advice, help, or quit."])
        try:
            sitting.play(self)
        except KeyboardInterrupt:
            _say([""])

    def decide(self, number: int, spot: Spot, names: Sequence[str]) -> Action | None:
        self._tell(number, spot.setup, spot.hole, spot.moves, spot.board, names)
        table, legal = ["", *play_text.table(spot, names)], spot.table().legal()
        _say(table)
        while (line := read_line(f"{legal.removeprefix('legal: ').capitalize()} > ", MAX_LINE)) is not None:
            word, _, rest = " ".join(line.lower().replace("?", "? ", 1).split()).partition(" ")
            try:
                if word in ("q", "quit", "exit"):
                    break
                if word in ("?", "advice", "advise"):
                    advice = advise(spot, advisor=rest or None, budget=self._budget, threads=self._threads)
                    _say([""])
                    show_advice(spot, advice)
                    _say([""])
                elif word in ("h", "help"):
                    _say([_HELP])
                elif word == "table":
                    _say(table)
                elif word:
                    action = typed_action(spot, line)
                    _say([""])
                    return action
            except InputError as error:
                _say([f"{str(error)[0].upper()}{str(error)[1:]}. Type help for the commands."], "yellow")
        return None

    def watch(self, hand: Hand) -> None:
        seat, scale, names = hand.hero or 0, hand.setup.scale, [player.name for player in hand.players]
        self._tell(int(hand.id), hand.setup, hand.players[seat].hole or (), hand.moves, hand.board, names)
        _say(play_text.result(hand, names))
        self._net += hand.net[seat]
        if hand.tournament:
            _say(f"{name}: {finish(place, prize)}" for name, place, prize in hand.tournament.finishes)
            total = f"your stack is {show_chips(hand.setup.stacks[seat] + hand.net[seat], scale)}"
        else:
            total = f"{play_text.signed(self._net, scale)} in all"
        _say([f"You: {play_text.signed(hand.net[seat], scale)} in this hand; {total}."], "bold")

    def _tell(
        self,
        number: int,
        setup: Setup,
        hole: Iterable[int],
        moves: Sequence[Move],
        board: Cards,
        names: Sequence[str],
    ) -> None:
        """What has happened since the last time."""
        if number != self._number:
            self._number, self._told = number, 0
            cards = play_text.spaced(sorted(hole, reverse=True))
            _say(["", f"=== Hand {number}, {play_text.stakes(setup)}: you have {cards} ==="], "bold")
        lines = play_text.story(setup, moves, board, names)
        _say(lines[self._told :])
        self._told = len(lines)


def _say(lines: Iterable[str], style: str | None = None) -> None:
    for line in lines:
        out.print(printable(line), style=style, soft_wrap=True)
