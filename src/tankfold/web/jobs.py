"""Long work, on threads of the server, so that it outlives the page that asked for it."""

import logging
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from tankfold.base.errors import InputError
from tankfold.base.interrupts import watching
from tankfold.web.errors import FAULT, missing

State = Literal["queued", "running", "cancelling", "done", "failed", "cancelled"]

MOST_UNFINISHED = 16
_log = logging.getLogger(__name__)


class JobSummary(BaseModel):
    id: str
    kind: str
    title: str
    state: State
    done: float
    total: float | None
    note: str
    seconds: float
    error: str | None


class JobView(JobSummary):
    request: Any = Field(description="The body that started it")
    result: Any = Field(description="As the route that started it says. It may be partial until it is done")


class Cancelled(BaseException):
    """Like Ctrl-C, it passes the handlers that guard a single hand or bot."""


class Job:
    def __init__(self, kind: str, title: str, request: BaseModel | None) -> None:
        self.id, self.kind, self.title, self.request = secrets.token_hex(8), kind, title, request
        self.state: State = "queued"
        self.result: Any = None  # JSON values or a model; the work may set it as it goes
        self.kept: Any = None  # what later requests need, such as a solution
        self.error: str | None = None
        self._progress: tuple[float, float | None, str] = 0, None, ""
        self._stop = threading.Event()
        self._began = self._ended = 0.0

    @property
    def finished(self) -> bool:
        return self.state in ("done", "failed", "cancelled")

    def progress(self, done: float, total: float | None = None, note: str = "") -> None:
        """A cancelled job stops here, as it does at any checkpoint of its thread."""
        self._progress = done, total, note
        self._stop_if_cancelled()

    def _stop_if_cancelled(self, *_steps: object) -> None:
        if self._stop.is_set():
            raise Cancelled

    def cancel(self) -> None:
        self._stop.set()

    def summary(self) -> JobSummary:
        done, total, note = self._progress
        return JobSummary(
            id=self.id,
            kind=self.kind,
            title=self.title,
            state="cancelling" if self._stop.is_set() and not self.finished else self.state,
            done=done,
            total=total,
            note=note,
            seconds=self._began and (self._ended or time.monotonic()) - self._began,
            error=self.error,
        )

    def view(self) -> JobView:
        return JobView(**dict(self.summary()), request=self.request, result=self.result)

    def run(self, work: Callable[["Job"], Any], turn: threading.Lock) -> None:
        while not turn.acquire(timeout=0.1):
            if self._stop.is_set():
                self.state = "cancelled"
                return
        self.state, self._began = "running", time.monotonic()
        try:
            outcome = self._attempt(work)
        finally:
            turn.release()
        self._ended, self.state = time.monotonic(), outcome

    def _attempt(self, work: Callable[["Job"], Any]) -> State:
        try:
            self._stop_if_cancelled()
            with watching(self._stop_if_cancelled):
                self.result = work(self)
        except Cancelled:
            return "cancelled"
        except InputError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "this computer ran out of memory"
        except Exception:
            _log.exception("%s failed", self.title)
            self.error = FAULT
        return "failed" if self.error else "done"


class Jobs:
    """Jobs of one kind take turns. Those of different kinds run at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def start(
        self,
        kind: str,
        title: str,
        work: Callable[[Job], Any],
        request: BaseModel | None = None,
        *,
        keep: int = 8,
    ) -> JobView:
        """What `work` returns is the result. Of the earlier jobs of this kind, `keep` stay."""
        job = Job(kind, title, request)
        with self._lock:
            if sum(not other.finished for other in self._jobs.values()) >= MOST_UNFINISHED:
                raise HTTPException(429, f"{MOST_UNFINISHED} jobs are under way; wait, or cancel one")
            earlier = [other for other in self._jobs.values() if other.kind == kind and other.finished]
            for other in earlier[: max(0, len(earlier) - keep)]:
                del self._jobs[other.id]
            self._jobs[job.id] = job
            turn = self._turns[kind]
        threading.Thread(target=job.run, args=(work, turn), name=f"{kind} job", daemon=True).start()
        return job.view()

    def listed(self, kind: str | None = None) -> list[Job]:
        """The newest first."""
        with self._lock:
            return [job for job in reversed(self._jobs.values()) if kind in (None, job.kind)]

    def find(self, id: str, kind: str | None = None) -> Job:
        job = self._jobs.get(id)
        if job is None or kind not in (None, job.kind):
            raise missing("job; only the latest are kept, and only while the app runs")
        return job

    def drop(self, job: Job) -> None:
        with self._lock:
            self._jobs.pop(job.id, None)

    def stop(self, seconds: float) -> None:
        """Cancel them all, and wait this long for them to end."""
        deadline = time.monotonic() + seconds
        for job in self.listed():
            job.cancel()
        while not all(job.finished for job in self.listed()) and time.monotonic() < deadline:
            time.sleep(0.02)
