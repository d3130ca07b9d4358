"""How the practice is going. The field names are those of `tankfold drill --json` and of the API."""

from dataclasses import dataclass

from tankfold.store import drills
from tankfold.store.database import Place, open_store
from tankfold.study.drills import SOURCES, Source
from tankfold.study.drills.mistakes import follow_reviews
from tankfold.study.drills.schedule import LEARNT


@dataclass(frozen=True, slots=True, kw_only=True)
class Pile:
    """The spots of one source."""

    spots: int
    new: int
    due: int
    learnt: int
    next_due: float | None  # the soonest of those that are not due yet, in seconds since 1970
    kinds: list[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class KindProgress:
    kind: str
    answered: int
    correct: int
    spots: int
    due: int
    learnt: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    answered: int
    correct: int
    streak: int  # right answers in a row
    best_streak: int
    sources: dict[Source, Pile]
    kinds: list[KindProgress]  # the most wrong answers first

    @property
    def usual_source(self) -> Source:
        return "mistakes" if self.sources["mistakes"].spots else "pushfold"


def progress(now: float, db: Place) -> Progress:
    spots: list[drills.Listed] = []
    tallies: dict[str, tuple[int, int]] = {}
    streak = best = 0
    with open_store(db) as database:
        if database is not None:
            follow_reviews(database)
            with database.reading() as connection:
                spots = [spot for spot in drills.listed(connection) if spot.source]
                tallies, (streak, best) = drills.tallies(connection), drills.streaks(connection)
    kinds = [
        _of_kind(kind, *tallies.get(kind, (0, 0)), _pile([spot for spot in spots if spot.kind == kind], now))
        for kind in {*tallies, *(spot.kind for spot in spots)}
    ]
    return Progress(
        answered=sum(kind.answered for kind in kinds),
        correct=sum(kind.correct for kind in kinds),
        streak=streak,
        best_streak=best,
        sources={name: _pile([spot for spot in spots if spot.source == name], now) for name in SOURCES},
        kinds=sorted(
            kinds, key=lambda one: (one.correct - one.answered, -one.answered, -one.spots, one.kind)
        ),
    )


def reset(db: Place) -> None:
    """Forget every answer and spot. The mistakes of kept reviews then come back as new."""
    with open_store(db) as database:
        if database is not None:
            with database.writing() as connection:
                drills.clear(connection)


def _pile(spots: list[drills.Listed], now: float) -> Pile:
    cards = {spot.card: spot for spot in spots}.values()
    times = [card.due for card in cards if card.due is not None]
    return Pile(
        spots=len(cards),
        new=len(cards) - len(times),
        due=sum(time <= now for time in times),
        learnt=sum((card.step or 0) >= LEARNT for card in cards),
        next_due=min((time for time in times if time > now), default=None),
        kinds=sorted({card.kind for card in cards}),
    )


def _of_kind(kind: str, answered: int, correct: int, pile: Pile) -> KindProgress:
    return KindProgress(
        kind=kind, answered=answered, correct=correct, spots=pile.spots, due=pile.due, learnt=pile.learnt
    )
