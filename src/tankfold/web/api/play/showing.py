"""From a game to its views."""

from collections.abc import Iterator, Sequence

from tankfold.arena import play_text
from tankfold.arena.play_text import Event
from tankfold.arena.play_turns import Turns
from tankfold.base.amounts import to_units
from tankfold.cards.card import Cards, Hole
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.web.api.play.views import EventView, GameSummary, GameView, PastHand, StandingView, StepView
from tankfold.web.views import TableView, spot_view, table_view

LATEST_HANDS = 20


def game_summary(id: str, game: Turns) -> GameSummary:
    sitting, rules = game.sitting, game.sitting.rules
    return GameSummary(
        id=id,
        game="sng" if rules.prizes else "cash",
        hands=len(sitting.hands),
        results=[
            StandingView.model_validate(row._asdict() | {"net": to_units(row.net, rules.scale)})
            for row in sitting.standings
        ],
        payouts=list(rules.prizes),
        stack=to_units(rules.stack, rules.scale),
        over=game.is_over,
    )


def game_view(id: str, game: Turns) -> GameView:
    number, names, at = game.pause
    spot = at if isinstance(at, Spot) else None
    return GameView(
        **dict(game_summary(id, game)),
        turn=game.turn,
        number=number,
        stakes=play_text.stakes(at.setup),
        steps=list(_steps(at, names)),
        spot=spot_view(spot, names) if spot else None,
        holding=play_text.holding(spot) if spot else "",
        pot_odds=play_text.price(spot) if spot and spot.to_call else None,
        latest=[_past(hand) for hand in reversed(game.sitting.hands[-LATEST_HANDS:])],
    )


def _past(hand: Hand) -> PastHand:
    hero, names = hand.hero or 0, [player.name for player in hand.players]
    return PastHand(
        number=int(hand.id),
        cards=str(hand.players[hero].hole),
        net=to_units(hand.net[hero], hand.setup.scale),
        events=[_event_view(event, names) for event in _events(hand, names)],
    )


def _seen(at: Spot | Hand) -> tuple[int, dict[int, Hole]]:
    """The person's seat, and the cards known by the end."""
    if isinstance(at, Spot):
        return at.seat, {at.seat: at.hole}
    return at.hero or 0, {seat: player.hole for seat, player in enumerate(at.players) if player.hole}


def _events(at: Spot | Hand, names: Sequence[str]) -> Iterator[Event]:
    hero, seen = _seen(at)
    yield play_text.deal_event(hero, seen[hero])
    yield from play_text.betting_events(at.setup, at.moves, at.board, names)
    if isinstance(at, Hand):
        yield from play_text.result_events(at, names)


def _event_view(event: Event, names: Sequence[str]) -> EventView:
    name = "" if event.seat is None else names[event.seat]
    return EventView(kind=event.kind, name=name, text=" ".join(event.text.split()))


def _steps(at: Spot | Hand, names: Sequence[str]) -> Iterator[StepView]:
    scene, moves = _Scene(at, names), iter(at.moves)
    for event in _events(at, names):
        if event.kind == "move":
            scene.move(next(moves))
        elif event.kind not in ("deal", "post"):
            scene.sweep(deals=event.kind == "street")
        if event.seat is not None and event.chips:
            scene.pay(event.seat, event.chips)
        yield StepView(**dict(_event_view(event, names)), table=scene.view.model_copy(deep=True))


class _Scene:
    """The engine sweeps up the bets with a street's last action. A person needs to see that action first."""

    def __init__(self, at: Spot | Hand, names: Sequence[str]) -> None:
        self._table, self._board, self._names, self._street = Table(at.setup), at.board, names, 0
        self._hero, self._seen = _seen(at)
        self._taken = [0] * len(names)
        self.view = self._looked(shows=False)

    def move(self, move: Move) -> None:
        before, scale = self.view, self._table.setup.scale
        self._table.replay(move)
        self.view = view = self._looked(shows=False)
        for seat, earlier in zip(view.seats, before.seats, strict=True):
            seat.bet, seat.last = earlier.bet, earlier.last
        actor = view.seats[move.seat]
        actor.bet = to_units(move.action.to, scale) or actor.bet
        actor.last = move.action.kind if actor.stack else "all-in"
        if self._table.street != move.street:
            view.actor = None

    def sweep(self, *, deals: bool) -> None:
        """Once the betting is over, the hands that go to the showdown are turned up."""
        self._street += deals
        self.view = self._looked(shows=self._table.actor is None)
        for seat in self.view.seats:
            seat.bet, seat.last = 0, seat.last if seat.last in ("fold", "all-in") else ""

    def pay(self, seat: int, chips: int) -> None:
        table, scale = self._table, self._table.setup.scale
        self._taken[seat] += chips
        self.view.pot = to_units(table.pot - sum(self._taken), scale)
        for shown, stack, taken in zip(self.view.seats, table.stacks, self._taken, strict=True):
            shown.stack = to_units(stack + taken, scale)

    def _looked(self, *, shows: bool) -> TableView:
        holes = {seat: hole for seat, hole in self._seen.items() if shows or seat == self._hero}
        board = Cards(self._board[: BOARD_SIZES[self._street]])
        view = table_view(self._table, board, holes, self._hero, self._names)
        view.street = STREETS[self._street]
        return view
