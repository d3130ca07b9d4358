import json
import pickle
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tankfold as tf
from tankfold.arena.environment import poker_env, policy_bot
from tankfold.arena.environment_aec import Deal
from tankfold.arena.environment_view import menu, observation
from tankfold.base.extras import how_to_install
from tankfold.game.action import MAX_ACTIONS

SETUPS = [
    {},
    {"seats": 10, "stack": 20},
    {"seats": 3, "limit": "fixed-limit", "stack": 7.25},
    {"seats": 4, "limit": "pot-limit", "bots": ["shark", "random"]},
    {"seats": 3, "limit": "pot-limit-preflop", "stack": 1},
    {"bots": ["fold"], "render_mode": "ansi"},
]


def any_legal(rng):
    return lambda seen: rng.choice(np.flatnonzero(seen["action_mask"]))


def play_out(env, policy):
    """Each agent's reward."""
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if is_over else policy(seen))
    return rewards


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_pettingzoo_accepts_it(setup):
    api_test(poker_env(**setup), num_cycles=200)
    seed_test(lambda: poker_env(**setup))


@pytest.mark.parametrize("limit", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.parametrize("seats", [2, 5, 10])
def test_chips_are_conserved(seats, limit):
    env, rng = poker_env(seats, stack=12, limit=limit), Random(1)

    def policy(seen):
        rows = seen["observation"][216:].reshape(10, 14)
        assert rows[:, 3].sum() + seen["observation"][212] == pytest.approx(12 * seats)
        return any_legal(rng)(seen)

    for seed in range(30):
        env.reset(seed=seed)
        rewards = play_out(env, policy).values()
        assert sum(rewards) == pytest.approx(0, abs=1e-9)
        assert min(rewards) >= -12


def test_the_better_hand_wins_the_stack():
    env = poker_env(stack=30)
    for seed in range(30):
        env.reset(seed=seed)
        env.step(6)
        env.step(1)
        first, second = (
            tf.evaluate(np.flatnonzero(env.observe(agent)["observation"][:208]) % 52) for agent in env.agents
        )
        assert env.rewards["player_0"] == 30 * np.sign(first - second)


def test_hidden_cards_change_no_observation():
    rng, env, twin = Random(2), poker_env(4), poker_env(4)
    for _ in range(40):
        cards, seat = rng.sample(range(52), 13), rng.randrange(4)
        env.reset(seed=0)
        twin.reset(seed=0)
        players, played = env._dealt.players, []
        env._dealt = Deal(env._setup, players, cards)
        agent = f"player_{players[seat]}"
        while True:
            known = {*env._dealt.board, *cards[5 + 2 * seat : 7 + 2 * seat]}
            others = iter(rng.sample(sorted(set(range(52)) - known), 13))
            twin.reset(seed=0)
            twin._dealt = Deal(env._setup, players, [c if c in known else next(others) for c in cards])
            for action in played:
                twin.step(action)
            assert same(env.observe(agent), twin.observe(agent))
            if env.terminations[agent]:
                break
            if env.agent_selection == agent:
                assert env.render() == twin.render()
            played.append(1 if rng.random() < 0.7 else any_legal(rng)(env.last()[0]))
            env.step(played[-1])


def test_a_policy_sees_in_the_arena_what_it_saw_in_the_environment():
    rng, seen, hands = Random(3), [], []

    def policy(observed):
        seen.append((observed, 1 if rng.random() < 0.6 else any_legal(rng)(observed)))
        return seen[-1][1]

    watcher = policy_bot(policy)
    watcher.after_hand = hands.append
    tf.match([watcher, policy_bot(policy), policy_bot(policy)], hands=30, plain=True, strict=True, seed=1)
    env, decisions = poker_env(3), iter(seen)
    for hand in hands:
        env.reset(seed=0)
        mine = [next(decisions) for _ in hand.moves]
        holes = {
            move.seat: np.flatnonzero(observed["observation"][:52]).tolist()
            for move, (observed, _) in zip(hand.moves, mine, strict=True)
        }
        spare = iter(set(range(52)) - {*hand.board, *(card for hole in holes.values() for card in hole)})
        cards = [*hand.board, *(next(spare) for _ in range(5 - len(hand.board)))]
        cards += [card for seat in range(3) for card in holes.get(seat) or (next(spare), next(spare))]
        env._dealt = Deal(hand.setup, env._dealt.players, cards)
        for observed, action in mine:
            assert same(env.last()[0], observed)
            env.step(action)
        assert [env.rewards[f"player_{p}"] for p in env._dealt.players] == [net / 100 for net in hand.net]
    assert len(seen) > 100


def test_the_layout_is_the_documented_one():
    spot = tf.Spot.parse(
        "As2c", stacks="100,80,60", blinds="1/2", actions="r 6, f, c, b 4", board="2d 2h 2s"
    )  # the button faces the big blind's bet
    actions = menu(spot)
    assert [action and action.to for action in actions] == [0, 4, 8, 14, 25, 46, 94]
    values = observation(spot, spot.seat, actions)["observation"]
    assert np.flatnonzero(values[:212]).tolist() == [0, 51, 53, 54, 55, 209]
    assert values[212:216].tolist() == [8.5, 2, 4, 47]
    assert values[216:].reshape(10, 14).tolist() == [
        [1, 1, 1, 47, 0, 3, 3, 0, 0, 0, 1, 0, 0, 0],
        [1, 0, 0, 39.5, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0],
        [1, 1, 0, 25, 2, 5, 3, 2, 0, 0, 0, 1, 0, 0],
        *[[0] * 14] * 7,
    ]


@pytest.mark.parametrize(
    ("setup", "mask"),
    [
        ({}, [1, 1, 1, 0, 1, 1, 1]),  # half the pot is the least raise
        ({"stack": 3}, [1, 1, 1, 0, 0, 0, 1]),
        ({"stack": 1}, [1, 1, 0, 0, 0, 0, 0]),
        ({"limit": "pot-limit"}, [1, 1, 1, 0, 1, 0, 0]),
        ({"limit": "fixed-limit"}, [1, 1, 1, 0, 0, 0, 0]),
    ],
)
def test_masks(setup, mask):
    env = poker_env(**setup)
    env.reset(seed=0)
    assert sorted(env.observe(agent)["action_mask"].tolist() for agent in env.agents) == [[0] * 7, mask]


def test_walks_count():
    env, rewards = poker_env(bots=["fold"]), []
    for seed in range(20):
        env.reset(seed=seed)
        rewards += play_out(env, lambda seen: 4 if seen["action_mask"][4] else 1).values()
    assert set(rewards) == {0.5, 1}


def test_bots_hear_of_each_hand_as_they_saw_it():
    hands = []

    def bot(spot, rng):
        return spot.all_in()

    bot.after_hand = hands.append
    env = poker_env(bots=[bot])
    env.reset(seed=1)
    reward = play_out(env, lambda seen: 0)["player_0"]
    (hand,) = hands
    assert hand.net[hand.hero] == -100 * reward > 0
    assert hand.players[1 - hand.hero].hole is None


def test_a_seed_fixes_the_later_hands_too():
    def run(env, seed):
        env.reset(seed=seed)
        return [(env.reset(), play_out(env, lambda seen: 1)) for _ in range(10)]

    env = poker_env(3, bots=["shark", "random"])
    copy = pickle.loads(pickle.dumps(env))
    assert run(env, 5) == run(env, np.int64(5)) == run(copy, 5) != run(env, 6)


def test_a_raising_war_ends():
    env = poker_env(stack=100_000)
    env.reset(seed=0)
    play_out(env, lambda seen: 2 if seen["action_mask"][2] else 1)
    assert 1000 < len(env._dealt.table.moves) <= MAX_ACTIONS


@pytest.mark.parametrize("action", [3, 7, -1, None, 1.0, "call"])
def test_an_illegal_action_changes_nothing(action):
    env = poker_env()
    env.reset(seed=0)
    before = env.last()[0]
    with pytest.raises(tf.IllegalActionError, match=r"legal: 0 \(fold\), 1 \(check or call\), 2"):
        env.step(action)
    assert same(before, env.last()[0])


def test_render(capsys):
    env = poker_env(render_mode="human")
    env.reset(seed=0)
    env.step(6)
    env.step(1)
    text = capsys.readouterr().out
    assert "9900 to call (pot odds 50%)" in text
    assert text.count(" shows ") == 2


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"seats": 11}, "2 to 10 seats"),
        ({"seats": 2.0}, "2 to 10 seats"),
        ({"stack": 0.5}, "a stack is 1 to"),
        ({"limit": "none"}, "not one of no-limit"),
        ({"bots": "shark"}, "in a list"),
        ({"bots": ["call", "call"]}, "none of the 2 seats"),
        ({"bots": ["nobody"]}, "unknown bot"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"bots": [lambda spot, rng: None], "seats": 2}, "acted illegally: 'None' is no action"),
        ({"bots": [lambda spot, rng: tf.Action("raise", 1)]}, "acted illegally: cannot raise to 1"),
    ],
)
def test_bad_set_ups(setup, message):
    def use():
        env = poker_env(**setup)
        env.reset(seed=0)
        play_out(env, lambda seen: 1)

    with pytest.raises(tf.InputError, match=message):
        use()


def test_it_must_be_reset_first():
    env = poker_env()
    for use in (env.render, lambda: env.step(1), lambda: env.observe("player_0")):
        with pytest.raises(tf.InputError, match=r"call reset\(\)"):
            use()


def test_an_install_from_git_or_a_wheel_is_told_its_own_url(monkeypatch, tmp_path):
    origin = {"url": "https://example.org/t.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    (tmp_path / "tankfold-1.dist-info").mkdir()
    (tmp_path / "tankfold-1.dist-info/METADATA").write_text("Name: tankfold\nVersion: 1\n")
    (tmp_path / "tankfold-1.dist-info/direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    assert how_to_install("rl") == 'pip install "tankfold[rl] @ git+https://example.org/t.git@abc"'
    wheel = {"url": "file:///t.whl", "archive_info": {}}
    (tmp_path / "tankfold-1.dist-info/direct_url.json").write_text(json.dumps(wheel))
    assert how_to_install("rl") == 'pip install "tankfold[rl] @ file:///t.whl"'


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(tf.InputError, match=r'pip install "\.\[rl\]"'):
        poker_env()
