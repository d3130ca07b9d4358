"""From a hand to a row for each action, with the state just before it. Amounts are still whole chips."""

from collections.abc import Iterator
from hashlib import blake2b

from tankfold.cards.card import Cards, Hole
from tankfold.features.holding import MADE, holding
from tankfold.features.position import positions, turn_after_flop
from tankfold.features.texture import texture
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.table import Table

Cells = tuple[object, ...]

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
_NO_HOLDING, _NO_MONEY = (None,) * 3, (None,) * 5


def action_rows(hand: Hand) -> Iterator[Cells]:
    """Blinds and antes are not actions, and nor is leaving the table."""
    walk, step = _Walk(hand), 0
    common, seats, logged = _hand_cells(hand), _seat_cells(hand), dict(hand.logged_as)
    for at, move in enumerate(hand.moves):
        seat, street, (kind, to), all_in = move
        if street != walk.street:
            walk.start_street(street)
        is_stand_in, word = at in hand.unknown_amounts, logged.get(at, kind)
        if word != "quit":
            step += 1
            done = (step, to if to and not is_stand_in else None, all_in, word)
            yield common + seats[seat] + walk.cells(seat) + done
        walk.play(move, word, is_stand_in)


def _hand_cells(hand: Hand) -> Cells:
    setup = hand.setup
    play = (hand.site, hand.id, [player.name for player in hand.players], setup.stacks, hand.net)
    digest = blake2b(ascii((play, str(hand.board))).encode(), digest_size=8).digest()
    return (
        int.from_bytes(digest) >> 11,  # 53 bits survive in programs that read every number as a float
        hand.site,
        hand.id,
        hand.time and hand.time.isoformat(" "),
        hand.table,
        hand.tournament is not None,
        setup.limit,
        hand.currency,
        setup.scale,
        None if _blinds_are_guessed(hand) else setup.big_blind or setup.small_bet,
        len(hand.players),
    )


def _blinds_are_guessed(hand: Hand) -> bool:
    """Otherwise a street's last call or raise always has a known size."""
    if not hand.unknown_amounts or hand.moves[hand.unknown_amounts[0]].street:
        return False
    paying = (at for at, move in enumerate(hand.moves) if not move.street and move.action.to)
    return all(at in hand.unknown_amounts for at in paying)


def _seat_cells(hand: Hand) -> list[Cells]:
    seats = enumerate(zip(hand.players, positions(hand.setup), hand.net, strict=True))
    return [
        (name, position, seat == hand.hero, hole and str(hole), showed, net)
        for seat, ((name, _, hole, showed), position, net) in seats
    ]


def _holding_cells(hole: Hole | None, board: Cards) -> Cells:
    if not (hole and board):
        return _NO_HOLDING
    held = holding(hole, board)
    return MADE[held.made], held.flush_draw, held.straight_ranks


class _Walk:
    """The engine's table, and the counts that it does not keep."""

    def __init__(self, hand: Hand) -> None:
        self._hand, self._table = hand, Table(hand.setup)
        self._starts, self._seats = hand.setup.stacks_in_play, len(hand.players)
        self._reach = list(map(sum, zip(self._table.stacks, self._table.bets, strict=True)))
        self._deepest = sorted(range(self._seats), key=self._reach.__getitem__, reverse=True)  # still in
        self._all_ins = self._table.stacks.count(0)
        self._previous: list[str | None] = [None] * self._seats
        self._raiser, self._raises, self._earlier = -1, 0, 0
        self.street = -1

    def start_street(self, street: int) -> None:
        hand, setup = self._hand, self._hand.setup
        self.street, self._earlier, self._raises, self._calls = street, self._earlier + self._raises, 0, 0
        self._leader, self._raiser, self._acted = self._raiser, -1, set[int]()
        self._board = board = Cards(hand.board[: street + 2] if street else ())
        self._holdings: dict[int, Cells] = {}
        self._turns = [
            turn_after_flop(setup, seat) if street else (seat - setup.last_blind - 1) % self._seats
            for seat in range(self._seats)
        ]
        self._in_hand = sum(1 << self._turns[seat] for seat in self._deepest)
        # The seats whose bet is a stand-in. A street's totals are known once it is over.
        self._vague = set[int]()
        self._is_guess = _blinds_are_guessed(hand) and (not street or hand.unknown_stacks)
        pot = None if street and self._is_guess else self._table.pot * bool(street)
        wet = texture(board).wet if board else None
        self._street_cells = (STREETS[street], pot, str(board), wet, self._earlier)

    def cells(self, seat: int) -> Cells:
        live, to_call = len(self._deepest), self._table.to_call
        if seat != self._table.actor:  # a fold out of turn
            to_call = min(self._table.level - self._table.bets[seat], self._table.stacks[seat])
        if (held := self._holdings.get(seat)) is None:
            held = self._holdings[seat] = _holding_cells(self._hand.players[seat].hole, self._board)
        behind = (self._in_hand >> self._turns[seat] + 1).bit_count()
        return (
            *self._street_cells,
            *(live, self._seats - live, self._all_ins, self._raises, self._calls, behind),
            *(to_call > 0, seat in self._acted, self._previous[seat], seat == self._leader),
            *(_NO_MONEY if self._vague or self._is_guess else self._money(seat, to_call)),
            *held,
        )

    def _money(self, seat: int, to_call: int) -> Cells:
        stack = self._table.stacks[seat]
        known = (self._table.pot, to_call, self._starts[seat] - stack)
        if self._hand.unknown_stacks:
            return *known, None, None
        rival = self._deepest[self._deepest[0] == seat]
        return *known, stack, max(to_call, stack - max(0, self._reach[seat] - self._reach[rival]))

    def play(self, move: Move, word: str, is_stand_in: bool) -> None:
        seat = move.seat
        self._table.replay(move)
        self._acted.add(seat)
        self._previous[seat] = word
        self._all_ins += move.all_in
        if word in ("fold", "quit"):
            self._deepest.remove(seat)
            self._in_hand ^= 1 << self._turns[seat]
        elif word == "call":
            self._calls += 1
        elif word != "check":
            self._raises, self._raiser = self._raises + 1, seat
        if move.action.to:
            (self._vague.add if is_stand_in else self._vague.discard)(seat)
