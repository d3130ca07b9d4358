import time
from typing import get_args

import pytest

from tankfold.arena import running
from tankfold.bots.advisors import ADVISORS
from tankfold.bots.catalogue import BuiltIn
from tankfold.bots.players import KINDS


def flags(options):
    for name, value in options.items():
        yield f"--{name.replace('_', '-')}"
        if value is not True:
            yield value


def test_every_built_in_bot_is_listed(api):
    listed = [bot["name"] for bot in api.ok("GET", "/bots")["bots"]]
    assert sorted(listed) == sorted(get_args(BuiltIn)) == sorted({*ADVISORS, *KINDS})


@pytest.mark.parametrize(
    ("command", "bots", "options"),
    [
        ("match", ["shark", "simple", "call"], {"hands": 600, "stack": 20.5, "ante": 0.25}),
        ("match", ["expert", "pbot"], {"hands": 40}),
        ("match", ["simple", "fold"], {"until_sure": True}),
        ("match", ["random", "raise", "call"], {"hands": 200, "round_robin": True}),
        ("sng", ["simple", "call", "call"], {"games": 60, "blinds": "5/10,10/20", "payouts": "70,30"}),
    ],
)
def test_the_result_is_that_of_the_command_line(api, cli, command, bots, options):
    ours = api.result(f"/{command}", {"bots": bots, "seed": 7, **options})
    theirs = cli.json(command, *bots, "--seed", 7, *flags(options))
    assert ours | {"seconds": 0} == theirs | {"seconds": 0}


@pytest.mark.parametrize("path", ["/match", "/sng", "/games"])
def test_only_built_in_names_take_a_seat(api, tmp_path, path):
    (file := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\nbot = print")
    for name in (f"{file}:bot", f"expert:{file}", f"cases:{file}", "acpc:0", "served:odds@0", "Shark"):
        assert "bots.1" in api.refused("POST", path, {"bots": ["call", name]}, 422)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("path", "options", "reason"),
    [
        ("/match", {"stack": 2, "ante": 3}, "no less than the ante"),
        ("/match", {"until_sure": True, "round_robin": True}, "round robin"),
        ("/sng", {"blinds": "ten"}, "blinds"),
        ("/sng", {"payouts": "50,30,20"}, "only 2 bots play"),
    ],
)
def test_bad_rules_start_no_job(api, path, options, reason):
    assert reason in api.refused("POST", path, {"bots": ["call", "fold"], **options})
    assert api.ok("GET", "/jobs")["jobs"] == []


def test_a_long_match_can_be_cancelled_and_leaves_nothing(api, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SAVE_SECONDS", 0)
    job = api.ok("POST", "/match", {"bots": ["shark", "call"], "hands": 10**9})
    while "hands" not in job["note"]:
        assert job["state"] in ("queued", "running"), job
        time.sleep(0.01)
        job = api.ok("GET", f"/jobs/{job['id']}")
    assert api.ended(api.cancel(job))["state"] == "cancelled"
    assert list(tmp_path.glob("home/runs/*")) == []


def test_the_cases_bot_reads_the_store_of_the_app(api, server, tmp_path, monkeypatch):
    monkeypatch.setattr(server.state, "db", str(tmp_path / "none.sqlite"))
    assert api.result("/match", {"bots": ["cases", "fold"], "hands": 2})["results"][0]["bot"] == "cases"
    monkeypatch.setattr(server.state, "db", str(store := tmp_path / "other.sqlite"))
    store.write_text("no store at all, but long enough to have a header")
    assert "other.sqlite" in api.refused("POST", "/games", {"bots": ["cases"]})
    assert "other.sqlite" in api.ended(api.ok("POST", "/match", {"bots": ["cases", "fold"]}))["error"]


def test_a_match_starts_no_process(api, server, monkeypatch):
    monkeypatch.setattr(server.state, "threads", 8)
    monkeypatch.setattr(running, "SERIAL_SECONDS", 0)
    monkeypatch.setattr(running, "thread_count", lambda cap: cap or 8)
    monkeypatch.setattr(running, "in_processes", None)
    body = {"bots": ["expert", "call"], "games": 80, "stack": 2}
    assert api.result("/sng", body)["games"] == 80
