import gc
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from typer.testing import CliRunner

import tankfold as tf
from tankfold.arena.records import Records
from tankfold.cli.app import app as command_line
from tankfold.study.payouts import stakes_of


def act(api, game, action):
    return api.ok("POST", f"/games/{game['id']}/actions", {"turn": game["turn"], "action": action})


def played(api, action="call", **body):
    """Each state of a game in which the person always does the same."""
    states = [api.ok("POST", "/games", {"seed": 5, **body})]
    while not (game := states[-1])["over"]:
        states.append(act(api, game, action if game["spot"] else "next"))
    return states


@pytest.mark.parametrize(
    ("options", "flags"),
    [({"hands": 6}, ["--hands", "6"]), ({"sng": True, "stack": 20}, ["--sng", "--stack", "20"])],
)
def test_the_game_is_that_of_the_terminal(api, tmp_path, options, flags):
    bots, file = ["shark", "raise", "random"], tmp_path / "hands.txt"
    game = played(api, bots=bots, **options)[-1]
    arguments = ["play", *bots, *flags, "--seed", "5", "--save", str(file), "--json"]
    theirs = json.loads(CliRunner().invoke(command_line, arguments, input="call\n" * 500).stdout)
    for field in ("game", "hands", "results", "payouts"):
        assert game[field] == theirs[field]
    assert api.get(f"/games/{game['id']}/hands").content == file.read_bytes()
    assert "over" in api.refused(
        "POST", f"/games/{game['id']}/actions", {"turn": game["turn"], "action": "next"}
    )


def test_no_answer_holds_a_hidden_card(api, monkeypatch):
    dealt, finished_hand = {}, Records.finished_hand
    monkeypatch.setattr(
        Records, "finished_hand", lambda *args: dealt.setdefault(args[1], finished_hand(*args))
    )
    for game in played(api, bots=["random", "simple", "raise", "fold"], hands=12):
        hand = dealt[str(game["number"])]
        seen = [p.hole for p in hand.players if p.name == "A" or (p.showed and not game["spot"])]
        board = game["spot"]["table"]["board"] if game["spot"] else hand.board
        text = json.dumps([game["steps"], game["spot"], game["holding"], game["latest"][: not game["spot"]]])
        assert cards_in(text) == cards_in("".join(map(str, [*seen, board])))
        assert "seed" not in game


def cards_in(text):
    return set(re.findall(r"(?<![2-9TJQKA])[2-9TJQKA][shdc]", text))  # A3s is no card


def test_the_steps_keep_every_chip_and_only_grow(api):
    states = played(api, bots=["raise", "random", "call"], sng=True, stack=30, ante=0.5, blinds="1/2,4/8")
    for before, game in pairwise([{"number": 0}, *states]):
        tables = [step["table"] for step in game["steps"]]
        assert {table["pot"] + sum(seat["stack"] for seat in table["seats"]) for table in tables} == {120}
        if before["number"] == game["number"]:
            assert game["steps"][: len(before["steps"])] == before["steps"]
        if game["spot"]:
            assert tables[-1] == game["spot"]["table"]
        else:
            stacks = {row["name"]: 30 + row["net"] for row in game["results"]}
            assert all(seat["stack"] == stacks[seat["name"]] for seat in tables[-1]["seats"])


def test_an_all_in_is_turned_up_before_the_board_comes(api):
    steps = played(api, "all-in", bots=["call"], hands=1)[-1]["steps"]
    call, flop = next(pair for pair in pairwise(steps) if pair[1]["kind"] == "street")
    assert [seat["bet"] for seat in call["table"]["seats"]] == [10_000, 10_000]
    assert [sum(bool(seat["cards"]) for seat in step["table"]["seats"]) for step in (call, flop)] == [1, 2]
    assert [len(step["table"]["board"]) // 2 for step in steps if step["kind"] == "street"] == [3, 4, 5]


def test_one_turn_takes_one_action(api):
    game = api.ok("POST", "/games", {"bots": ["call"]})
    path, body = f"/games/{game['id']}/actions", {"turn": 0, "action": "call"}
    for wrong in ("raise 1", "next", "dance"):
        assert "legal" in api.refused("POST", path, body | {"action": wrong})
    assert api.ok("GET", f"/games/{game['id']}") == game
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: api.post(path, json=body).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]


def test_advice_is_that_for_the_spot(api):
    game = api.ok("POST", "/games", {"bots": ["call"]})
    ours = api.result(f"/games/{game['id']}/advice", {"turn": 0})
    theirs = tf.advise(tf.Spot.parse(game["spot"]["text"]))
    assert [option["probability"] for option in ours["actions"]] == [o.probability for o in theirs.options]
    assert ours["reasons"] == list(theirs.reasons)


def test_a_game_is_reviewed_once_a_hand_is_finished(api):
    game = api.ok("POST", "/games", {"bots": ["raise"], "sng": True})
    assert "no hand is finished" in api.refused("POST", f"/games/{game['id']}/review")
    game = act(api, game, "fold")
    assert "next" in api.refused("POST", f"/games/{game['id']}/actions", {"turn": 1, "action": "call"})
    assert "nothing to decide" in api.refused("POST", f"/games/{game['id']}/advice", {"turn": 1})
    assert api.result(f"/games/{game['id']}/review")["hands"] == 1


def test_a_sit_and_go_left_early_keeps_its_prizes_in_the_library(api, cli, tmp_path):
    """Six stacks of 1,500 would pass for PokerStars' 65/35."""
    body = {"bots": ["raise"] * 5, "sng": True, "stack": 1500, "blinds": "100/200", "payouts": "5,3.5,1.5"}
    game = played(api, "fold", hands=1, **body)[-1]
    for to in ("phh", "ohh"):
        (file := tmp_path / to).write_bytes(api.get(f"/games/{game['id']}/hands", params={"to": to}).content)
        assert [stakes.payouts for stakes in stakes_of(tf.read_hands(file).hands, [], ())] == [(5, 3.5, 1.5)]
    api.ended(api.ok("POST", "/import", content=(tmp_path / "phh").read_bytes()))
    assert "prizes 5/3.50/1.50, as the log states" in json.dumps(cli.json("review", "--hero", "You"))


def test_a_game_that_is_dropped_ends_its_thread(api):
    before = set(threading.enumerate())
    first = act(api, api.ok("POST", "/games", {"bots": ["raise"]}), "fold")
    (thread,) = (thread for thread in set(threading.enumerate()) - before if thread.name == "table")
    later = [api.ok("POST", "/games", {"bots": ["call"]})["id"] for _ in range(8)]
    assert [game["id"] for game in api.ok("GET", "/games")["games"]] == later[::-1]
    assert "no such game" in api.refused("GET", f"/games/{first['id']}", status=404)
    gc.collect()
    thread.join(60)
    assert not thread.is_alive()


def test_a_cash_game_has_no_prizes(api):
    assert "for a Sit&Go" in api.refused("POST", "/games", {"bots": ["call"], "payouts": "100"})
