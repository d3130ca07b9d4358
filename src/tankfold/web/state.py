"""What the routes of one running app share."""

import secrets
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Request

from tankfold.web.errors import missing
from tankfold.web.jobs import Jobs

_Item = TypeVar("_Item")


@dataclass(slots=True, kw_only=True)
class State:
    scratch: Path  # a folder for uploads, removed when the app stops
    db: str | None = None
    threads: int | None = None
    seed: int | None = None
    jobs: Jobs = field(default_factory=Jobs)
    shelves: dict[str, dict[str, Any]] = field(default_factory=dict)


async def _state(request: Request) -> State:
    state: State = request.app.state.shared
    return state


Shared = Annotated[State, Depends(_state)]


class Shelf(Generic[_Item]):
    """Objects that stay in memory between requests, by a random id. The longest unused goes first."""

    def __init__(self, what: str, most: int) -> None:
        self._what, self._most, self._lock = what, most, threading.Lock()

    def put(self, state: State, item: _Item) -> str:
        with self._lock:
            items, id = self._items(state), secrets.token_hex(8)
            items[id] = item
            if len(items) > self._most:
                del items[next(iter(items))]
            return id

    def get(self, state: State, id: str) -> _Item:
        with self._lock:
            items = self._items(state)
            if id not in items:
                raise missing(f"{self._what}; the latest {self._most} are kept, while the app runs")
            items[id] = items.pop(id)
            return items[id]

    def drop(self, state: State, id: str) -> None:
        with self._lock:
            self._items(state).pop(id, None)

    def listed(self, state: State) -> dict[str, _Item]:
        """The latest used comes last."""
        with self._lock:
            return dict(self._items(state))

    def _items(self, state: State) -> dict[str, _Item]:
        return state.shelves.setdefault(self._what, {})
