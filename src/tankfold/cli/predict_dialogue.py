"""The questions of `tankfold predict`, match after match."""

import re
import secrets
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tankfold.base.amounts import parse_amount
from tankfold.base.errors import InputError, quote
from tankfold.base.interrupts import holding_interrupts
from tankfold.base.plural import counted
from tankfold.cards.card import Cards, require_distinct
from tankfold.cli.output import out, printable
from tankfold.cli.predict_view import Document, round_document, show_forecast, show_tree
from tankfold.cli.prompt import read_line
from tankfold.learn.outcomes import history
from tankfold.learn.outcomes.forecast import forecast
from tankfold.learn.outcomes.matches import CARDS_BY_ROUND, Match
from tankfold.learn.outcomes.predictor import Predictor
from tankfold.learn.outcomes.profits import Stakes

MAX_LINE = 200

_Answer = TypeVar("_Answer")
_CARD_PROMPTS = ("Your two cards", "The flop", "The turn", "The river")
_RESULTS = {
    **dict.fromkeys(("won", "win", "w"), "won"),
    **dict.fromkeys(("lost", "lose", "loss", "l"), "lost"),
    **dict.fromkeys(("draw", "tie", "split", "d"), "draw"),
}
_AMOUNT = r"([^\s,/;:]+)"
_STAKES = re.compile(
    rf"(?:pot:?\s*)?{_AMOUNT}(?:[\s,/;]+(?:(?:to )?call:?\s*)?{_AMOUNT}(?: to call)?)?", re.IGNORECASE
)
_MARKED = re.compile(r"[0-9],[0-9]|[0-9]\s0[0-9]")  # like 1,500 or 0,5 or 10 000
_HELP = """\
  Ah Td, 10h     cards, together or one at a time
  120 30         the pot, with the bet to be called, and then any amount to call
  won, lost      the result of the showdown, which is kept at once; a draw is not
  reset, fold    drop this match and start again
  undo           take the last kept match out of the history
  close, quit    leave"""


class _Reset(Exception):
    pass


class Dialogue:
    def __init__(self, opponents: int, raise_by: float | None, paper: bool, db: str | None) -> None:
        Stakes(1, raise_by=raise_by).checked()
        self._opponents, self._raise_by, self._paper, self._db = opponents, raise_by, paper, db
        self._own = history.stored(db)
        self._kept: list[Match] = []
        self._rounds: list[Document] = []

    def run(self) -> None:
        """Until `close`, the end of the input or Ctrl-C."""
        own = sum(count for course, count in self._own.items() if course.opponents == self._opponents)
        out.print(
            f"Against {counted(self._opponents, 'opponent')}, from a simulated history and "
            f"{counted(own, 'match', 'matches')} of your own.\nType reset, close or help at any time."
        )
        try:
            while True:
                try:
                    self._match()
                except _Reset:
                    out.print("This match is dropped.")
        except KeyboardInterrupt:
            out.print()
        except EOFError:
            pass
        out.print(f"Closed. The history has gained {counted(len(self._kept), 'match', 'matches')}.")

    def document(self) -> Document:
        kept = [{"cards": str(match.cards), "won": match.won} for match in self._kept]
        return {"rounds": self._rounds, "matches": kept}

    def _match(self) -> None:
        cards, stakes = Cards(), None
        for prompt, count in zip(_CARD_PROMPTS, CARDS_BY_ROUND, strict=True):
            out.print()
            cards = self._cards(prompt, cards, count)
            seen = forecast(Predictor(self._opponents, self._own), cards)
            show_forecast(seen, self._paper)
            stakes = self._stakes(stakes)
            show_tree(seen, stakes, self._paper)
            self._rounds.append(round_document(seen, stakes, self._paper))
        out.print()
        out.print(self._ask("Result (won, lost or draw)", partial(self._finish, cards)))

    def _finish(self, cards: Cards, line: str) -> str:
        """If the store refuses, the result is asked for again, and the match is not lost."""
        if (result := _RESULTS.get(_word(line))) is None:
            raise InputError(f"{quote(line)} is not won, lost or draw")
        if result == "draw":
            return "A draw is not counted."
        match = Match(secrets.randbits(63), cards, self._opponents, result == "won")
        with holding_interrupts():
            history.keep([match], self._db)
            self._kept.append(match)
        self._own[match.course] += 1
        return f"Kept as {result}."

    def _cards(self, prompt: str, cards: Cards, count: int) -> Cards:
        start = len(cards)
        while len(cards) < count:
            more = f" ({count - len(cards)} more)" * (len(cards) > start)
            cards = self._ask(prompt + more, partial(_with_cards, cards, count))
        return cards

    def _stakes(self, last: Stakes | None) -> Stakes:
        usual = f"{last.pot + last.to_call:.12g}" if last else ""
        prompt = "The pot, and any amount to call" + f" [{usual}]" * bool(usual)
        stakes = self._ask(prompt, lambda line: self._pot(line or usual), bool(usual))
        if not self._paper:
            return stakes
        before = min(last.put_in, stakes.pot) if last else 0

        def put_in(line: str) -> Stakes:
            return stakes._replace(put_in=float(parse_amount(line or before, "your chips"))).checked()

        return self._ask(f"Your chips in it [{before:.12g}]", put_in, True)

    def _pot(self, line: str) -> Stakes:
        if _MARKED.search(line):
            raise InputError(
                f"{quote(line)} is ambiguous; write one amount like 1500 or 0.5, and two like 120 30"
            )
        if not (found := _STAKES.fullmatch(line)):
            raise InputError("give the pot, and at most one more amount, like 120 30")
        pot, to_call = parse_amount(found[1], "the pot"), parse_amount(found[2] or 0, "the call")
        return Stakes(float(pot), float(to_call), self._raise_by).checked()

    def _ask(self, prompt: str, parse: Callable[[str], _Answer], has_default: bool = False) -> _Answer:
        while (line := read_line(f"{prompt} > ", MAX_LINE)) is not None:
            word = _word(line)
            if word in ("close", "quit", "exit", "q"):
                break
            if word in ("reset", "fold"):
                raise _Reset
            if word in ("help", "?"):
                out.print(_HELP)
            elif word == "undo":
                self._undo()
            elif len(line) > MAX_LINE:
                out.print(f"That line is longer than the limit of {MAX_LINE} characters.", style="yellow")
            elif line.strip() or has_default:
                try:
                    return parse(line.strip())
                except InputError as error:
                    out.print(
                        printable(f"{str(error)[0].upper()}{str(error)[1:]}. Try again."), style="yellow"
                    )
        raise EOFError

    def _undo(self) -> None:
        if not self._kept:
            out.print("No match has been kept since the start.")
            return
        with holding_interrupts():
            history.forget(self._kept[-1], self._db)
            match = self._kept.pop()
        self._own[match.course] -= 1
        out.print(f"Took out the match with {Cards(match.cards[:2])}.")


def _word(line: str) -> str:
    return line.strip().lower().rstrip(".!")


def _with_cards(cards: Cards, count: int, line: str) -> Cards:
    if len(_word(line)) > 1 and _word(line) in _RESULTS:
        raise InputError(
            "only a showdown has a result; type the next cards, or reset if the hand ended early"
        )
    added, wanted = Cards.parse(line), count - len(cards)
    require_distinct(cards, added)
    if len(added) > wanted:
        raise InputError(f"this round needs {counted(wanted, 'card')}, not {len(added)}")
    return Cards(cards + added)
