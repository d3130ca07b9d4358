import threading

import pytest
from short_example import short_example
from stores import execute

import tankfold as tf
from tankfold.study import payouts
from tankfold.study.example import FILES
from tankfold.web.api.review.replay import Replay
from tankfold.web.reviewing import start_review

# Three players stay until the turn, so only the river is solved.
RIVER = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [20, 20, 20]
actions = ["d dh p1 AhKh", "d dh p2 7c7d", "d dh p3 4c5d", "p3 cc", "p1 cc", "p2 cc",
  "d db Kc8d2s", "p1 cc", "p2 cc", "p3 cc", "d db 3h", "p1 cbr 4", "p2 cc", "p3 f",
  "d db Kd", "p1 cc", "p2 cbr 14", "p1 f"]
players = ["Ann", "Bob", "Cy"]
"""


def reviewed(api, **request):
    job = api.ended(api.ok("POST", "/reviews", {"budget": 0, **request}))
    assert job["state"] == "done", job["error"]
    return f"/reviews/{job['id']}"


def what_if(api, review, row, **changes):
    place = {"key": row["key"], "turn": row["turn"]}
    return api.result(f"{review}/what-if", place | changes)


def test_the_example_is_as_on_the_command_line_and_stays_out_of_the_store(api, cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tankfold.study.example.FILES", short_example(tmp_path))
    review, printed = reviewed(api, example=True), cli.json("review", "--example", "--budget", 0)
    view, mistakes = api.ok("GET", review), [d for d in printed["decisions"] if d["verdict"] == "mistake"]
    assert [(d["hand"], d["loss"]) for d in view["decisions"]] == [(d["hand"], d["loss"]) for d in mistakes]
    assert view["losses"][0]["loss"] == pytest.approx(sum(d["loss"] for d in mistakes))
    assert sum(one["decisions"] for one in view["why_ungraded"]) == len(printed["ungraded"])
    assert view["decisions"][1:3] == api.ok("GET", review, params={"offset": 1, "limit": 2})["decisions"]
    assert len(view["leaks"]) > 1
    for at, (shown, leak) in enumerate(zip(view["leaks"], printed["leaks"], strict=True)):
        hands = [d["hand"] for d in api.ok("GET", review, params={"leak": at})["decisions"]]
        assert shown | {"hands": hands} == leak
    assert not (tmp_path / "home" / "hands.sqlite").exists()
    assert api.ok("GET", "/reviews/saved")["hands"] == 0

    worst = view["decisions"][0]
    hand = api.ok("GET", f"{review}/hands/{worst['key']}")
    decision = hand["decisions"][worst["turn"]]
    assert decision["spot"] == mistakes[0]["spot"]
    assert what_if(api, review, worst) == decision
    read = what_if(api, review, worst, versus="QQ+")
    asked = cli.json("advise", decision["spot"], "--versus", "QQ+")
    assert [a["ev"] for a in read["advice"]["actions"]] == [a["ev"] for a in asked["actions"]]
    assert (decision["verdict"], read["verdict"]) == ("mistake", "best")
    # Heads-up, a chip is worth the same whatever the stacks: the gap between the prizes over all the chips.
    assert what_if(api, review, worst, payouts="36")["loss"] == pytest.approx(2 * worst["loss"], rel=0.02)
    in_chips = what_if(api, review, worst, payouts="")
    assert (in_chips["unit"], in_chips["loss"]) == (
        "chips",
        pytest.approx(worst["loss"] * 13_500 / 18, rel=0.02),
    )


def test_stored_hands_show_again_without_their_job(api, cli, tmp_path, monkeypatch):
    cli.text("import", *FILES)
    review = reviewed(api, last=30, position="SB,BB")
    fresh = api.ok("GET", review)
    api.delete(review.replace("reviews", "jobs"))
    saved = api.ok("GET", "/reviews/saved")
    assert {d["position"] for d in saved["decisions"]} == {"SB", "BB"}
    for field in ("heroes", "verdicts", "losses", "leaks", "why_ungraded"):
        assert saved[field] == fresh[field]
    assert "--" not in "".join(fresh["assumptions"])
    worst = saved["decisions"][0]
    assert api.ok("GET", f"/reviews/saved/hands/{worst['key']}")["hand"] == fresh["decisions"][0]["hand"]
    assert what_if(api, "/reviews/saved", worst)["loss"] == pytest.approx(worst["loss"])

    assert api.ok("GET", "/reviews/saved", params={"hero": "Bot5"})["hands"] == 0
    reviewed(api, hero="Bot5", last=5)
    assert api.ok("GET", "/reviews/saved") == saved
    assert api.ok("GET", "/reviews/saved", params={"hero": "bot5"})["heroes"] == ["Bot5"]
    monkeypatch.setattr("tankfold.study.kept.USUAL_HANDS", 3)
    latest = api.ok("GET", "/reviews/saved")
    assert (latest["hands"], latest["assumptions"][0]) == (3, "These are the latest 3 hands reviewed.")
    execute(tmp_path / "home" / "hands.sqlite", "UPDATE decisions SET details = x'00'")
    assert "damaged" in api.refused("GET", "/reviews/saved")


def test_a_what_if_after_the_flop_starts_from_the_reviews_own_answer(api, server, tmp_path):
    (path := tmp_path / "hand.phh").write_text(RIVER)
    job = api.ended(start_review(server.state, "A game", [path], hero="Ann").model_dump())
    review = f"/reviews/{job['id']}"
    worst = api.ok("GET", review)["decisions"][0]
    decision = api.ok("GET", f"{review}/hands/{worst['key']}")["decisions"][worst["turn"]]
    assert (decision["kind"], decision["advice"]["advisor"]) == ("Calling a shove on the river", "solver")
    assert what_if(api, review, worst)["loss"] == pytest.approx(worst["loss"])
    assert what_if(api, review, worst, versus="77")["loss"] == pytest.approx(28)  # the whole pot
    assert what_if(api, review, worst, versus="88")["verdict"] == "best"


def test_a_range_that_the_advice_lacks_is_estimated(api, cli, tmp_path):
    (path := tmp_path / "hand.phh").write_text(RIVER.replace("20, 20, 20", "200, 200, 200"))
    cli.text("import", path)
    review = reviewed(api, hero="Ann")
    decisions = api.ok("GET", f"{review}/hands/1")["decisions"]
    assert [d["advice"] and d["advice"]["advisor"] for d in decisions] == ["chart", None, None, None, "odds"]
    chart, flop, *_, river = ([(r["title"], r["own"]) for r in d["estimates"]] for d in decisions)
    assert chart == [("BTN, estimated", False)]
    assert flop == [("SB (you), estimated", True), ("BB, estimated", False), ("BTN, estimated", False)]
    assert river == [("SB (you), estimated", True)]
    assert decisions[1]["estimates"][1]["combos"] == 49 * 48 / 2  # the big blind only checked


def test_an_ungraded_decision_keeps_the_prizes_of_its_review(api, cli, tmp_path):
    (path := tmp_path / "hand.phh").write_text(RIVER)
    cli.text("import", path)
    reviewed(api, hero="Cy", payouts="70,30")
    # As if no decision of the hand had been graded, like the check in a pot of three.
    execute(
        tmp_path / "home" / "hands.sqlite",
        "UPDATE decisions SET details = (SELECT details FROM decisions WHERE turn = 1), verdict = 'ungraded'",
    )
    row = api.ok("GET", "/reviews/saved", params={"verdict": "ungraded"})["decisions"][0]
    hand = api.ok("GET", f"/reviews/saved/hands/{row['key']}")
    assert tf.Spot.parse(hand["decisions"][0]["spot"]).payouts == (70, 30)


def test_a_review_can_be_cancelled(api, monkeypatch):
    reached, go_on, stakes_of = threading.Event(), threading.Event(), payouts.stakes_of
    monkeypatch.setattr(
        "tankfold.study.review.stakes_of", lambda *given: (reached.set(), go_on.wait(), stakes_of(*given))[2]
    )
    job = api.ok("POST", "/reviews", {"example": True, "budget": 0})
    assert reached.wait(60)
    api.cancel(job)
    go_on.set()
    assert api.ended(job)["state"] == "cancelled"
    assert "not finished" in api.refused("GET", f"/reviews/{job['id']}")


def test_refusals(api, cli):
    assert api.refused("POST", "/reviews", {}).endswith("add some")
    assert "place 2 pays more" in api.refused("POST", "/reviews", {"example": True, "payouts": "1,2"})
    assert "whole" in api.refused("POST", "/reviews", {"example": True, "last": 5})
    cli.text("import", *FILES)
    assert "no position" in api.refused("POST", "/reviews", {"position": "left"})
    assert "no player" in api.refused("POST", "/reviews", {"hero": "Nobody"})
    review = reviewed(api, last=3)
    row = api.ok("GET", review, params={"verdict": "best"})["decisions"][0]
    place = {"key": row["key"], "turn": 0}
    assert "only" in api.refused("POST", f"{review}/what-if", place | {"turn": 9})
    assert "ZZ" in api.refused("POST", f"{review}/what-if", place | {"versus": "ZZ"})
    for path in (
        f"{review}?leak=99",
        f"{review}/hands/99",
        "/reviews/none",
        f"/reviews/saved/hands/{10**30}-0",
    ):
        assert "no such" in api.refused("GET", path, status=404)


def test_every_format_replays_without_losing_a_chip_or_showing_a_card_early(data):
    hands = tf.read_hands(data / "formats").hands
    assert any(len(hand.boards) > 1 for hand in hands)
    for hand in hands:
        hero, scale = hand.hero or 0, hand.setup.scale
        *steps, payout = Replay(hand, hero).steps()
        chips = sum(hand.setup.stacks_in_play) + hand.setup.bonus
        for step in steps:
            assert sum(s.stack for s in step.table.seats) + step.table.pot == pytest.approx(chips / scale)
            if step.kind == "move":
                assert not any(s.cards for seat, s in enumerate(step.table.seats) if seat != hero)
        assert [s.seat for s in steps if s.kind == "move"] == [move.seat for move in hand.moves]
        assert sum(s.turn is not None for s in steps) == sum(move.seat == hero for move in hand.moves)
        if sum(seat.in_hand for seat in payout.table.seats) > 1 and hand.boards:
            assert payout.table.board == str(hand.boards[-1])
        won = [
            s.stack * scale - n for s, n in zip(payout.table.seats, hand.setup.stacks_in_play, strict=True)
        ]
        assert won == pytest.approx(hand.net, abs=1e-6)
