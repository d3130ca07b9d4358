"""Choosing the next question: what is due, then what is new, then something made for the occasion."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Literal

from tankfold.base.errors import InputError, quote
from tankfold.bots import pushfold
from tankfold.bots.advisors import Context
from tankfold.store import drills
from tankfold.store.database import Database, Place, open_store
from tankfold.study.drills import Source
from tankfold.study.drills.dealing import Tables, deal
from tankfold.study.drills.exercise import Exercise, card_of, unpack
from tankfold.study.drills.mistakes import MISSED, follow_reviews
from tankfold.study.drills.variations import vary
from tankfold.study.leaks import kind_of_spot

Why = Literal["due", "new", "variation", "random", "early"]
WHY: dict[Why, str] = {
    "due": "Due again",
    "new": "A mistake to put right",
    "variation": "A variation of a mistake",
    "random": "A random push/fold spot",
    "early": "A repeat, ahead of time",
}

_TRIES, _SOLVES = 8, 2  # at a variation, and of those after the flop
_MOST_LOOKED_AT = 200  # due push/fold spots, to find one of the tables chosen
_NO_MISTAKES = {
    "mistakes": "there are no mistakes to practise yet; review some of your hands first",
    "example": "the example's mistakes have not been added yet",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Course:
    """What to practise."""

    source: Source
    kind: str = ""  # words in the kind of spot; only for mistakes
    variations: bool = False  # and nothing else
    tables: Tables = field(default_factory=Tables)  # only for push/fold
    skipped: frozenset[str] = frozenset()  # spots, as text, to leave while there is anything else to ask

    def takes(self, kind: str) -> bool:
        return self.kind.casefold() in kind.casefold()

    def unskipped(self, spots: list[drills.Listed]) -> list[drills.Listed]:
        cards = set(map(card_of, self.skipped))
        return [spot for spot in spots if spot.card not in cards]


@dataclass(frozen=True, slots=True)
class Question:
    exercise: Exercise
    source: Source
    why: Why
    id: int = field(default_factory=partial(secrets.randbits, 63))  # under which an answer counts once

    @property
    def kind(self) -> str:
        return kind_of_spot(self.exercise.spot)


def next_question(course: Course, context: Context, rng: Random, now: float, db: Place) -> Question:
    with open_store(db) as database:
        if course.source == "pushfold":
            due = database and _due_push(database, course, now)
            return Question(due or deal(course.tables, rng), course.source, "due" if due else "random")
        if database is None:
            raise InputError(_NO_MISTAKES[course.source])
        follow_reviews(database)
        with database.reading() as connection:
            spots = _of_course(drills.listed(connection), course)
            return _from_mistakes(
                spots, lambda spot: unpack(drills.details_of(connection, spot.id)), course, context, rng, now
            )


def _of_course(listed: list[drills.Listed], course: Course) -> list[drills.Listed]:
    spots = [spot for spot in listed if spot.source == course.source]
    if not spots:
        raise InputError(_NO_MISTAKES[course.source])
    if taken := [spot for spot in spots if course.takes(spot.kind)]:
        return taken
    raise InputError(f"no mistake is in a spot like {quote(course.kind)}; one is {quote(spots[0].kind)}")


def _from_mistakes(
    spots: list[drills.Listed],
    load: Callable[[drills.Listed], Exercise],
    course: Course,
    context: Context,
    rng: Random,
    now: float,
) -> Question:
    wanted = course.unskipped(spots)
    if not course.variations:
        if due := _due(wanted, now):
            return Question(_as_reviewed(load(due[0])), course.source, "due")
        if new := [spot for spot in wanted if spot.due is None]:
            return Question(_as_reviewed(load(new[0])), course.source, "new")
    originals = [spot for spot in spots if spot.origin != MISSED] or spots
    weights = [1 / (1 + (spot.step or 0)) for spot in originals]  # more of what is not yet learnt
    solves = 0
    for original in map(load, rng.choices(originals, weights, k=_TRIES)):
        if original.spot.street and (solves := solves + 1) > _SOLVES:
            continue
        if (varied := vary(original, context, rng)) and course.takes(kind_of_spot(varied.spot)):
            return Question(varied, course.source, "variation")
    spot = rng.choice(wanted or spots)
    why: Why = "new" if spot.due is None else "due" if spot.due <= now else "early"
    return Question(_as_reviewed(load(spot)), course.source, why)


def _due(spots: list[drills.Listed], now: float) -> list[drills.Listed]:
    """The longest overdue first."""
    due = [spot for spot in spots if spot.due is not None and spot.due <= now]
    return sorted(due, key=lambda spot: spot.due or 0)


def _due_push(database: Database, course: Course, now: float) -> Exercise | None:
    with database.reading() as connection:
        missed = [spot for spot in drills.listed(connection) if spot.source == "pushfold"]
        due = _due(course.unskipped(missed), now)
        exercises = (unpack(drills.details_of(connection, spot.id)) for spot in due[:_MOST_LOOKED_AT])
        return next((exercise for exercise in exercises if course.tables.take(exercise.spot)), None)


def _as_reviewed(exercise: Exercise) -> Exercise:
    """A short stack's limp or small raise went to the charts, but a review grades its fold or push by EV."""
    if exercise.advice.advisor == pushfold.NAME:
        return exercise
    priced = replace(exercise, advice=pushfold.advise(exercise.spot, None))
    return priced if priced.is_fit else exercise
