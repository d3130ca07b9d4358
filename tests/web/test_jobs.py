import threading
import time

import pytest
from starlette.exceptions import HTTPException

import tankfold as tf
from tankfold.base.errors import InputError
from tankfold.web.jobs import MOST_UNFINISHED
from tankfold.web.state import Shelf


def start(server, work, kind="test", **options):
    return server.state.jobs.start(kind, "A test", work, **options).model_dump()


def endless(server, kind="test"):
    began = threading.Event()

    def work(job):
        job.result = "so far"
        while True:
            job.progress(1, 2, "halfway")
            began.set()
            time.sleep(0.005)

    return start(server, work, kind), began


def test_a_job_shows_its_progress_until_it_is_cancelled(server, api):
    job, began = endless(server)
    began.wait()
    seen = api.ok("GET", f"/jobs/{job['id']}")
    assert [seen[key] for key in ("state", "done", "total", "note")] == ["running", 1, 2, "halfway"]
    assert seen["result"] == "so far"
    assert "under way" in api.refused("DELETE", f"/jobs/{job['id']}", status=409)
    api.cancel(job)
    assert api.ended(job)["state"] == "cancelled"
    api.cancel(job)
    assert api.ok("GET", f"/jobs/{job['id']}")["result"] == "so far"
    api.ok("DELETE", f"/jobs/{job['id']}")
    assert "no such job" in api.refused("GET", f"/jobs/{job['id']}", status=404)


FLOP = "AhKh | stacks 100,100 | blinds 1/2 | actions raise 6, call, check | board Kd7c2h"


@pytest.mark.parametrize(
    "work",
    [
        lambda: tf.pushfold("10,10", "1/2"),
        lambda: tf.equity("AA", "KK", trials=1000),
        lambda: tf.advise(tf.Spot.parse(FLOP), advisor="solver", budget=3, threads=1),
        lambda: tf.match([lambda spot, _rng: spot.fold(), "raise"], hands=2, threads=1),
    ],
    ids=["pushfold", "equity", "solver", "bot"],
)
def test_work_that_reports_no_progress_stops_too(server, api, work):
    assert api.ended(start(server, lambda job: (job.cancel(), work())))["state"] == "cancelled"


def test_jobs_of_one_kind_take_turns(server, api):
    first, began = endless(server)
    began.wait()
    ran = []
    second, third = (start(server, lambda _job, name=name: ran.append(name)) for name in "bc")
    assert api.ended(start(server, lambda _job: 42, "other"))["result"] == 42
    assert [job["state"] for job in api.ok("GET", "/jobs", params={"kind": "test"})["jobs"]] == [
        "queued",
        "queued",
        "running",
    ]
    api.cancel(second)
    api.cancel(first)
    assert [api.ended(job)["state"] for job in (first, second, third)] == ["cancelled", "cancelled", "done"]
    assert ran == ["c"]


@pytest.mark.parametrize(
    ("error", "shown"),
    [(InputError("no hands"), "no hands"), (MemoryError(), "out of memory"), (KeyError("x"), "the terminal")],
)
def test_a_failed_job_says_why(server, api, error, shown):
    def work(_job):
        raise error

    job = api.ended(start(server, work))
    assert job["state"] == "failed"
    assert shown in job["error"]


def test_only_so_many_jobs_wait_or_stay(server, api):
    ids = [api.ended(start(server, lambda _job: None, keep=2))["id"] for _ in range(5)]
    assert [job["id"] for job in api.ok("GET", "/jobs")["jobs"]] == ids[:1:-1]
    for _ in range(MOST_UNFINISHED):
        endless(server)
    with pytest.raises(HTTPException, match="wait, or cancel one"):
        endless(server)


def test_a_shelf_drops_what_was_longest_unused(server):
    shelf, state = Shelf("thing", 2), server.state
    first, second = shelf.put(state, "a"), shelf.put(state, "b")
    assert shelf.get(state, first) == "a"
    shelf.put(state, "c")
    assert list(shelf.listed(state).values()) == ["a", "c"]
    with pytest.raises(HTTPException, match="no such thing"):
        shelf.get(state, second)
