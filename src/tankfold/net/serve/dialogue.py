"""One client's table and hand, as the thesis's messages tell them: what may come when, and PBot's answer."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from tankfold.cases.pbot import case
from tankfold.cases.pbot.base import CaseBase
from tankfold.cases.pbot.case import RANKS, Case, Situation
from tankfold.cases.pbot.reasoning import Decision, draw, reuse, revise
from tankfold.game.action import STREETS
from tankfold.game.setup import MAX_CHIPS
from tankfold.game.state import MAX_SEATS
from tankfold.net.serve.messages import BET, CHECK, FOLD, Cause, Kind, RefusedError, encode

DONE = encode(Kind.POSITIVEACK, 0)

_CARD, _AMOUNT = ("a card", 0, 51), ("an amount", 0, MAX_CHIPS)
_RANGES: dict[Kind, tuple[tuple[str, int, int], ...]] = {
    Kind.PLAYERNAME: (("the chair", 0, MAX_SEATS - 1),),
    Kind.GAMETYPE: (("the game type", 0, 2),),
    Kind.SMALLBLIND: (_AMOUNT,),
    Kind.BIGBLIND: (_AMOUNT,),
    Kind.RAKE: (_AMOUNT,),
    Kind.SETHANDPHASE: (("the phase", 0, 3),),
    Kind.FLOPCARDS: (_CARD,) * 3,
    Kind.TURNCARD: (_CARD,),
    Kind.RIVERCARD: (_CARD,),
    Kind.SETHANDRANK: (("HandRank", 1, RANKS),),
    Kind.SETCF: (
        ("NumPlayers", 2, MAX_SEATS),
        ("RelativePosition", 0, 1),
        ("PlayersInAction", 2, MAX_SEATS),
        ("PlayersToAct", 0, MAX_SEATS),
        ("NeedToCall", 0, 10**6),
    ),
}
_CARDS_BEFORE = {Kind.FLOPCARDS: 0, Kind.TURNCARD: 3, Kind.RIVERCARD: 4}
_ANSWERS = {case.FOLD: FOLD, case.CHECK: CHECK, case.CALL: BET, case.RAISE: BET}


@dataclass(slots=True)
class _Hand:
    street: int = 0
    board: tuple[int, ...] = ()
    common: tuple[int, float, int, int, float] | None = None  # of this street, like `rank`
    rank: float | None = None
    decisions: dict[int, Decision] = field(default_factory=dict)  # the last on each street
    won: bool | None = None

    @property
    def has_folded(self) -> bool:
        return any(decision.action == case.FOLD for decision in self.decisions.values())


class Dialogue:
    """A message that is refused changes nothing."""

    def __init__(self, base: CaseBase, rng: Random) -> None:
        self.table = ""  # for the log. As in the thesis, nothing about the table affects a decision.
        self._base, self._rng = base, rng
        self._hand: _Hand | None = None

    def answer(self, kind: Kind, fields: tuple[Any, ...]) -> bytes:
        """To SETTABLEINFO, or to any HANDACTION but ENDHAND."""
        for (name, least, most), value in zip(_RANGES.get(kind, ()), fields, strict=False):
            if not least <= value <= most:
                raise RefusedError(Cause.INVALID, f"{name} is from {least} to {most:,}, not {value}")
        if kind == Kind.GETBOTACTION:
            return self._decide(self._open_hand(kind))
        if kind == Kind.TABLENAME:
            (self.table,) = fields
        elif kind == Kind.STARTHAND:
            _require(self._hand is None, "STARTHAND came before the last hand's ENDHAND")
            self._hand = _Hand()
        elif kind > Kind.STARTHAND:
            _note(self._open_hand(kind), kind, fields)
        return DONE

    def cases(self) -> list[Case]:
        """What ENDHAND retains: nothing, if the hand's outcome is unknown."""
        hand = self._open_hand(Kind.ENDHAND)
        is_known = hand.won is not None or hand.has_folded
        return revise(hand.decisions.values(), won=bool(hand.won)) if is_known else []

    def end_hand(self) -> None:
        self._hand = None

    def _open_hand(self, kind: Kind) -> _Hand:
        if self._hand is None:
            raise RefusedError(Cause.OUT_OF_ORDER, f"{kind.name} came before STARTHAND")
        return self._hand

    def _decide(self, hand: _Hand) -> bytes:
        _require(hand.won is None, "GETBOTACTION came after the hand's outcome")
        if hand.common is None or hand.rank is None:
            missing = "SETCF" if hand.common is None else "SETHANDRANK"
            raise RefusedError(Cause.OUT_OF_ORDER, f"GETBOTACTION needs {missing} in this phase first")
        situation = Situation(hand.street, *hand.common, hand.rank)
        plan = reuse(situation, self._base.recall(hand.street, situation.cind))
        decision = hand.decisions[hand.street] = draw(situation, plan, self._rng)
        return encode(Kind.BOTACTION, _ANSWERS[decision.action], decision.bet)


def _note(hand: _Hand, kind: Kind, fields: tuple[Any, ...]) -> None:
    if kind == Kind.SETHANDPHASE:
        (street,) = fields
        _require(street >= hand.street, f"the hand has reached the {STREETS[hand.street]} and cannot go back")
        if street > hand.street:
            hand.street, hand.common, hand.rank = street, None, None
    elif kind == Kind.SETCF:
        players, _, in_action, to_act, _ = fields
        if not to_act <= in_action <= players:
            raise RefusedError(Cause.INVALID, "SETCF needs PlayersToAct <= PlayersInAction <= NumPlayers")
        hand.common = fields
    elif kind == Kind.SETHANDRANK:
        (hand.rank,) = fields
    elif kind in _CARDS_BEFORE:
        _require(len(hand.board) == _CARDS_BEFORE[kind], f"{kind.name} came after {len(hand.board)} cards")
        if len({*hand.board, *fields}) < len(hand.board + fields):
            raise RefusedError(Cause.INVALID, "a card is on the board twice")
        hand.board += fields
    else:
        _require(hand.won is None, "the hand has an outcome already")
        hand.won = kind == Kind.HANDWON


def _require(is_in_order: bool, otherwise: str) -> None:
    if not is_in_order:
        raise RefusedError(Cause.OUT_OF_ORDER, otherwise)
