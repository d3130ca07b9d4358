"""PokerTH's own log. It gives the finished hands, and shows whether we saw them and played them right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from tankfold.arena.records import LETTERS
from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.formats import pokerth
from tankfold.formats.reading import Entry, read_entry
from tankfold.formats.text import Block
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table


class Turn(NamedTuple):
    spot: Spot | None  # None if the reading was doubtful
    action: Action


class Log:
    """The hands that end from now on."""

    def __init__(self, path: Path) -> None:
        self._path, self._data = path, b""
        self._blocks: list[Block] = []
        self._refresh()
        self._done = len(self._blocks) - (bool(self._blocks) and not _is_won(self._blocks[-1]))

    def _refresh(self) -> None:
        """From a copy, since PokerTH drops a row when a reader holds a lock."""
        try:
            data = self._path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {self._path}: {error.strerror}") from None
        if data != self._data:
            self._data = data
            with suppress(InputError):  # it has no hand yet, or was caught half written
                self._blocks = list(pokerth.split(pokerth.render([data]), ""))

    def new_hands(self, *, is_at_rest: bool) -> Iterator[Hand | None]:
        """None stands for a hand that cannot be read. Unless PokerTH is at rest, more of it may follow."""
        self._refresh()
        for block in self._blocks[self._done :]:
            item = read_entry(Entry("pokerth", str(self._path), block))
            if (
                not isinstance(item, Hand)
                and block is self._blocks[-1]
                and not (is_at_rest and _is_won(block))
            ):
                return
            self._done += 1
            yield item if isinstance(item, Hand) else None


def _is_won(block: Block) -> bool:
    return any(text.split()[2:3] == ["wins"] for _, text in block.lines)


def as_seen(hand: Hand, turns: list[Turn]) -> Hand:
    """With the labels that the spots had for names, and the hero's cards, which are logged only if shown."""
    hole = next((turn.spot.hole for turn in turns if turn.spot), None)
    players = [player._replace(name=LETTERS[player.chair - 1]) for player in hand.players]
    if hand.hero is not None and not players[hand.hero].hole:
        players[hand.hero] = players[hand.hero]._replace(hole=hole)
    return replace(hand, players=tuple(players))


@dataclass(slots=True)
class Audit:
    """Our turns against the log."""

    turns: int = 0
    cards: int = 0  # that were both read and logged, each counted once a hand
    wrong_cards: int = 0
    wrong_spots: int = 0
    wrong_actions: int = 0
    unreadable_hands: int = 0  # they are in no other figure
    notes: list[str] = field(default_factory=list)

    def skip(self) -> None:
        self.unreadable_hands += 1
        self.notes.append("a hand of the log cannot be read, and is left out")

    def check(self, hand: Hand, turns: list[Turn], *, is_whole: bool = True) -> None:
        """Unless `is_whole`, somebody else may have played the hero's first turns."""
        played = dict(_decisions(hand))
        self.turns += len(turns)
        self._check_cards(hand, [turn.spot for turn in turns if turn.spot])
        for spot, action in turns:
            if spot is None:
                continue
            table = played.pop(done := len(spot.moves), None)
            if table is None or _betting(table) != _betting(spot.table()):
                self.wrong_spots += 1
                self.notes.append(f"hand {hand.id}: the log has other betting than {spot}")
            if table is not None and (logged := hand.moves[done].action) != action:
                self.wrong_actions += 1
                self.notes.append(f"hand {hand.id}: {action.text()} was meant, but {logged.text()} is logged")
        if is_whole:
            meant = [turn.action.kind for turn in turns if not turn.spot]
            rest = [hand.moves[done].action.kind for done in played]
            if stray := sum(kind not in meant[at : at + 1] for at, kind in enumerate(rest)):
                self.wrong_actions += stray
                self.notes.append(f"hand {hand.id}: the log has {counted(stray, 'action')} not meant")

    def _check_cards(self, hand: Hand, spots: list[Spot]) -> None:
        if not spots or hand.hero is None:
            return
        hole, board = hand.players[hand.hero].hole, spots[-1].board
        others = {card for player in hand.players if player.hole != hole for card in player.hole or ()}
        read = {card for spot in spots for card in spot.hole}
        wrong = len(read - set(hole) if hole else read & {*others, *hand.board})
        wrong += len(set(board) - set(hand.board[: BOARD_SIZES[spots[-1].street]]))
        self.cards += len(board) + 2 * bool(hole)
        self.wrong_cards += wrong
        if wrong:
            self.notes.append(f"hand {hand.id}: the log has other cards than {spots[-1]}")


def _decisions(hand: Hand) -> Iterator[tuple[int, Table]]:
    """The table at each of the hero's turns, by the number of moves before it."""
    table = Table(hand.setup)
    for done, move in enumerate(hand.moves):
        if move.seat == hand.hero:
            yield done, table.copy()
        table.replay(move)


def _betting(table: Table) -> tuple[object, ...]:
    """Without the least raise, which a later action of the hand can change in the log's setup."""
    return replace(table.setup, min_raise=0), table.moves
