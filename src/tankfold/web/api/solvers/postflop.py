"""The postflop solver: the size of a solve, the solve, and the nodes of its solution."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fastapi import Request
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from tankfold.base.amounts import parse_amount
from tankfold.base.errors import InputError, quote
from tankfold.web.api.solvers.spots import PostflopRequest, SpotFile
from tankfold.web.bodies import MOST_JSON_BYTES, RAW_BODY, Name, Text, new_router, whole
from tankfold.web.jobs import Cancelled, Job, JobView
from tankfold.web.state import Shared, State

if TYPE_CHECKING:
    from tankfold.solve.postflop.solution import Solution

router = new_router("solvers")

_KIND = "solve"


class PostflopSize(BaseModel):
    """As `tankfold solve --estimate --json`."""

    decision_nodes: list[int] = Field(description="On the flop, turn and river, for one run-out")
    combos: list[int]
    memory_mb: float
    memory_mb_16_bit: float
    free_mb: float = Field(description="With the memory of the solution that a new solve would replace")


class CheckedPostflop(BaseModel):
    estimate: PostflopSize | None
    problem: str | None = Field(description="Why it cannot be solved, if it cannot")


class HandFigures(BaseModel):
    combos: float
    share: float
    equity: float | None
    ev: float | None = Field(description="Chips collected less chips added from here on")
    strategy: dict[str, float]
    action_ev: dict[str, float | None]


class RangeFigures(HandFigures):
    classes: dict[str, HandFigures]
    hands: dict[str, HandFigures]


class PostflopNode(BaseModel):
    """As `node` of `tankfold walk --json`."""

    line: str
    board: str
    pot: float
    stacks: list[float]
    to_call: float
    player: int | None = Field(
        description="0 is OOP and 1 is IP; null if a card comes next or the hand is over"
    )
    actions: list[str]
    reach: float
    warning: str
    players: list[RangeFigures]


@dataclass(slots=True)
class _Kept:
    solution: "Solution"
    turn: threading.Lock = field(default_factory=threading.Lock)  # a Solution is for one thread at a time


@router.post("/solve/check")
def check_postflop(state: Shared, spot: PostflopRequest) -> CheckedPostflop:
    """Check a spot as it is typed, and say how much memory it needs without taking any."""
    from tankfold.base.memory import free_bytes, show_bytes
    from tankfold.solve.postflop.document import parse_spec
    from tankfold.solve.postflop.engine import check_bits
    from tankfold.solve.postflop.estimate import estimate
    from tankfold.solve.postflop.report import estimate_report
    from tankfold.solve.postflop.solution import check_goal

    try:
        check_bits(spot.bits)
        check_goal(_target(spot), spot.max_iterations)
        size = estimate(parse_spec(spot.document()))
    except InputError as error:
        return CheckedPostflop(estimate=None, problem=str(error))
    held = sum(kept.solution.nbytes for job in state.jobs.listed(_KIND) if (kept := job.kept))
    need, free, problem = size.memory[spot.bits], free_bytes() + held, None
    if need > free:
        halving = "use 16-bit storage, " if size.memory[16] <= free else ""
        problem = (
            f"this tree needs about {show_bytes(need)} of memory, and {show_bytes(free)} is free; {halving}"
            "narrow the ranges, allow fewer sizes or raises, or start from a later street"
        )
    return CheckedPostflop(estimate=PostflopSize(**estimate_report(size, free)), problem=problem)


@router.post("/solve", status_code=202)
def start_postflop(state: Shared, spot: PostflopRequest) -> JobView:
    """Solve a heads-up flop, turn or river, in place of the solution held so far.

    `result` has `convergence`, a growing list of [iterations, exploitability]. At the end, also after a
    cancel, it gains the `ev`, `exploitability`, `iterations`, `decision_nodes` and `memory_mb` of
    `tankfold solve --json`.
    """
    if problem := check_postflop(state, spot).problem:
        raise InputError(problem)
    return state.jobs.start(_KIND, "Postflop solve", lambda job: _solve(state, spot, job), spot, keep=2)


@router.get("/solve/{id}/node")
def get_postflop_node(state: Shared, id: Name, line: Text = "") -> PostflopNode:
    """Where a line like `check, bet 50, call, 7h` leads in the solution of a job that has ended."""
    from tankfold.cards.ranges import Range
    from tankfold.solve.postflop.report import node_report

    job = state.jobs.find(id, _KIND)
    if not job.finished:
        raise HTTPException(409, "this solve is still under way; wait for it, or cancel it")
    if not (kept := job.kept):
        raise HTTPException(409, "this job holds no solution; only the latest is kept, so solve it again")
    with kept.turn:
        node = kept.solution.at(line)
    return PostflopNode(**node_report(node, Range.parse("random")))


@router.post("/solve/read", openapi_extra=RAW_BODY, response_model_exclude_none=True)
async def read_postflop_file(request: Request) -> SpotFile:
    """The fields of a spot file of up to 4 MB, always with the `tree`, and locks' lines in full."""
    return await run_in_threadpool(_read, await whole(request, MOST_JSON_BYTES))


def _read(data: bytes) -> SpotFile:
    from tankfold.formats.text import decode_text
    from tankfold.solve.postflop.document import USUAL_TREE, parse_document, parse_spec
    from tankfold.solve.postflop.lines import Lines
    from tankfold.solve.postflop.tree import Tree

    if data.startswith(b"PK"):
        raise InputError("this is a saved solution or another archive; a spot file is JSON")
    document: dict[str, Any] = {"tree": USUAL_TREE} | parse_document(decode_text(data), "the file")
    if (spec := parse_spec(document)).locks:
        lines = Lines(spec, Tree(spec).streets())
        for fields, lock in zip(document["locks"], spec.locks, strict=True):
            with suppress(InputError):  # the check names it, and the form can mend it
                fields["line"] = lines.text(lines.follow(lock.line, any_card=True))
    try:
        return SpotFile.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{quote(str(first['loc'][0]))} in the file: {first['msg']}") from None


def _target(spot: PostflopRequest) -> float:
    typed = spot.target
    return float(parse_amount(typed, "target", shares=True)) if isinstance(typed, str) else typed


def _solve(state: State, spot: PostflopRequest, job: Job) -> dict[str, Any]:
    from tankfold.solve.postflop.report import solution_report
    from tankfold.solve.postflop.solution import Solution

    for earlier in state.jobs.listed(_KIND):
        earlier.kept = None  # one solution may take most of the memory
    solution = Solution(spot.document(), bits=spot.bits, threads=state.threads)
    points: dict[int, float] = {}
    before, latest = 0, None

    def report(done: int, expected: int, gap: float | None) -> None:
        nonlocal before, latest
        if gap is not None and gap != latest:  # measured after the report before this one
            points[before] = latest = gap
        # The solver measures seldom, since that costs an iteration. Doubling adds few, and draws the curve.
        if done >= 2 * max(points, default=0):
            points[done] = solution.exploitability
        before, job.result = done, {"convergence": list(points.items())}
        job.progress(done, max(done, expected), f"exploitable for {points[max(points)]:.2f}% of the pot")

    def summary() -> dict[str, Any]:
        points[solution.iterations] = solution.exploitability
        return solution_report(solution) | {"convergence": list(points.items())}

    job.kept = _Kept(solution)
    try:
        solution.solve(target=_target(spot), max_iterations=spot.max_iterations, progress=report)
    except Cancelled:
        job.result = summary()
        raise
    except Exception:
        job.kept = None
        raise
    return summary()
