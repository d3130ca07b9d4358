"""Browsing what reviews kept in the store. A hand is read again only when it is asked for."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from tankfold.game.hand import Hand
from tankfold.store.database import Place, open_store
from tankfold.store.decisions import chosen_seat, latest_reviewed, outline, recall
from tankfold.store.loading import Chosen, read_stored
from tankfold.study.findings import Finding, Findings
from tankfold.study.review import Played, hero_name
from tankfold.study.stored import USUAL_HANDS, result_of

_KEY = re.compile(r"([0-9]{1,18})-([0-9]{1,2})")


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
            return _read(connection, [one]).get(_key(one)) if one else None


def _findings(connection: Connection, latest: list[Chosen]) -> Findings:
    chosen = {_key(one): one for one in latest[-USUAL_HANDS:]}
    keys = {(one.hand, one.player): key for key, one in chosen.items()}
    places = {key: place for place, key in enumerate(chosen)}
    found = [
        Finding(keys[ids], turn, kept.verdict, kept.street, kept.details.get("reason", ""))
        for ids, turn, kept in outline(connection, keys, detailed="ungraded")
    ]
    found.sort(key=lambda finding: (places[finding.hand], finding.turn))
    wanted = {finding.hand for finding in found if finding.verdict == "mistake"}.union(list(chosen)[-1:])
    opened = _read(connection, [one for key, one in chosen.items() if key in wanted])

    def played(key: str) -> Played | None:
        if key not in opened:
            opened.update(_read(connection, [chosen[key]]))
        return opened.get(key)

    heroes = list(dict.fromkeys(hero_name(hand, seat) for hand, seat, _ in opened.values()))
    notes = [f"These are the latest {USUAL_HANDS:,} hands reviewed."] * (len(latest) > USUAL_HANDS)
    return Findings(len(chosen), heroes, found, played, notes)


def _read(connection: Connection, chosen: list[Chosen]) -> dict[str, Played]:
    kept = recall(connection, [(one.hand, one.player) for one in chosen])
    hands = read_stored(connection, [one.hand for one in chosen])
    return {
        _key(one): Played(hand, one.seat, [result_of(hand, entry) for entry in entries])
        for one, hand in zip(chosen, hands, strict=True)
        if isinstance(hand, Hand) and (entries := kept[one.hand, one.player])
    }


def _key(one: Chosen) -> str:
    return f"{one.hand}-{one.seat}"
