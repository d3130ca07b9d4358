"""Reading what reviews kept in the store: as a whole review, or to browse a hand at a time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from tankfold.base.errors import InputError
from tankfold.formats.reading import Skipped
from tankfold.game.hand import Hand
from tankfold.store.database import Place, open_store, require_store
from tankfold.store.decisions import chosen_seat, latest_reviewed, outline, recall, reviewed
from tankfold.store.filters import Filter
from tankfold.store.loading import Chosen, choose, read_stored
from tankfold.study.findings import Finding, Findings
from tankfold.study.grading import stakes_for
from tankfold.study.result_json import result_of
from tankfold.study.review import Review, gather, hero_name
from tankfold.study.reviewer import Played
from tankfold.study.stored import USUAL_HANDS, latest

_KEY = re.compile(r"([0-9]{1,18})-([0-9]{1,2})")


def kept_review(db: Place, hero: str | None, where: Filter, last: int = USUAL_HANDS) -> Review:
    """Of the hands that `review_stored` would choose among those with results. Nothing is graded anew."""
    with require_store(db) as database, database.reading() as connection:
        done = reviewed(connection)
        chosen = [one for one in choose(connection, hero, where) if (one.hand, one.player) in done]
        if not chosen:
            raise InputError("no review of these hands is kept; run it without --saved")
        chosen, notes = latest(chosen, last, hero)
        played, skipped = _read(connection, chosen)
    stakes = (stakes_for(result) for one in played.values() for result in one.results)
    notes += [note for one in stakes if one for note in one.notes]
    return gather(list(played.values()), skipped, notes)


@contextmanager
def kept_findings(db: Place, hero: str | None = None) -> Iterator[Findings]:
    """Of the latest hands reviewed, which may be none. They can be opened only within the block."""
    with open_store(db) as database:
        if database is None:
            yield Findings(0, (), (), lambda _: None, ())
            return
        with database.reading() as connection:
            yield _findings(connection, latest_reviewed(connection, hero, USUAL_HANDS + 1))


def kept_hand(db: Place, key: str) -> Played | None:
    found = _KEY.fullmatch(key)
    with open_store(db) as database:
        if database is None or found is None:
            return None
        with database.reading() as connection:
            one = chosen_seat(connection, int(found[1]), int(found[2]))
            return _read(connection, [one])[0].get(_key(one)) if one else None


def _findings(connection: Connection, newest: list[Chosen]) -> Findings:
    chosen = {_key(one): one for one in newest[-USUAL_HANDS:]}
    keys = {(one.hand, one.player): key for key, one in chosen.items()}
    places = {key: place for place, key in enumerate(chosen)}
    found = [
        Finding(keys[ids], turn, kept.verdict, kept.street, kept.details.get("reason", ""))
        for ids, turn, kept in outline(connection, keys, detailed="ungraded")
    ]
    found.sort(key=lambda finding: (places[finding.hand], finding.turn))
    wanted = {finding.hand for finding in found if finding.verdict == "mistake"}.union(list(chosen)[-1:])
    opened, _ = _read(connection, [one for key, one in chosen.items() if key in wanted])

    def played(key: str) -> Played | None:
        if key not in opened:
            opened.update(_read(connection, [chosen[key]])[0])
        return opened.get(key)

    heroes = list(dict.fromkeys(hero_name(hand, seat) for hand, seat, _ in opened.values()))
    notes = [f"These are the latest {USUAL_HANDS:,} hands reviewed."] * (len(newest) > USUAL_HANDS)
    return Findings(len(chosen), heroes, found, played, notes)


def _read(connection: Connection, chosen: list[Chosen]) -> tuple[dict[str, Played], list[Skipped]]:
    kept = recall(connection, [(one.hand, one.player) for one in chosen])
    hands = list(read_stored(connection, [one.hand for one in chosen]))
    played = {
        _key(one): Played(hand, one.seat, [result_of(hand, entry) for entry in entries])
        for one, hand in zip(chosen, hands, strict=True)
        if isinstance(hand, Hand) and (entries := kept[one.hand, one.player])
    }
    return played, [item for item in hands if isinstance(item, Skipped)]


def _key(one: Chosen) -> str:
    return f"{one.hand}-{one.seat}"
