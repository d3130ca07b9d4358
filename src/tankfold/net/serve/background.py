"""The server's slow work, which is kept off the thread that talks to the clients."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from tankfold.base.clock import Stopwatch
from tankfold.base.errors import InputError, quote
from tankfold.bots import pbot, words
from tankfold.bots.advisors import ADVISORS, advise
from tankfold.cases.pbot.case import Case
from tankfold.cases.pbot.stored import StoredBase
from tankfold.game.spot import Spot
from tankfold.net.serve.documents import Question, write_advice
from tankfold.net.serve.limits import Limits
from tankfold.net.serve.messages import Cause, RefusedError
from tankfold.store.database import Place

_Result = TypeVar("_Result")


def in_thread(
    work: Callable[[], _Result], then: Callable[[], None] = lambda: None
) -> asyncio.Future[_Result]:
    """The loop calls `then` once the work has ended, even if nobody waits for it any more.

    An executor would not do: at exit it waits for its threads, so Ctrl-C would wait for the solver.
    """
    loop = asyncio.get_running_loop()
    future: asyncio.Future[_Result] = loop.create_future()

    def finish(settle: Callable[[], None]) -> None:
        then()
        if not future.cancelled():
            settle()

    def run() -> None:
        try:
            settle = partial(future.set_result, work())
        except Exception as error:
            settle = partial(future.set_exception, error)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(finish, settle)

    threading.Thread(target=run, daemon=True).start()
    return future


class Advisors:
    """Each advisor has its own queue, so a slow one holds up only those who ask it."""

    def __init__(self, base: StoredBase, db: Place, limits: Limits) -> None:
        self._base, self._db, self._limits = base, db, limits
        self._free: dict[str | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(limits.threads)
        )

    async def answer(self, question: Question) -> str:
        # Only these names: elsewhere the name of a bot may lead to a file, or to code.
        if question.advisor is not None and question.advisor not in ADVISORS:
            known = words.listed(list(ADVISORS))
            raise InputError(f"unknown advisor {quote(question.advisor)}; this server has {known}")
        seconds, watch = self._limits.answer_seconds, Stopwatch()  # which stops for compiling
        answer = asyncio.create_task(self._in_turn(question))
        try:
            while not answer.done():
                if (left := seconds - watch.seconds) <= 0:
                    raise RefusedError(Cause.LATE, f"the advisor gave no answer within {seconds:g} s")
                await asyncio.wait([answer], timeout=left)
            return answer.result()
        finally:
            answer.cancel()

    async def _in_turn(self, question: Question) -> str:
        free = self._free[question.advisor]
        await free.acquire()
        return await in_thread(partial(self._advise, question), free.release)

    def _advise(self, question: Question) -> str:
        text, advisor, versus, asked = question
        spot, most = Spot.parse(text), self._limits.budget
        if advisor == pbot.NAME:
            return write_advice(pbot.advise(spot, self._base))
        budget = most if asked is None else min(asked, most)
        return write_advice(
            advise(spot, advisor=advisor, versus=versus, budget=budget, threads=1, db=self._db)
        )


class Retainer:
    """Hands that end while one transaction is under way share the next."""

    def __init__(self, base: StoredBase) -> None:
        self._base = base
        self._waiting: list[Case] = []
        self._next: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    async def retain(self, cases: list[Case]) -> None:
        """Returns once they are committed."""
        self._waiting += cases
        self._next = self._next or asyncio.create_task(self._write())
        await asyncio.shield(self._next)

    async def _write(self) -> None:
        async with self._writing:
            cases, self._waiting, self._next = self._waiting, [], None
            await in_thread(partial(self._base.retain, cases))
