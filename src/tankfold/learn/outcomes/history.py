"""Where matches are counted: the simulated ones in the package, and the user's in the store."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from sqlalchemy import delete, func, insert, select

from tankfold.learn.outcomes.matches import Course, Match
from tankfold.store import schema
from tankfold.store.database import Place, create_store, open_store
from tankfold.store.originals import chunks

SIMULATED_FILE = "simulated.json"
VERSION = 1  # of that file


@cache
def simulated() -> Mapping[Course, int]:
    """Built by `scripts/build_history.py`."""
    document = json.loads((files(__package__) / SIMULATED_FILE).read_bytes())
    if document["version"] != VERSION:
        raise RuntimeError("the simulated history is from another version of Tankfold; install it again")
    return {
        Course(opponents, ranks, won): count
        for ranks, pairs in document["lost_and_won"].items()
        for opponents, pair in enumerate(pairs, 1)
        for won, count in zip((False, True), pair, strict=True)
    }


def stored(db: Place) -> Counter[Course]:
    columns = [schema.matches.c[name] for name in Course._fields]
    with open_store(db) as database:
        if database is None:
            return Counter()
        with database.reading() as connection:
            rows = connection.execute(select(func.count(), *columns).group_by(*columns))
            return Counter({Course(*course): count for count, *course in rows})


def stored_ids(db: Place) -> set[int]:
    with open_store(db) as database:
        if database is None:
            return set()
        with database.reading() as connection:
            return set(connection.scalars(select(schema.matches.c.id)))


def keep(matches: Iterable[Match], db: Place) -> int:
    """Commit those that are new, all or none, and return how many they are."""
    table, added = schema.matches, 0
    by_id = {match.id: match for match in matches}
    with create_store(db) as database, database.writing() as connection:
        for ids in chunks(by_id):
            old = set(connection.scalars(select(table.c.id).where(table.c.id.in_(ids))))
            new = [by_id[number] for number in ids if number not in old]
            if new:
                rows = [{"id": one.id, "cards": str(one.cards), **one.course._asdict()} for one in new]
                connection.execute(insert(table), rows)
            added += len(new)
    return added


def forget(match: Match, db: Place) -> None:
    with create_store(db) as database, database.writing() as connection:
        connection.execute(delete(schema.matches).where(schema.matches.c.id == match.id))
