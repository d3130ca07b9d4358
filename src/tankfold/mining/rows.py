"""From a hand to a row for each action, with the state just before it.

The rows are CSV, with amounts in whole chips. They are joined from pieces of text, since most pieces serve
many rows: that takes half the time of `csv.writer`. An empty cell is unknown.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b
from itertools import groupby
from operator import add, itemgetter

from tankfold.cards.card import NAMES, Hole
from tankfold.features.holding import MADE, made_and_draws
from tankfold.features.position import positions
from tankfold.features.texture import texture
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.state import MAX_SEATS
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
_STREET_OF = itemgetter(1)
_COUNT = [str(count) for count in range(MAX_SEATS + 1)]
_POSITIONS: dict[tuple[int, int], tuple[str, ...]] = {}
_WET: dict[tuple[int, int, int], str] = {}


def action_rows(hand: Hand) -> list[str]:
    """Blinds and antes are not actions, and nor is leaving the table."""
    walk = _Walk(hand)
    for street, moves in groupby(hand.moves, _STREET_OF):
        walk.play(street, moves)
    return walk.rows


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
    seating, hero = (len(hand.players), hand.setup.button), hand.hero
    names = _POSITIONS.get(seating) or _POSITIONS.setdefault(seating, positions(hand.setup))
    return [
        f"{common},{_quoted(name)},{names[seat]},{_BIT[seat == hero]},"
        f"{NAMES[hole[0]] + NAMES[hole[1]] if hole else ''},{_BIT[showed]},{hand.net[seat]}"
        for seat, (name, _, hole, showed) in enumerate(hand.players)
    ]


def _holding_cells(hole: Hole, board: Sequence[int]) -> str:
    made, suit, straight_ranks = made_and_draws(hole, board)
    return f"{MADE[made]},{_BIT[suit >= 0]},{_COUNT[straight_ranks]}"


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
    """Follows the chips. The engine has checked the moves, so it is asked only for the forced bets."""

    def __init__(self, hand: Hand) -> None:
        table, seats = Table(hand.setup), len(hand.players)
        self.rows: list[str] = []
        self._hand, self._board, self._is_guess = hand, str(hand.board), _blinds_are_guessed(hand)
        self._seat_cells = _seat_cells(hand, _hand_cells(hand, self._board, self._is_guess))
        self._stacks, self._blinds, self._pot, self._entry = (
            list(table.stacks),
            table.bets,
            table.pot,
            table.level,
        )
        self._reach = list(map(add, self._stacks, self._blinds))
        self._deepest = sorted(range(seats), key=self._reach.__getitem__, reverse=True)  # those still in
        self._previous, self._logged = [""] * seats, dict(hand.logged_as)
        self._played, self._raiser, self._earlier = 0, -1, 0

    def play(self, street: int, moves: Iterable[Move]) -> None:
        """One street. The time goes here, so its state is in local names."""
        hand, rows, stacks, deepest, previous = (
            self._hand,
            self.rows,
            self._stacks,
            self._deepest,
            self._previous,
        )
        seats, starts, reach, seat_cells = (
            len(stacks),
            hand.setup.stacks_in_play,
            self._reach,
            self._seat_cells,
        )
        bets, level = ([0] * seats, 0) if street else (list(self._blinds), self._entry)
        turns = _turns(seats, hand.setup.button if street else hand.setup.last_blind)
        in_hand = sum([1 << turns[seat] for seat in deepest])
        street_cells, holdings = self._start(street)
        pot, leader, raiser, all_ins, acted = self._pot, self._raiser, -1, stacks.count(0), ["0"] * seats
        raises = calls = 0
        vague = {-1} if self._is_guess else set()  # the seats whose bet is a stand-in
        for at, (seat, _, (kind, to), all_in) in enumerate(moves, self._played):
            word, is_stand_in = self._logged.get(at, kind), at in hand.unknown_amounts
            if word != "quit":
                stack, live = stacks[seat], len(deepest)
                to_call = (self._price(seat, bets, level) if all_ins else level) - bets[seat]
                to_call = to_call if to_call < stack else stack
                if vague:
                    money = _NO_MONEY
                elif hand.unknown_stacks:
                    money = f"{pot},{to_call},{starts[seat] - stack},,"
                else:
                    excess = reach[seat] - reach[deepest[deepest[0] == seat]]
                    effective = max(to_call, stack - excess) if excess > 0 else stack
                    money = f"{pot},{to_call},{starts[seat] - stack},{stack},{effective}"
                rows.append(
                    f"{seat_cells[seat]},{street_cells},{_COUNT[live]},{_COUNT[seats - live]},"
                    f"{_COUNT[all_ins]},{raises},{calls},{_COUNT[(in_hand >> turns[seat] + 1).bit_count()]},"
                    f"{_BIT[to_call > 0]},{acted[seat]},{previous[seat]},{_BIT[seat == leader]},{money},"
                    f"{holdings[seat]},{len(rows) + 1},{to if to and not is_stand_in else ''},"
                    f"{_BIT[all_in]},{word}\n"
                )
            acted[seat], previous[seat] = "1", word
            if to:
                pot, all_ins = pot + to - bets[seat], all_ins + all_in
                stacks[seat] -= to - bets[seat]
                bets[seat], level = to, to if to > level else level
                if vague or is_stand_in:
                    (vague.add if is_stand_in else vague.discard)(seat)
                if word == "call":
                    calls += 1
                else:
                    raises, raiser = raises + 1, seat
            elif word != "check":
                deepest.remove(seat)
                in_hand ^= 1 << turns[seat]
        self._played, self._pot, self._raiser, self._earlier = at + 1, pot, raiser, self._earlier + raises

    def _start(self, street: int) -> tuple[str, list[str]]:
        """The street's cells, and those of each seat's cards. The totals of the street before are known."""
        hand, holdings = self._hand, [_NO_HOLDING] * len(self._stacks)
        if not street:
            return f"{STREETS[0]},0,,,0", holdings
        board = hand.board[: street + 2]
        for seat in self._deepest if board else ():
            if hole := hand.players[seat].hole:
                holdings[seat] = _holding_cells(hole, board)
        self._is_guess = self._is_guess and hand.unknown_stacks
        pot, text = "" if self._is_guess else self._pot, self._board[: 2 * len(board)]
        return f"{STREETS[street]},{pot},{text},{_wet_cell(board) if board else ''},{self._earlier}", holdings

    def _price(self, seat: int, bets: list[int], level: int) -> int:
        """Alone with chips, a player matches only what is really there, which a short blind may not fill."""
        others = [other for other in self._deepest if other != seat]
        most = max(bets[other] for other in others)
        return level if most <= bets[seat] or any(self._stacks[other] for other in others) else most
