"""What the readers of line-by-line logs share: filling in a `Log`, with checks on names and cards."""

from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import Self

from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Cards
from tankfold.formats.amounts import FractionError, read_chips
from tankfold.formats.limits import MAX_POSTS
from tankfold.formats.log import Event, Log, LogError, Posted, Seat, located
from tankfold.formats.text import Line
from tankfold.game.action import ActionKind
from tankfold.game.setup import PostKind

_POSTER, _ACTOR, _CHAIR = itemgetter(0), itemgetter(2), itemgetter(1)


def in_chips_or_cents(parse: Callable[[bool], Log]) -> Log:
    """Parse in whole chips, and again with `cents` true if an amount turns out to have them."""
    try:
        return parse(False)
    except FractionError:
        return parse(True)


class Draft:
    """A log in the making. A reader subclasses it, and says what each of its site's lines means."""

    def __init__(self, log: Log, number: int) -> None:
        self.log = log
        self.number = number  # of the line being read
        self.street = 0
        self.seats: dict[str, Seat] = {}  # all who are listed, dealt in or not
        self.chairs: dict[int, str] = {}
        self.button: int | None = None  # its chair
        self.collected: dict[str, int] = {}

    def each(self, lines: Iterable[Line]) -> Iterator[str]:
        for self.number, text in lines:
            yield text

    def locating(self) -> Self:
        """Give an error in the block the number of the line being read."""
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError) and not isinstance(error, FractionError):
            raise located(error, self.number) from None

    def chips(self, text: str) -> int:
        return read_chips(text, self.log.scale)

    def seated(self, name: str) -> str:
        if (bare := name.strip()) not in self.seats:
            raise LogError(f"{quote(name)} plays but has no seat", rule="seating")
        return bare

    def add_seat(self, name: str, chair: int, stack: int) -> None:
        if name in self.seats or chair in self.chairs:
            raise LogError(f"{quote(name)} or seat {chair} is listed twice", rule="seating")
        self.seats[name], self.chairs[chair] = tuple.__new__(Seat, (name, chair, stack)), name

    def add_post(self, name: str, kind: PostKind, chips: int) -> None:
        if len(self.log.posts) >= MAX_POSTS:
            raise LogError(f"the hand has more forced bets than the limit of {MAX_POSTS}")
        self.log.posts.append(tuple.__new__(Posted, (self.seated(name), kind, chips)))

    def add_event(
        self,
        name: str,
        kind: ActionKind,
        added: int | None = None,
        to: int | None = None,
        all_in: bool = False,
    ) -> None:
        fields = (self.number, self.street, self.seated(name), kind, added, to, all_in, False, False)
        self.log.events.append(tuple.__new__(Event, fields))

    def see(self, name: str, text: str, *, showed: bool) -> None:
        name, cards = self.seated(name), Cards.parse(text)
        self.log.see_cards(name, cards)
        self.log.card_lines.setdefault(name, self.number)
        if showed and len(cards) == 2:
            self.log.showed.add(name)

    def see_board(self, text: str, size: int = 0, run: int = 0) -> None:
        """The whole board so far, or the new card that makes it `size`. It must agree with the one before."""
        boards, cards = self.log.boards, Cards.parse(text)
        if not cards and not size:
            return
        if run == len(boards):
            boards.append(Cards())
        if run < len(boards) and size == len(boards[run]) + 1 == len(boards[run]) + len(cards):
            cards = Cards.parse(boards[run] + cards)
        if run >= len(boards) or cards[: len(boards[run])] != boards[run] or size not in (0, len(cards)):
            raise LogError(
                f"the board {quote(text)} does not follow from the cards dealt before", rule="board"
            )
        boards[run] = cards
        self.log.card_lines.setdefault(len(cards), self.number)

    def give_back(self, name: str, chips: int) -> None:
        name = self.seated(name)
        self.log.returned[name] = self.log.returned.get(name, 0) + chips

    def collect(self, name: str, chips: int) -> None:
        name = self.seated(name)
        self.log.paid_line = self.log.paid_line or self.number
        self.collected[name] = self.collected.get(name, 0) + chips

    def deal_in(self, others: Iterable[str] = ()) -> None:
        """Seat those who post, act or get money, and these others, and place the button among them."""
        log = self.log
        playing = {
            *map(_POSTER, log.posts),
            *map(_ACTOR, log.events),
            *log.returned,
            *(log.collected or ()),
            *others,
        }
        log.seats = sorted(map(self.seats.__getitem__, playing), key=_CHAIR)
        if self.button is not None and log.seats:
            before = [seat for seat in log.seats if seat.chair <= self.button]  # the chair may be empty
            log.button = (before or log.seats)[-1].name
