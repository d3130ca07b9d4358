"""The cards of a log: whether they can have been dealt, and how the hands rank."""

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, require_distinct
from tankfold.cards.evaluator import key_of, mask_of, strength
from tankfold.formats.log import Log, LogError, located
from tankfold.game.action import STREETS
from tankfold.game.state import MAX_SEATS
from tankfold.game.table import Table

BOARD_CARDS = (0, 3, 4, 5)  # by street

# Mucked hands rank lowest, in the order of mucking, since the last to muck has won a side pot by then.
UNSEEN = MAX_SEATS + 1


def _check_cards(log: Log, street: int, is_showdown: bool) -> None:
    boards = log.boards
    sizes = list(map(len, boards)) or [0]
    if is_showdown and min(sizes) < 5:
        raise LogError(f"the hand is cut off: a showdown needs five board cards, not {min(sizes)}")
    if min(sizes) != max(sizes) or sizes[0] not in BOARD_CARDS:
        raise LogError(f"the board cannot have {' and '.join(map(str, sizes))} cards", rule="board")
    if len(boards) > 1:
        shared = shared_cards(boards)
        if shared < BOARD_CARDS[street]:
            raise LogError(
                "the boards differ in cards that were dealt before the betting ended", rule="board"
            )
        boards = [boards[0], *(Cards(board[shared:]) for board in boards[1:])]
    try:
        require_distinct(*log.cards.values(), *boards)
    except InputError as error:
        raise located(error, _second_sight(log)) from None


def _second_sight(log: Log) -> int:
    """The line on which a card is dealt again, where the reader noted it."""
    board = log.boards[0] if log.boards else ()
    hole_cards: list[int] = []
    shown = 0
    for whose, line in log.card_lines.items():
        if isinstance(whose, int):
            shown = whose
        else:
            hole_cards += log.cards[whose]
        if len({*hole_cards, *board[:shown]}) < len(hole_cards) + shown:
            return line
    return 0


def shared_cards(boards: list[Cards] | tuple[Cards, ...]) -> int:
    """How many cards were dealt before the runs parted."""
    return next((size for size in (4, 3) if len({board[:size] for board in boards}) == 1), 0)


def rank_hands(log: Log, names: list[str], table: Table) -> list[list[int]]:
    """Each seat's strength on each board, for `Table.settle`; nothing where there is no showdown.

    Raises InputError if the cards cannot have been dealt.
    """
    is_showdown = table.live > 1
    board: tuple[int, ...] = log.boards[0] if log.boards else ()
    cards, sizes = sum(log.cards.values(), board), (5,) if is_showdown else BOARD_CARDS
    if len(log.boards) > 1 or len(board) not in sizes or len(set(cards)) < len(cards):
        _check_cards(log, table.street, is_showdown)
    if not is_showdown:
        if len(board) < BOARD_CARDS[table.street]:
            _require_no_play(table, BOARD_CARDS.index(len(board)))
        return []
    in_hand = table.in_hand
    return [
        [_strength(log, name, board) if live else 0 for name, live in zip(names, in_hand, strict=True)]
        for board in log.boards
    ]


def _require_no_play(table: Table, dealt: int) -> None:
    """A player can leave, and so fold, before the next card comes."""
    for move in table.moves:
        if move.street > dealt and move.action.kind != "fold":
            raise LogError(f"there is play on the {STREETS[move.street]}, but it was not dealt", rule="board")


def _strength(log: Log, name: str, board: Cards) -> int:
    if name in log.mucked:
        return min(log.mucked.index(name) + 1, MAX_SEATS)
    cards = board + log.cards.get(name, ())
    return UNSEEN + strength(key_of(cards), mask_of(cards)) if len(cards) == 7 else UNSEEN
