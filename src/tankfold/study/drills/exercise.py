"""A spot with its answer: what may be chosen, how a choice is graded, and the stored form."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

from tankfold.base.errors import InputError
from tankfold.game.action import Action
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot
from tankfold.store.schema import identify
from tankfold.study.advice_json import advice_from, fields_of
from tankfold.study.grading import Judgement, weigh

VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise:
    spot: Spot
    advice: Advice
    currency: str = ""
    notes: tuple[str, ...] = ()  # the assumptions about the prizes
    hand: str = ""  # the id of the hand that it comes from, or is a variation of
    played: Action | None = None  # in that hand

    @property
    def card(self) -> int:
        return card_of(str(self.spot))

    @property
    def actions(self) -> list[Action]:
        """Those that the advice prices, the smallest first. Nobody needs to practise folding for free."""
        priced = {option.action for option in self.advice.options}
        offered = priced if self.spot.to_call else priced - {self.spot.fold()}
        return sorted(offered, key=lambda action: action.to)

    @property
    def is_fit(self) -> bool:
        """Whether there is a choice, and the advice is sure enough to grade it."""
        return len(self.actions) > 1 and not self.advice.doubt

    @property
    def can_be_missed(self) -> bool:
        return self.is_fit and not all(is_correct(self.judge(action)) for action in self.actions)

    def judge(self, action: Action) -> Judgement:
        option = self.advice.option_for(action)
        if option is None or action not in self.actions:
            raise InputError(f"{action.text(self.spot.scale)} is not one of this question's actions")
        best, loss = weigh(self.advice, option, action)
        return Judgement(
            spot=self.spot,
            advice=self.advice,
            played=action,
            best=best,
            loss=loss,
            currency=self.currency,
            assumptions=(*self.advice.assumptions, *self.notes),
        )


def card_of(spot: str) -> int:
    """What a spot's schedule is kept under, wherever the spot came from."""
    return identify(spot)


def is_correct(judgement: Judgement) -> bool:
    """What a review would not count against the player."""
    return judgement.verdict in ("best", "close")


def prize_notes(advice: Advice, assumptions: tuple[str, ...]) -> tuple[str, ...]:
    """Of a graded decision's assumptions, those that hold whatever is played."""
    return tuple(
        note
        for note in assumptions
        if note not in advice.assumptions and not note.startswith("The action played")
    )


def pack(exercise: Exercise) -> bytes:
    fields = {name: getattr(exercise, name) for name in ("currency", "notes", "hand", "played")}
    fields |= {"version": VERSION, "spot": str(exercise.spot), "advice": fields_of(exercise.advice)}
    return zlib.compress(json.dumps(fields).encode())


def unpack(details: bytes) -> Exercise:
    fields = read_details(details, VERSION, "a saved drill", "reset the drills to start afresh")
    return Exercise(
        spot=Spot.parse(fields["spot"]),
        advice=advice_from(fields["advice"]),
        currency=fields["currency"],
        notes=tuple(fields["notes"]),
        hand=fields["hand"],
        played=fields["played"] and Action(*fields["played"]),
    )


def read_details(details: bytes, version: int, what: str, remedy: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(zlib.decompress(details))
    except (zlib.error, ValueError):
        raise InputError(f"{what} is damaged; {remedy}") from None
    if fields["version"] != version:
        raise InputError(f"{what} was written by a newer Tankfold; upgrade to open it")
    return fields
