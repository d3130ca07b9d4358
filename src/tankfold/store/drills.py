"""The drills' spots, schedule and answers. `study.drills` gives them their meaning."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from tankfold.store.originals import chunks
from tankfold.store.schema import decisions, drill_answers, drill_cards, drill_spots, identify, texts


class Entry(NamedTuple):
    """A row of `drill_spots`."""

    id: int
    card: int
    source: str
    origin: str
    kind: str
    cost: float
    details: bytes


class Listed(NamedTuple):
    """A spot with its schedule, of which it has none until it is answered."""

    id: int
    card: int
    source: str
    origin: str
    kind: str
    step: int | None
    due: float | None


class Mistake(NamedTuple):
    """Of a kept review. The id changes whenever its details do."""

    id: int
    hand: str
    loss: float | None
    details: bytes


def reviewed_mistakes(connection: Connection) -> Iterator[Mistake]:
    """The latest imported first."""
    kept = decisions.c
    query = (
        select(kept.hand, kept.player, kept.turn, texts.c.label, kept.loss, kept.details)
        .join_from(decisions, texts, texts.c.id == kept.hand)
        .where(kept.verdict.in_(("mistake", "off-chart")))
    )
    rows = sorted(connection.execute(query), key=lambda row: (-row.hand, row.player, row.turn))
    for *key, label, loss, details in rows:
        yield Mistake(identify(*key, zlib.crc32(details)), label, loss, details)


def listed(connection: Connection) -> list[Listed]:
    """The costliest first."""
    spots, cards = drill_spots.c, drill_cards.c
    query = (
        select(spots.id, spots.card, spots.source, spots.origin, spots.kind, cards.step, cards.due)
        .outerjoin_from(drill_spots, drill_cards, spots.card == cards.id)
        .order_by(spots.cost.desc(), spots.id)
    )
    return [Listed(*row) for row in connection.execute(query)]


def details_of(connection: Connection, spot: int) -> bytes:
    return bytes(
        connection.execute(select(drill_spots.c.details).where(drill_spots.c.id == spot)).scalar_one()
    )


def put(connection: Connection, entries: Iterable[Entry]) -> None:
    """In place of any with the same ids."""
    rows = {entry.id: entry._asdict() for entry in entries}
    drop(connection, rows)
    if rows:
        connection.execute(drill_spots.insert(), list(rows.values()))


def drop(connection: Connection, spots: Iterable[int]) -> None:
    for some in chunks(set(spots)):
        connection.execute(drill_spots.delete().where(drill_spots.c.id.in_(some)))


def schedule_of(connection: Connection, card: int) -> tuple[int, float] | None:
    row = connection.execute(select(drill_cards).where(drill_cards.c.id == card)).first()
    return None if row is None else (row.step, row.due)


def reschedule(connection: Connection, card: int, step: int, due: float) -> None:
    connection.execute(drill_cards.delete().where(drill_cards.c.id == card))
    connection.execute(drill_cards.insert().values(id=card, step=step, due=due))


def answer_to(connection: Connection, question: int) -> str | None:
    action: str | None = connection.scalar(
        select(drill_answers.c.action).where(drill_answers.c.question == question)
    )
    return action


def record(connection: Connection, question: int, time: float, kind: str, action: str, correct: bool) -> None:
    number, streak = _latest(connection)
    row = {"question": question, "time": time, "kind": kind, "action": action, "correct": correct}
    connection.execute(drill_answers.insert().values(number=number + 1, streak=(streak + 1) * correct, **row))


def streaks(connection: Connection) -> tuple[int, int]:
    """The run of right answers that is going on, and the longest."""
    return _latest(connection)[1], connection.scalar(select(func.max(drill_answers.c.streak))) or 0


def tallies(connection: Connection) -> dict[str, tuple[int, int]]:
    """By kind of spot, the answers and the right ones."""
    answers = drill_answers.c
    right: ColumnElement[int] = func.sum(case((answers.correct, 1), else_=0))
    query = select(answers.kind, func.count(), right).group_by(answers.kind)
    return {kind: (count, correct) for kind, count, correct in connection.execute(query)}


def clear(connection: Connection) -> None:
    for table in (drill_spots, drill_cards, drill_answers):
        connection.execute(table.delete())


def _latest(connection: Connection) -> tuple[int, int]:
    answers = drill_answers.c
    query = select(answers.number, answers.streak).order_by(answers.number.desc()).limit(1)
    row = connection.execute(query).first()
    return (0, 0) if row is None else (row.number, row.streak)
