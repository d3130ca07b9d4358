import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

RIVER = {"oop_range": "AA,33", "ip_range": "KK", "board": "Qs9h7d5c2s", "pot": 100, "stack": 100}
RIVER["tree"] = {"river": {"oop": {"bet_pct": [100]}}}
TURN = {"oop_range": "QQ+,AK,76s", "ip_range": "JJ-99,AQs,KQs", "board": "Ks7h2d9c", "pot": 100, "stack": 400}
ENDLESS = TURN | {"oop_range": "random", "ip_range": "random", "target": 0, "max_iterations": 100_000}
TABLE = {"stacks": "1500, 900, 2100", "blinds": "50/100", "ante": 10, "payouts": [65, 35]}


def solved(api, spot):
    job = api.ended(api.ok("POST", "/solve", spot))
    assert job["state"] == "done", job["error"]
    return job


def node(api, job, line=""):
    return api.ok("GET", f"/solve/{job['id']}/node", params={"line": line})


def under_way(api, path, body):
    job = api.ok("POST", path, body)
    while not job["done"]:
        assert job["state"] in ("queued", "running"), job
        time.sleep(0.01)
        job = api.ok("GET", f"/jobs/{job['id']}")
    return job


def test_a_river_has_the_textbook_answer(api):
    """Against a pot-sized bet, a third of the bets are bluffs and half of the bluff catchers call."""
    job = solved(api, RIVER | {"target": 0.01})
    assert job["result"]["ev"] == pytest.approx([75, 25], abs=0.05)
    assert node(api, job)["players"][0]["classes"]["33"]["strategy"]["bet 100"] == pytest.approx(
        0.5, abs=0.02
    )
    assert node(api, job, "bet")["players"][1]["strategy"]["call"] == pytest.approx(0.5, abs=0.02)


def test_a_lock_is_kept_and_exploited(api):
    job = solved(api, RIVER | {"locks": [{"line": "bet 100", "strategy": {"fold": "KK"}}], "target": 0.01})
    assert node(api, job, "bet 100")["players"][1]["strategy"]["fold"] == 1
    assert job["result"]["ev"][0] == pytest.approx(100, abs=0.05)


def test_a_solve_and_its_nodes_are_the_command_lines(api, cli, tmp_path):
    (path := tmp_path / "spot.json").write_text(json.dumps(TURN))
    line = "check, check, 2s"
    expected, job = cli.json("solve", path, "--line", line), solved(api, TURN)
    points = job["result"].pop("convergence")
    assert job["result"] == {name: expected[name] for name in job["result"]}
    assert points[0][0] == 1
    assert points[-1] == [expected["iterations"], expected["exploitability"]]
    with ThreadPoolExecutor(4) as pool:
        nodes = list(pool.map(lambda asked: node(api, job, asked), [line, "check"] * 4))
    assert nodes[::2] == [expected["node"]] * 4
    estimate = api.ok("POST", "/solve/check", TURN)["estimate"]
    assert estimate | {"free_mb": 0} == cli.json("solve", path, "--estimate") | {"free_mb": 0}


def test_the_app_answers_during_a_solve_and_cancel_keeps_the_work(api):
    job = under_way(api, "/solve", ENDLESS)
    assert api.result("/equity", {"ranges": ["AhAd", "KsKc"], "board": "2c3d7h8sJd"})["equity"] == [1, 0]
    assert "under way" in api.refused("GET", f"/solve/{job['id']}/node", status=409)
    assert api.cancel(job)["state"] in ("cancelling", "cancelled")
    job = api.ended(job)
    assert job["state"] == "cancelled"
    assert job["result"]["convergence"][-1] == [job["result"]["iterations"], job["result"]["exploitability"]]
    assert "check" in api.refused("GET", f"/solve/{job['id']}/node", params={"line": "fold"})


def test_only_a_solve_that_starts_replaces_the_solution(api):
    first = solved(api, RIVER)
    api.refused("POST", "/solve", RIVER | {"board": "Qs"})
    assert node(api, first)["actions"] == ["check", "bet 100"]
    solved(api, RIVER)
    assert "only the latest" in api.refused("GET", f"/solve/{first['id']}/node", status=409)


def test_a_tree_that_will_not_fit_is_refused_with_its_size(api, monkeypatch):
    monkeypatch.setattr("tankfold.base.memory.free_bytes", lambda: 10_000)
    checked = api.ok("POST", "/solve/check", TURN)
    assert checked["estimate"]["memory_mb"] > checked["estimate"]["free_mb"]
    assert "0.01 MB is free" in checked["problem"] == api.refused("POST", "/solve", TURN)
    assert api.ok("GET", "/jobs")["jobs"] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"oop_range": "AX9"}, "oop_range"),
        ({"pot": ""}, "pot"),
        ({"target": "101"}, "target"),
        ({"bits": 24}, "16 or 32"),
        ({"tree": {"turn": {}}}, "lacks the river"),
        ({"locks": [{"line": "bet 1", "rest": "fold"}]}, "the lock at"),
    ],
)
def test_a_bad_spot_is_named_as_it_is_typed_and_refused(api, change, cause):
    problem = api.ok("POST", "/solve/check", TURN | change)["problem"]
    assert cause in problem == api.refused("POST", "/solve", TURN | change)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_spot_file_is_read_as_people_save_it(api, encoding):
    text = json.dumps(RIVER, indent=1).replace("\n", "\r\n")
    assert api.ok("POST", "/solve/read", content=text.encode(encoding)) == RIVER


def test_the_lines_of_a_files_locks_are_written_in_full(api):
    lines = {"x; x/any, b75%": "check, check, *, bet 75", "X, X, [2S]": "check, check, 2s", "b1": "b1"}
    locks = [{"line": line, "rest": "call"} for line in lines]
    read = api.ok("POST", "/solve/read", content=json.dumps(TURN | {"locks": locks}))
    assert [lock["line"] for lock in read["locks"]] == list(lines.values())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\3\4", "saved solution"),
        (b'{"pot": 1,}', "remove the comma"),
        (json.dumps(TURN | {"stak": 1}), "did you mean stack"),
        (json.dumps(TURN | {"name": {}}), "'name'"),
    ],
)
def test_a_bad_spot_file_is_refused(api, content, cause):
    assert cause in api.refused("POST", "/solve/read", content=content)


@pytest.mark.parametrize("trials", [None, 20_000])
def test_equity_is_the_command_lines(api, cli, trials):
    ranges, flags = ["AhKh", "QQ+,AKs", "76s"], ["--trials", trials] if trials else []
    found = api.result("/equity", {"ranges": ranges, "board": "Qh7h2d", "dead": "3h", "trials": trials})
    expected = cli.json("equity", *ranges, "--board", "Qh7h2d", "--dead", "3h", "--seed", 1, *flags)
    assert found | {"seconds": 0} == expected | {"seconds": 0}
    assert found["exact"] == (not trials)


def test_a_long_equity_can_be_cancelled(api):
    job = under_way(api, "/equity", {"ranges": ["random"] * 6, "trials": 10**10})
    api.cancel(job)
    assert api.ended(job)["state"] == "cancelled"


def test_push_fold_and_icm_are_the_command_lines(api, cli):
    found = api.result("/pushfold", TABLE | {"fix": [{"seat": 2, "all_in": [1], "range": "TT+"}]})
    flags = ["--stacks", TABLE["stacks"], "--payouts", "65,35"]
    expected = cli.json("pushfold", *flags, "--blinds", "50/100", "--ante", 10, "--fix", "BB:SB=TT+")
    texts = [one.pop("range") for one in found["ranges"]]
    assert [text for text, one in zip(texts, found["ranges"], strict=True) if one["fixed"]] == ["TT+"]
    assert (found["ev"], found["ranges"]) == (expected["ev"], expected["ranges"])
    worth = api.ok("POST", "/icm", {"stacks": TABLE["stacks"], "payouts": "65,35"})["equity"]
    assert found["worth"] == worth == cli.json("icm", *flags)["equity"]


def test_bad_questions_start_no_job(api):
    assert "Ah" in api.refused("POST", "/equity", {"ranges": ["AhKh", "QQ"], "board": "AhAh2d"})
    assert "place 2" in api.refused("POST", "/pushfold", TABLE | {"payouts": "1,2"})
    assert "at least" in api.refused("POST", "/icm", {"stacks": [5e-324] * 2, "payouts": [1]})
    assert "limit of 200" in api.refused("POST", "/icm", {"stacks": [5] * 201, "payouts": [1]})
    assert api.ok("GET", "/jobs")["jobs"] == []
