"""Matches and Sit&Gos among the built-in bots."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tankfold.base.clock import Stopwatch
from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.bots.catalogue import CATALOGUE, BuiltIn
from tankfold.web.bodies import Body, Name, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared, State

router = new_router("arena")

Stack = Annotated[float, Field(gt=0, le=10**6)]
Ante = Annotated[float, Field(ge=0, le=10**6)]
LevelHands = Annotated[int, Field(ge=1, le=1000)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]


class BotView(BaseModel):
    name: BuiltIn
    about: str
    slow: bool = Field(description="It takes milliseconds to seconds a decision")


class BotList(BaseModel):
    bots: list[BotView]


class _Run(Body):
    bots: list[BuiltIn] = Field(min_length=2, max_length=10, examples=[["shark", "simple"]])
    seed: Seed | None = None


class MatchRequest(_Run):
    hands: int | None = Field(default=None, ge=1, le=10**9, examples=[1000])
    stack: Stack = Field(default=100, description="In big blinds")
    ante: Ante = Field(default=0, description="In big blinds")
    until_sure: bool = False
    round_robin: bool = False


class SngRequest(_Run):
    games: int = Field(default=1000, ge=1, le=10**7, examples=[50])
    stack: Stack = 200
    blinds: Name = "1/2"
    ante: Ante = 0
    double_every: LevelHands = 20
    payouts: Name | None = Field(default=None, examples=["65,35"])


@router.get("/bots")
async def list_bots() -> BotList:
    """The built-in bots, which are the only ones that a request can seat."""
    return BotList(bots=[BotView(name=one.name, about=one.about, slow=one.is_slow) for one in CATALOGUE])


@router.post("/match", status_code=202)
def start_match(state: Shared, request: MatchRequest) -> JobView:
    """Play bots against each other for chips. The result is that of `tankfold match --json`."""
    from tankfold.arena.documents import match_document
    from tankfold.arena.match import match
    from tankfold.arena.round_robin import round_robin
    from tankfold.arena.rules import cash_rules

    if request.round_robin and request.until_sure:
        raise InputError("a round robin cannot stop once it is sure; that decides one table")
    cash_rules(request.stack, request.ante)

    def play(**options: Any) -> dict[str, object]:
        options |= request.model_dump(include={"hands", "stack", "ante"})
        if request.round_robin:
            return match_document(round_robin(**options))
        return match_document(match(until_sure=request.until_sure, **options))

    return _start(state, "Match", "hands", request, play)


@router.post("/sng", status_code=202)
def start_sng(state: Shared, request: SngRequest) -> JobView:
    """Play Sit&Gos among bots. The result is that of `tankfold sng --json`."""
    from tankfold.arena.documents import sng_document
    from tankfold.arena.rules import tournament_rules
    from tankfold.arena.sng import sng

    tournament_rules(
        len(request.bots), request.stack, request.blinds, request.ante, request.double_every, request.payouts
    )
    given = request.model_dump(exclude={"bots", "seed"})
    return _start(state, "Sit&Gos", "games", request, lambda **options: sng_document(sng(**given, **options)))


def _start(
    state: State, what: str, unit: str, request: _Run, play: Callable[..., dict[str, object]]
) -> JobView:
    from tankfold.base.splitmix import run_seed

    seed = run_seed(state.seed if request.seed is None else request.seed)

    def work(job: Job) -> dict[str, object]:
        from tankfold.bots.players import PYTHON, built_in

        watch = Stopwatch()
        bots = [built_in(name, state.db) for name in request.bots]
        # For bots that are not compiled, more threads than one would be processes.
        threads = 1 if any(bot.compiled == PYTHON for bot in bots) else state.threads
        result = play(bots=bots, seed=seed, threads=threads, progress=partial(job.progress, note=unit))
        return result | {"seconds": watch.seconds}

    who = " against ".join(request.bots) if len(request.bots) == 2 else counted(len(request.bots), "bot")
    return state.jobs.start("arena", f"{what}: {who}", work, request)
