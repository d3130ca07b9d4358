"""The case bases in the store."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import Any

from tankfold.cases.pbot.base import REACH, RECALLED, CaseBase
from tankfold.cases.pbot.case import Case, Situation
from tankfold.store import pbot_cases
from tankfold.store.database import Database, Place, StoreError, create_store, open_store


class StoredBase(CaseBase):
    """Recalls from memory, and retains in the store. One thread at a time may retain."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place, self._opened = place, ExitStack()
        self._database: Database | None = None
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(self))
            with self._connected().reading() as connection:
                self.add(map(_case, pbot_cases.later_than(connection, 0)))
            on_failure.pop_all()

    def retain(self, cases: Iterable[Case]) -> None:
        """Commit them under new numbers. What other servers have retained is picked up too."""
        rows = [(*case.situation, case.situation.cind, *case[2:]) for case in cases]
        try:
            with self._connected().writing() as connection:
                pbot_cases.append(connection, rows)
                new = list(map(_case, pbot_cases.later_than(connection, self.last)))
        except StoreError:
            self.close()  # a database that was restarted needs a new connection
            raise
        self.add(new)

    def close(self) -> None:
        self._database = None
        self._opened.close()

    def _connected(self) -> Database:
        self._database = self._database or self._opened.enter_context(create_store(self._place))
        return self._database


def recall_once(place: Place, street: int, cind: float) -> list[tuple[float, Case]]:
    """Recall by SQL, as in the thesis, which for one question is quicker than loading the base."""
    with open_store(place) as database:
        if database is None:
            return []
        with database.reading() as connection:
            cases = map(_case, pbot_cases.nearest(connection, street, cind, REACH, RECALLED))
            return [(abs(case.situation.cind - cind), case) for case in cases]


def _case(row: Any) -> Case:
    number, *situation, _, action, bet, outcome = row
    return Case(number, Situation(*situation), action, bet, outcome)
