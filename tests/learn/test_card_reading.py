"""Reading cards. Most tests use heads-up players whose rule is known, so the right answer is too."""

import json
import random
from dataclasses import replace
from itertools import islice
from math import log2
from types import SimpleNamespace

import numpy as np
import pytest
from made_hands import made_hand
from random_hands import random_hand

import tankfold as tf
from tankfold.bots.duel import duel_until
from tankfold.bots.duel_ranges import starting_ranges, with_model
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS
from tankfold.features.holding import holding
from tankfold.formats.reading import scan
from tankfold.learn.ranges import training
from tankfold.learn.ranges.files import load_model, save_model
from tankfold.learn.ranges.holdings import Boards
from tankfold.learn.ranges.model import RangeModel
from tankfold.learn.ranges.network import ILLEGAL, Learner, activations, log_chances
from tankfold.learn.ranges.reading import TypedHand
from tankfold.learn.ranges.scoring import score
from tankfold.learn.ranges.situations import WIDTH, game_of, logged_steps, steps
from tankfold.solve.charts import load_charts
from tankfold.study.solved_cache import SolvedCache

RAISED = tf.Range.parse("22+, A2+, K2+")
TABLE = {"stacks": "200,200", "blinds": "1/2"}
FLAGS = ("--stacks", "200,200", "--blinds", "1/2")
CHECKED_DOWN = ", call, check, check, check, check"


def ruled_hands(count, seed):
    """The small blind raises a pair, an ace or a king, and then bets the flop if it has a pair or better."""
    rng, hands = random.Random(seed), []
    for number in range(count):
        deck = rng.sample(range(52), 9)
        first, second, board = (str(Cards(part)) for part in (deck[:2], deck[2:4], deck[4:]))
        actions = "fold"
        if first in RAISED:
            flop = "bet 6, call" if holding(deck[:2], deck[4:7]).made else "check"
            actions = f"raise 5, call, check, {flop}, check, check, check, check"
        hands.append(made_hand(actions, (200, 200), holes=(first, second), board=board, id=str(number)))
    return hands


def shown_only(hand):
    return replace(hand, players=tuple(p if p.showed else p._replace(hole=None) for p in hand.players))


def read(model, actions, board="", seat="SB", **fields):
    return TypedHand.parse(TABLE | fields, actions, board, "", seat).read(model)[0]


@pytest.fixture(scope="module")
def hands():
    return ruled_hands(1000, 1)


@pytest.fixture(scope="module")
def model(hands):
    return training.train(hands)


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    save_model(model, path := tmp_path_factory.mktemp("model") / "model.json")
    return path


@pytest.fixture
def few_passes(monkeypatch):
    monkeypatch.setattr(training, "_PASSES", 4)


def test_a_known_rule_is_learned_and_narrows_by_street(model):
    before, after = read(model, "raise 5, call, check, bet 6", "Qs7d2c").stages
    assert before.hands.weights @ RAISED.weights > 0.85 * before.hands.weight
    assert (
        after.made()["nothing"]
        < 0.35
        < 0.6
        < read(model, "raise 5, call", "Qs7d2c").stages[1].made()["nothing"]
    )
    assert after.bits > before.bits
    assert "QsAh" not in after.hands


def test_bits_are_as_defined(model):
    """Folds are not scored, and a call that every hand makes tells nothing."""
    unseen = ruled_hands(60, 2)
    ranges = [read(model, "raise 5, call", seat=seat).stages[0].hands for seat in ("SB", "BB")]
    bits = [
        log2(hands[player.hole] / hands.weight * 1326)
        for hand in unseen
        if len(hand.moves) > 1
        for player, hands in zip(hand.players, ranges, strict=True)
    ]
    result = score(model, unseen)
    assert result.first[:2] == (pytest.approx(np.mean(bits)), len(bits))
    assert np.mean(bits[::2]) == pytest.approx(-log2(RAISED.percent / 100), abs=0.3)
    assert np.mean(bits[1::2]) == pytest.approx(0, abs=0.02)


def test_no_feature_sees_hidden_cards(model, monkeypatch):
    """Other holes, results and later board cards leave all that the model is asked, and says, unchanged."""
    said, evidence = [], RangeModel.evidence

    def record(self, step):
        said.append((step, (logs := evidence(self, step)).tolist()))
        return logs

    monkeypatch.setattr(RangeModel, "evidence", record)
    actions, runs = "raise 5, call, check, bet 6" + CHECKED_DOWN, []
    for holes, board in ((("AhAd", "3c4c"), "Qs7d2c9hJs"), (("8s6d", "KcKd"), "Qs7d2c5d5h")):
        score(model, [made_hand(actions, (200, 200), holes=holes, board=board)])
        runs.append([[one for one in said if (one[0].street > 1) == late] for late in (False, True)])
        said.clear()
    assert len(runs[0][0]) == 5
    assert runs[0][0] == runs[1][0]
    assert runs[0][1] != runs[1][1]


def test_stand_ins_for_unknown_stacks_do_not_give_away_later_bets(tmp_path):
    def before_the_flop(bet):
        actions = [
            "d dh p1 ????",
            "d dh p2 ????",
            "p2 cbr 5",
            "p1 cc",
            "d db Qs7d2c",
            f"p1 cbr {bet}",
            "p2 f",
        ]
        (path := tmp_path / f"{bet}.phh").write_text(
            "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
            f"starting_stacks = [inf, inf]\nactions = {actions}\n"
        )
        (hand,) = scan([path])
        return list(logged_steps(hand))[:2]

    known = made_hand("raise 5, call, bet 6, fold", (200, 200))
    assert before_the_flop(2) == before_the_flop(150) == list(logged_steps(known))[:2]


def test_showdowns_alone_teach_that_the_unseen_hands_fold(hands):
    """No folded hand is ever seen. Learning from the shown ones alone would find that all hands raise."""
    model = training.train(list(map(shown_only, hands)))
    folded = read(model, "fold").stages[0].hands
    assert model.known == model.players - sum(len(hand.moves) == 1 for hand in hands)
    assert folded.weights @ RAISED.weights < 0.12 * folded.weight


@pytest.mark.usefixtures("few_passes")
def test_any_legal_hand_gives_finite_numbers():
    rng = random.Random(3)
    hands = [random_hand(rng, number) for number in range(40)]
    seen = np.array([step.seen for hand in hands for step in steps(hand.setup, hand.moves, hand.board)])
    assert seen.shape[1] == WIDTH
    assert np.abs(seen).max() <= 4
    assert abs(score(training.train(hands[:3]), hands[3:]).first.bits) < 0.3


@pytest.mark.parametrize("board", ["Kd7c2c", "9h8h7h", "As2d3c3s", "TcJc4c4d"])
def test_draws_agree_with_the_plain_twin(board):
    board = Cards.parse(board)
    combos = np.flatnonzero(tf.Range.parse("random").without(board).weights)
    rows = Boards([board]).features(np.zeros_like(combos), combos)
    for cards, row in zip(COMBOS[combos].tolist(), rows, strict=True):
        if (plain := holding(cards, board)).made < 8:  # it names no draws beside a straight or better
            assert (row[14], row[19] + row[20]) == (plain.flush_draw, min(2, plain.straight_ranks))


def test_the_gradient_is_that_of_the_loss():
    rng = np.random.default_rng(1)
    learner, inputs = Learner((5, 4), 0, rng), rng.normal(size=(6, 5)).astype(np.float32)
    learner.network[-1].weights[:] = rng.normal(size=(4, 8))
    kinds, sizes, rows = np.array([0, 1, 2, 2, 2, 1]), np.array([-1, -1, 0, 4, -1, -1]), np.arange(6)
    barred = np.zeros((6, 3), np.float32)
    barred[1, 0] = ILLEGAL

    def loss(nudge):
        learner.network[0].weights.flat[:] += nudge
        by_kind, by_size = log_chances(activations(learner.network, inputs)[-1], barred)
        learner.network[0].weights.flat[:] -= nudge
        return -(by_kind[kinds, rows] + by_size[sizes, rows] * (sizes >= 0)).mean()

    slopes = [(loss(nudge) - loss(-nudge)) / 2e-3 for nudge in 1e-3 * np.eye(20)]
    assert learner.gradient(inputs, barred, kinds, sizes)[:20] == pytest.approx(slopes, abs=2e-3)


def test_a_large_corpus_is_sampled_throughout(monkeypatch):
    monkeypatch.setattr(training, "MAX_HANDS", 100)
    kept = training.sample(range(10_000), 1)
    assert len(set(kept)) == 100
    assert 4000 < np.mean(kept) < 6000


def test_unseen_pluribus_hands(corpus):
    hands = list(islice(scan([corpus / "hands/phh/pluribus.tar.gz"]), 1700))
    result = score(training.train(hands[:1300]), hands[1300:])
    flop, turn, river = (result.streets[street].bits for street in ("flop", "turn", "river"))
    assert 1.25 < result.first.bits < flop < turn < river


def test_a_saved_model_reads_the_same(model, saved):
    assert load_model(saved).digest == model.digest
    for encoding in ("utf-8-sig", "utf-16"):
        (copy := saved.with_name("copy.json")).write_text(saved.read_text("utf-8"), encoding)
        assert load_model(copy).digest == model.digest


def test_a_model_of_version_1_keeps_its_meaning(data):
    model = load_model(data / "ranges/model-v1.json")
    stages = read(model, "raise 5, call, check, bet 6" + CHECKED_DOWN, "Qs7d2s8h3s").stages
    assert [stage.bits for stage in stages] == pytest.approx([1.4461, 2.6069, 2.579, 2.5494], abs=1e-3)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "not a model of version 1"),
        ({"format": "other"}, "not a model of ranges"),
        ({"preflop": [[[1.0]]]}, "wrong shape"),
        ({"postflop": [[[float("nan")] * 8] * 62]}, "out of range"),
        ({"postflop": []}, "wrong layers"),
        ({"games": [1]}, "is damaged"),
        ({"hands": "many"}, "not a whole number"),
    ],
)
def test_a_damaged_model_is_refused(change, cause, data, tmp_path):
    (path := tmp_path / "bad.json").write_text(
        json.dumps(json.loads((data / "ranges/model-v1.json").read_text("utf-8")) | change)
    )
    with pytest.raises(tf.InputError, match=cause):
        load_model(path)


@pytest.mark.usefixtures("few_passes")
def test_the_command_trains_scores_saves_and_reads(cli, hands, tmp_path):
    train, test, path = tmp_path / "train.phhs", tmp_path / "test.phhs", tmp_path / "model.json"
    tf.write_hands(hands[:80], train, to="phh")
    tf.write_hands(hands[70:110], test, to="phh")
    first = cli.json("mine", "ranges", "--train", train, "--test", test, "--save", path)
    assert first["players"] == 2 * sum(len(hand.moves) > 1 for hand in hands[70:110])
    assert (first["repeated"], first["bits"] > 0.1) == (10, True)
    assert cli.json("mine", "ranges", "--model", path, "--test", test)["bits"] == first["bits"]
    assert "--force" in cli.error("mine", "ranges", "--train", train, "--save", path)
    typed = ("mine", "ranges", "--model", path, *FLAGS, "--actions", "raise 5, call, check, bet 6")
    (seat,) = cli.json(*typed, "--board", "Qs7d2c", "--dead", "AhAd", "--seat", "SB")["seats"]
    flop = seat["streets"][1]
    assert len(flop["combos"]) == 47 * 46 // 2
    assert [sum(flop[name].values()) for name in ("combos", "hands", "made")] == pytest.approx([1] * 3)
    text = cli.text(*typed, "--board", "Qs7d2c")
    assert "flop Qs7d2c: bet 6" in text
    assert "Do not rely on the model for the SB" in text
    assert "the board has 3 cards, not 0" in cli.error(*typed)


@pytest.mark.usefixtures("few_passes")
def test_hidden_cards_are_owned_up_to(cli, saved, tmp_path):
    hidden = made_hand("raise 5, fold", (200, 200), holes=(None, None))
    tf.write_hands([hidden], path := tmp_path / "hidden.phhs", to="phh")
    assert "nothing to learn" in cli.error("mine", "ranges", "--train", path, "--test", path)
    assert "no player who entered" in cli.error("mine", "ranges", "--model", saved, "--test", path)
    tf.write_hands([hidden, *ruled_hands(9, 1)], mixed := tmp_path / "mixed.phhs", to="phh")
    text = " ".join(cli.text("mine", "ranges", "--train", mixed, "--test", mixed).split())
    assert "were inferred from the play" in text
    assert "leaves out 1 player with unknown cards" in text


def test_a_model_that_misreads_the_players_says_so(cli, saved, tmp_path):
    bluff = made_hand("raise 5, fold", (200, 200), holes=("7c2d", None))
    tf.write_hands([bluff], path := tmp_path / "bluff.phhs", to="phh")
    result = cli.json("mine", "ranges", "--model", saved, "--test", path)
    assert (result["bits"] < 0, "no better than chance" in " ".join(result["caveats"])) == (True, True)


def test_advice_uses_the_model_only_where_it_has_seen_the_like(cli, model, saved):
    def advise(actions, stacks="200,200"):
        spot = tf.Spot.parse("9h8h", stacks=stacks, blinds="1/2", actions=actions, board="Qs7d2c")
        return tf.advise(spot, advisor="odds", ranges=saved)

    usual = advise("raise 5, call, check, bet 6")
    assert usual.ranges[0].range == read(model, "raise 5, call, check, bet 6", "Qs7d2c").stages[1].hands
    assert "hardly seen the like of the SB's flop play" in str(advise("raise 5, call, check, all-in"))
    assert "seen nothing of this game" in str(advise("raise 5, call, check, bet 6", "40,40"))
    reasons = cli.json(
        "advise", "9h8h", *FLAGS, "--actions", "raise 5", "--advisor", "odds", "--ranges", saved
    )
    assert "your model of 1,000 hands" in " ".join(reasons["reasons"])


def test_a_model_that_saw_few_cards_is_not_trusted(model):
    assert read(model, "raise 5").doubt == ""
    assert "cards of only 20 players" in read(replace(model, known=20), "raise 5").doubt


def test_the_solver_starts_from_the_model_and_its_cache_tells_models_apart(model, data):
    duel = duel_until(tf.Spot.parse("9h8h", **TABLE, actions="raise 5, call", board="Qs7d2c"))
    learned = with_model(duel, model)
    assert starting_ranges(learned, load_charts())[1] == read(model, "raise 5").stages[0].hands
    cache = SolvedCache(load_charts())
    cache.put(learned, 0, {})
    others = duel, with_model(duel, load_model(data / "ranges/model-v1.json"))
    assert [cache.get(one, 0) for one in (learned, *others)] == [{}, None, None]


def test_a_review_uses_the_model(cli, model, tmp_path, monkeypatch):
    """Three players see the turn, so that only a river is solved."""
    monkeypatch.setattr("tankfold.study.solving.Stopwatch", lambda: SimpleNamespace(seconds=0.0))
    hand = made_hand("raise 6, call, call" + ", check" * 5 + ", bet 10, fold, call, check, check", (200,) * 3)
    save_model(
        replace(model, games={game_of(hand.setup, 0): model.players}), saved := tmp_path / "model.json"
    )
    tf.write_hands([hand], path := tmp_path / "hand.phhs", to="phh")
    decisions = cli.json("review", path, "--hero", "BB", "--budget", 0.01, "--ranges", saved)["decisions"]
    solved = [" ".join(one["reasons"]) for one in decisions if one["advisor"] == "solver"]
    assert solved
    assert all("your model of 1,000 hands" in reasons for reasons in solved)
