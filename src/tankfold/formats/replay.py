"""The step that all formats share: play a log through the engine, and make a `Hand` of it if it holds."""

from contextlib import suppress
from dataclasses import replace
from operator import itemgetter, sub

from tankfold.base.amounts import show_chips
from tankfold.base.errors import IllegalActionError, InputError, quote
from tankfold.cards.card import Hole
from tankfold.formats.log import Event, Log, LogError, Rule, located
from tankfold.formats.money import check_money
from tankfold.formats.seating import arrange
from tankfold.formats.showdown import rank_hands
from tankfold.game.action import STREETS, Action
from tankfold.game.hand import CashOut, Hand, LoggedAs, Player
from tankfold.game.records import unchecked_maker
from tankfold.game.setup import Setup
from tankfold.game.table import Table

_NOT_ALL_IN = "is said to be all-in, but has chips left"
_NAME_OF = itemgetter(0)
_new_hand = unchecked_maker(Hand)


def replay(log: Log) -> Hand:
    """The checked hand. Raises InputError, or a LogError with a line, naming what does not hold."""
    seats, setup = arrange(log)
    names = list(map(_NAME_OF, seats))
    betting = _play(log, names, setup)
    table = betting.table
    strengths = rank_hands(log, names, table)
    paid, won, rake = check_money(log, names, table, strengths, betting.excess)
    net, cash_outs = list(map(sub, won, paid)), []
    for seat in sorted(map(names.index, log.cash_outs)) if log.cash_outs else ():
        cash_outs.append(CashOut(seat, log.cash_outs[names[seat]], won[seat]))
        net[seat] = cash_outs[-1].chips - paid[seat]
    players = [tuple.__new__(Player, (name, chair, None, False)) for name, chair, _ in seats]
    for name, cards in log.cards.items():
        if len(cards) == 2 and name in names:
            seat = names.index(name)
            players[seat] = tuple.__new__(Player, (name, seats[seat][1], Hole(cards), name in log.showed))
    hero = names.index(log.hero) if log.hero in names else None
    return _new_hand(
        log.id,
        log.site,
        table.setup,
        tuple(players),
        tuple(table.moves),
        tuple(log.boards),
        tuple(net),
        rake,
        tuple(cash_outs),
        hero,
        log.currency,
        log.table,
        log.table_size,
        log.time,
        log.tournament,
        tuple(betting.unknown),
        log.unknown_stacks,
        tuple(betting.logged_as),
        log.away and tuple((at, names.index(name), gone) for at, name, gone in log.away if name in names),
    )


class _ShortCoverError(Exception):
    """A bet below the minimum that still puts every opponent all-in. Several sites allow it."""


class _Betting:
    """A log's actions, played on a table."""

    def __init__(self, log: Log, names: list[str], setup: Setup) -> None:
        self.table, self._names = Table(setup), names
        self.excess = [0] * len(names)  # chips that the log has a seat bet although nobody could call them
        self.unknown: list[int] = []
        self.logged_as: list[tuple[int, LoggedAs]] = []
        attempt, seat_of = self.table.attempt, names.index
        for event in log.events:
            _, street, name, kind, added, to, all_in, unknown, left = event
            if unknown:
                self.unknown.append(len(self.table.moves))
            if left:
                self.logged_as.append((len(self.table.moves), "quit"))
            try:
                move = attempt(seat_of(name), street, kind, added, to)
                if move is None:
                    self._play(seat_of(name), event)
                elif all_in and not move.all_in:
                    raise IllegalActionError(_NOT_ALL_IN)
            except InputError as error:
                raise located(error, event.line, f"illegal action: {quote(event.name)} ") from None
        if self.table.actor is not None:
            rule: Rule | None = "out-of-turn" if log.collected else None  # paid out before that turn
            raise LogError(f"the hand is cut off or lacks an action: {self._whose_turn()}", rule=rule)

    def _whose_turn(self) -> str:
        table = self.table
        if table.actor is None:
            return table.legal()
        return f"{quote(self._names[table.actor])} is to act ({STREETS[table.street]}; {table.legal()})"

    def _play(self, seat: int, event: Event) -> None:
        """An action that the engine does not take as it stands."""
        table = self.table
        actor = table.actor
        if seat == actor and event.street == table.street:
            self._act(seat, event)
        elif event.kind == "fold" and (actor is None or event.street <= table.street):
            if not table.in_hand[seat] or sum(table.in_hand) < 2:
                raise LogError(
                    "cannot fold; only a player who still contests the pot can", rule="out-of-turn"
                )
            table.fold_out_of_turn(seat)
        elif actor is None and table.in_hand[seat] and table.stacks[seat] and self._is_idle(seat, event):
            pass  # some sites ask the last player with chips to act, though nothing is left to decide
        else:
            reason = f"cannot {event.kind} on the {STREETS[event.street]}; {self._whose_turn()}"
            raise LogError(reason, rule="out-of-turn")

    def _is_idle(self, seat: int, event: Event) -> bool:
        """A check, or a small blind completed against a big blind who is all-in for less."""
        table = self.table
        if sum(map(bool, map(min, table.stacks, table.in_hand))) > 1 or sum(table.in_hand) < 2:
            return False
        if event.kind == "call" and event.added and not self.excess[seat]:
            self.excess[seat] = event.added
            return event.added == min(table.level - table.bets[seat], table.stacks[seat])
        return event.kind in ("check", "call") and not event.added

    def _act(self, seat: int, event: Event) -> None:
        table = self.table
        to = event.to or 0 if event.added is None else table.bets[seat] + event.added
        if event.kind != "fold" and to and not table.max_to and self._is_only_a_call(seat, event, to):
            self.excess[seat] += to - table.bets[seat] - table.to_call
            if event.kind == "raise":
                self.logged_as.append((len(table.moves), "raise"))
            table.act(Action("call"))
        elif event.kind in ("bet", "raise") and self._is_short_cover(seat, to):
            raise _ShortCoverError
        elif event.kind == "call" and event.added not in (None, table.to_call):
            amount = show_chips(event.added or 0, table.setup.scale)
            raise IllegalActionError(f"cannot call {amount}; {table.legal()}")
        elif event.kind == "call" and event.to not in (None, table.bets[seat] + table.to_call):
            amount = show_chips(event.to or 0, table.setup.scale)
            raise IllegalActionError(f"cannot call to a total of {amount}; {table.legal()}")
        elif not table.act(Action(event.kind, 0 if event.kind == "call" else to)).all_in and event.all_in:
            raise IllegalActionError(_NOT_ALL_IN)

    def _is_only_a_call(self, seat: int, event: Event, to: int) -> bool:
        """Sites let a player put in more than any opponent can match. The engine knows that as a call."""
        table = self.table
        called, total = table.bets[seat] + table.to_call, table.bets[seat] + table.stacks[seat]
        if event.kind == "call" and (to == called or to != min(table.level, total)):
            return False
        return self._deepest(seat) <= called <= to <= total

    def _is_short_cover(self, seat: int, to: int) -> bool:
        setup = self.table.setup
        may_be_looser = setup.limit != "fixed-limit" and setup.min_raise != 1
        return may_be_looser and self.table.min_to > to >= self._deepest(seat)

    def _deepest(self, seat: int) -> int:
        """The most that an opponent can have in on this street."""
        table = self.table
        seats = enumerate(zip(table.bets, table.stacks, table.in_hand, strict=True))
        return max(bet + stack for other, (bet, stack, live) in seats if live and other != seat)


def _play(log: Log, names: list[str], setup: Setup) -> _Betting:
    """Logs do not state their house rules. Where the usual ones fail, other customary ones are tried."""
    try:
        return _follow(log, names, setup)
    except LogError:
        for other in _house_rules(log, setup):
            with suppress(LogError):
                return _follow(log, names, other)
        raise


def _follow(log: Log, names: list[str], setup: Setup) -> _Betting:
    try:
        return _Betting(log, names, setup)
    except _ShortCoverError:  # only calls and folds can follow it, so the looser rule hides nothing else
        return _Betting(log, names, replace(setup, min_raise=1))


def _house_rules(log: Log, setup: Setup) -> list[Setup]:
    if setup.limit == "fixed-limit":
        rules = ((setup.max_bets, True), (0, False), (0, True))
        others = [replace(setup, max_bets=max_bets, raise_on_top=on_top) for max_bets, on_top in rules]
        return [*others, replace(setup, whole_bets=True), replace(setup, max_bets=0, whole_bets=True)]
    return [replace(setup, min_raise=log.min_raise)] if log.min_raise else []
