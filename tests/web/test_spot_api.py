import time

import pytest

from tankfold.bots.advisors import ADVISORS
from tankfold.bots.panel import PANEL

SHOVED = "AhTd | stacks 1500,3000,4500 | blinds 100/200 | actions fold, all-in | payouts 50,30,20"
DEEP = "Qs9s | stacks 100 100 100 | blinds 0.5/1 | actions raise 2.5, fold"
FLOP = "KhQh | stacks 100 100 100 | blinds 0.5/1 | actions raise 2.5, fold, call | board Ks8h5h"
RIVER = "KhQh | stacks 6 6 | blinds 1/2 | actions c, x, x, x, x, x | board Ks8h5h2c3d"
SHORT = "7h2d | stacks 8,12,10 | blinds 0.5/1"


def within(part, whole):
    """Whether `whole` says all that `part` does."""
    if isinstance(part, dict):
        return all(within(value, whole[name]) for name, value in part.items())
    if isinstance(part, list):
        return len(part) == len(whole) and all(map(within, part, whole))
    return part == whole


def test_the_table_shows_before_the_cards_are_there(api):
    def checked(text, **more):
        return api.ok("POST", "/spots/check", {"spot": text, **more})

    bare = checked(DEEP.removeprefix("Qs9s"))
    assert (bare["spot"], bare["problem"]) == (None, "choose the two cards of the player to act")
    betting = bare["betting"]
    assert [betting[name] for name in ("to_call", "min_to", "max_to")] == [1.5, 4, 100]
    assert [(move["position"], move["text"]) for move in betting["moves"]] == [
        ("BTN", "raise 2.5"),
        ("SB", "fold"),
    ]
    assert "deal the flop" in checked(f"{DEEP}, call")["problem"]
    assert checked(f"{DEEP}, call | board Ks8h5h2c3c")["spot"]["table"]["board"] == "Ks8h5h"
    assert checked(f"{DEEP}, fold")["betting"]["table"]["actor"] is None
    assert "action 3" in checked(f"{DEEP}, raise 3")["problem"]
    assert "duplicate" in checked(f"{DEEP}, call | board Qs8h5h")["problem"]
    assert "opponent's range" in checked(DEEP, versus="QsQh")["problem"]


@pytest.mark.parametrize(
    ("spot", "options"), [(SHOVED, {}), (DEEP, {"advisor": "expert"}), (SHOVED, {"versus": "88+,AK"})]
)
def test_advice_is_the_command_lines(api, cli, spot, options):
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    assert within(cli.json("advise", spot, *flags), api.ok("POST", "/advise", {"spot": spot, **options}))


def test_refusals(api):
    assert "unknown advisor" in api.refused("POST", "/advise", {"spot": DEEP, "advisor": "bot.py:play"})
    assert "not for odds" in api.refused("POST", "/advise", {"spot": DEEP, "advisor": "odds", "rules": ""})
    assert "stacks" in api.refused("POST", "/advise/compare", {"spot": "AhKh"})
    assert api.ok("GET", "/jobs")["jobs"] == []


@pytest.mark.parametrize("spot", [SHOVED, DEEP, RIVER])
def test_all_advisors_answer_and_the_verdict_is_the_chains(api, cli, spot):
    result = api.result("/advise/compare", {"spot": spot, "budget": 0})
    usual = cli.json("advise", spot, "--budget", 0)
    assert result["verdict"] == usual["advisor"]
    assert within(usual, result["advisors"][result["verdict"]] | {"spot": usual["spot"]})
    assert all(advice["reasons"] for advice in result["advisors"].values())
    assert within(cli.json("rules", "why", spot), result["why"])


def test_an_empty_pot_troubles_no_advisor(api):
    result = api.result("/advise/compare", {"spot": "AhKh | stacks 9 9 9 | blinds 0/0 | bet-sizes 2/4"})
    assert "it is empty" in result["advisors"]["cases"]["reasons"][0]


def test_only_bots_that_ignore_their_cards_are_left_out():
    assert set(ADVISORS) - set(PANEL) == {"call", "fold", "raise", "random"}


def test_a_cancelled_solver_leaves_the_other_answers_and_no_verdict(api):
    job = api.ok("POST", "/advise/compare", {"spot": FLOP, "budget": 3})
    while not job["note"].startswith("solving"):
        assert job["state"] in ("queued", "running")
        time.sleep(0.02)
        job = api.ok("GET", f"/jobs/{job['id']}")
    api.cancel(job)
    job = api.ended(job)
    assert (job["state"], job["result"]["verdict"]) == ("cancelled", None)
    assert [name for name, advice in job["result"]["advisors"].items() if advice is None] == ["solver"]


def test_rules_are_checked_and_answer_as_a_file_does(api, cli, tmp_path, monkeypatch):
    text = "Raise; Preflop, [22+, Ax]\nRaise; Preflop, [AA]\nCall; Prefloop\n"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules").write_text(text)
    checked = api.ok("POST", "/rules/check", {"rules": text, "spot": SHORT})
    assert [(problem["line"], problem["kind"]) for problem in checked["problems"]] == [
        (2, "never"),
        (3, "unknown"),
    ]
    assert within(cli.json("rules", "check", "rules"), checked)
    assert within(cli.json("rules", "why", SHORT, "--rules", "rules"), checked["why"])
    assert checked["why"]["closest"]
    assert api.ok("POST", "/advise", {"spot": SHORT, "rules": "Call"})["actions"][0]["action"] == "call"
    assert api.ok("GET", "/rules/facts", params={"spot": SHORT}) == cli.json("rules", "facts", SHORT)
    assert api.ok("GET", "/rules/show") == cli.json("rules", "show", "basic")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Raise; (Preflop\nCall\nJump; Preflop", [1, 3]),
        ("Call\nFact: A1; NOT A1\nRaise; A1", [2]),
        ("Call\nVersion: 9", [2]),
        ("Jump; Preflop\n" * 50, list(range(1, 21))),
    ],
)
def test_errors_are_listed_by_line(api, text, lines):
    checked = api.ok("POST", "/rules/check", {"rules": text, "spot": SHORT})
    assert [(problem["kind"], problem["line"]) for problem in checked["problems"]] == [
        ("error", n) for n in lines
    ]
    assert (checked["rules"], checked["why"]) == (None, None)


def test_only_shipped_strategies_can_be_included(api, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.rgp", "always-fold"):
        (tmp_path / name).write_text("Raise")
    for name in ("mine.rgp", str(tmp_path / "mine.rgp"), "../strategies/deep.rgp"):
        (problem,) = api.ok("POST", "/rules/check", {"rules": f"Include: {name}"})["problems"]
        assert "there is no rule file" in problem["text"]
        assert "no rule file" in api.refused("POST", "/advise", {"spot": SHORT, "rules": f"Include: {name}"})
        assert "no rule file" in api.refused("GET", "/rules/show", params={"name": name})
    assert api.ok("POST", "/rules/check", {"rules": "Include: always-fold"})["rules"] == 0


def test_a_screenshot_gives_the_command_lines_spot(api, cli, flop_frame):
    file, blinds = flop_frame
    shot = api.ok("POST", "/screenshots", content=file.read_bytes())
    path = f"/screenshots/{shot['id']}/spot"
    assert api.ok("POST", path, {})["problem"] == "the image does not show the blinds for sure"
    assert "no field 'luck'" in api.ok("POST", path, {"set": ["luck=1"]})["problem"]
    found = api.ok("POST", path, {"blinds": blinds, "set": ["0.stack=77"]})
    usual = cli.json(
        "advise", "--image", file, "--blinds", blinds, "--set", "0.stack=77", "--advisor", "shark"
    )
    assert (found["spot"]["text"], found["doubt"]) == (usual["spot"], usual["doubt"])
    assert found["assumptions"] == usual["assumptions"][:-1]
    assert found["table"]["seats"][0]["stack"] == 77
