"""From a hand to a row for each action, with the state just before it.

The rows are CSV, with amounts in whole chips. They are joined from pieces of text, since most pieces serve
many rows: that takes half the time of `csv.writer`. An empty cell is unknown.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import blake2b
from operator import add

from tankfold.cards.card import Hole
from tankfold.features.holding import MADE, holding
from tankfold.features.position import positions
from tankfold.features.texture import texture
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.table import Table

# In the order of the cells: those of the hand, the seat, the street, the moment and the action.
FIELDS = (
    *("game", "site", "hand_id", "time", "table_name", "tournament", "betting", "currency"),
    *("scale", "big_blind", "players"),
    *("player", "position", "hero", "hole", "showed", "net"),
    *("phase", "potsize", "board", "wet", "earlier_raises"),
    *("activeplayers", "inactiveplayers", "allins", "raises", "calls", "behind"),
    *("facing_bet", "acted", "previous", "initiative"),
    *("pot", "to_call", "invested", "stack", "effective_stack"),
    *("made", "flush_draw", "straight_ranks"),
    *("step", "amount", "all_in", "action"),
)
_NO_HOLDING, _NO_MONEY = ",,", ",,,,"
_BIT = ("0", "1")
_WET: dict[tuple[int, int, int], str] = {}


def action_rows(hand: Hand) -> Iterator[str]:
    """Blinds and antes are not actions, and nor is leaving the table."""
    board, is_guess = str(hand.board), _blinds_are_guessed(hand)
    walk, step, logged = _Walk(hand, board, is_guess), 0, dict(hand.logged_as)
    seats = _seat_cells(hand, _hand_cells(hand, board, is_guess))
    for at, move in enumerate(hand.moves):
        seat, street, (kind, to), all_in = move
        if street != walk.street:
            walk.start_street(street)
        is_stand_in, word = at in hand.unknown_amounts, logged.get(at, kind)
        if word != "quit":
            step += 1
            amount = to if to and not is_stand_in else ""
            yield f"{seats[seat]},{walk.cells(seat)},{step},{amount},{_BIT[all_in]},{word}\n"
        walk.play(move, word, is_stand_in)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _hand_cells(hand: Hand, board: str, is_guess: bool) -> str:
    setup = hand.setup
    # Two players' logs of a hand differ in their own cards; a dealer's logs may differ in nothing else.
    seats = [(p.name, sorted(p.hole) if p.hole and hand.hero is None else 0) for p in hand.players]
    play = (hand.site, hand.id, seats, setup.stacks, hand.net, board)
    # 53 bits survive in programs that read every number as a float.
    game = int.from_bytes(blake2b(ascii(play).encode(), digest_size=8).digest()) >> 11
    big_blind = "" if is_guess else setup.big_blind or setup.small_bet
    return (
        f"{game},{_quoted(hand.site)},{_quoted(hand.id)},{hand.time or ''},{_quoted(hand.table)},"
        f"{_BIT[hand.tournament is not None]},{setup.limit},{_quoted(hand.currency)},"
        f"{setup.scale},{big_blind},{len(hand.players)}"
    )


def _blinds_are_guessed(hand: Hand) -> bool:
    """Otherwise a street's last call or raise always has a known size."""
    if not hand.unknown_amounts or hand.moves[hand.unknown_amounts[0]].street:
        return False
    paying = (at for at, move in enumerate(hand.moves) if not move.street and move.action.to)
    return all(at in hand.unknown_amounts for at in paying)


def _seat_cells(hand: Hand, common: str) -> list[str]:
    seats = enumerate(zip(hand.players, positions(hand.setup), hand.net, strict=True))
    return [
        f"{common},{_quoted(name)},{position},{_BIT[seat == hand.hero]},{hole or ''},{_BIT[showed]},{net}"
        for seat, ((name, _, hole, showed), position, net) in seats
    ]


def _holding_cells(hole: Hole | None, board: Sequence[int]) -> str:
    if not hole:
        return _NO_HOLDING
    held = holding(hole, board)
    return f"{MADE[held.made]},{_BIT[held.flush_draw]},{held.straight_ranks}"


def _wet_cell(board: Sequence[int]) -> str:
    """Many boards are alike in all that decides this."""
    suits = [card & 3 for card in board]
    alike = (len(board), max(map(suits.count, suits)), sum({1 << (card >> 2) for card in board}))
    if (cell := _WET.get(alike)) is None:
        cell = _WET[alike] = _BIT[texture(board).wet]
    return cell


@cache
def _turns(seats: int, last: int) -> list[int]:
    """Each seat's place in the order of acting."""
    return [(seat - last - 1) % seats for seat in range(seats)]


class _Walk:
    """The engine's table, and the counts that it does not keep."""

    def __init__(self, hand: Hand, board: str, is_guess: bool) -> None:
        self._hand, self._table, self._board_text, self._is_guess = hand, Table(hand.setup), board, is_guess
        self._seats, self._starts = len(hand.players), hand.setup.stacks_in_play
        self._stacks = self._table.stacks
        self._reach = list(map(add, self._stacks, self._table.bets))
        self._deepest = sorted(range(self._seats), key=self._reach.__getitem__, reverse=True)  # still in
        self._all_ins, self._previous = self._stacks.count(0), [""] * self._seats
        self._raiser, self._raises, self._earlier = -1, 0, 0
        self.street = -1

    def start_street(self, street: int) -> None:
        hand, seats = self._hand, self._seats
        self.street, self._earlier, self._raises, self._calls = street, self._earlier + self._raises, 0, 0
        self._leader, self._raiser, self._acted = self._raiser, -1, [False] * seats
        self._board = board = hand.board[: street + 2] if street else ()
        self._holdings = ["" if board else _NO_HOLDING] * seats
        if street < 2:
            self._turns = _turns(seats, hand.setup.button if street else hand.setup.last_blind)
            self._in_hand = sum([1 << self._turns[seat] for seat in self._deepest])
        # The seats whose bet is a stand-in. A street's totals are known once it is over.
        self._vague: set[int] = set()
        self._is_guess = self._is_guess and (not street or hand.unknown_stacks)
        pot = street and ("" if self._is_guess else self._table.pot)
        text, wet = self._board_text[: 2 * len(board)], _wet_cell(board) if board else ""
        self._street_cells = f"{STREETS[street]},{pot},{text},{wet},{self._earlier}"

    def cells(self, seat: int) -> str:
        table, live = self._table, len(self._deepest)
        if seat == table.actor:
            to_call = table.to_call
        else:  # a fold out of turn
            to_call = min(table.level - table.bets[seat], self._stacks[seat])
        if not (held := self._holdings[seat]):
            held = self._holdings[seat] = _holding_cells(self._hand.players[seat].hole, self._board)
        behind = (self._in_hand >> self._turns[seat] + 1).bit_count()
        return (
            f"{self._street_cells},{live},{self._seats - live},{self._all_ins},{self._raises},{self._calls},"
            f"{behind},{_BIT[to_call > 0]},{_BIT[self._acted[seat]]},{self._previous[seat]},"
            f"{_BIT[seat == self._leader]},{self._money(seat, to_call)},{held}"
        )

    def _money(self, seat: int, to_call: int) -> str:
        if self._vague or self._is_guess:
            return _NO_MONEY
        pot, stack = self._table.pot, self._stacks[seat]
        if self._hand.unknown_stacks:
            return f"{pot},{to_call},{self._starts[seat] - stack},,"
        excess = self._reach[seat] - self._reach[self._deepest[self._deepest[0] == seat]]
        effective = max(to_call, stack - excess) if excess > 0 else stack
        return f"{pot},{to_call},{self._starts[seat] - stack},{stack},{effective}"

    def play(self, move: Move, word: str, is_stand_in: bool) -> None:
        seat, _, (_, to), all_in = move
        self._table.replay(move)
        self._acted[seat], self._previous[seat] = True, word
        if to:
            self._stacks, self._all_ins = self._table.stacks, self._all_ins + all_in
            (self._vague.add if is_stand_in else self._vague.discard)(seat)
            if word == "call":
                self._calls += 1
            else:
                self._raises, self._raiser = self._raises + 1, seat
        elif word != "check":
            self._deepest.remove(seat)
            self._in_hand ^= 1 << self._turns[seat]
