import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest
from made_hands import made_hand
from random_hands import random_hand, random_spot

import tankfold as tf
from tankfold.arena.practice import learning_curve
from tankfold.arena.session import seen_from
from tankfold.bots.cases import CasesBot, advise
from tankfold.bots.players import entrant
from tankfold.cards.card import Cards, Hole
from tankfold.cases.case import CALL, FOLD, NO_CASES, OWN, RAISE, SHOWN, TAUGHT
from tankfold.cases.index import Index
from tankfold.cases.learning import cases_of, learn
from tankfold.cases.luck import swing
from tankfold.cases.reasoner import consult
from tankfold.cases.recall import CaseBase
from tankfold.cases.retention import retained
from tankfold.cases.reuse import options
from tankfold.cases.scoring import score
from tankfold.cases.situation import WIDTH
from tankfold.cases.starter import starter
from tankfold.formats.reading import scan
from tankfold.game.hand import Player

TO_THE_RIVER = "raise 6, call, check, bet 6, call, check, check, bet 12, call"


def learnt(*hands):
    return np.concatenate([NO_CASES, *learn(hands)])


@pytest.mark.parametrize("size", [0, 1, 39, 65, 3000])
@pytest.mark.parametrize("values", [2, 256])
def test_the_index_finds_what_a_full_scan_does(size, values):
    rng = np.random.default_rng(size)
    points = rng.integers(values, size=(size, WIDTH)).astype(np.uint8)
    points[:, 5:] //= 16  # few columns matter, so that boxes are passed over
    index = Index(points)
    for point in rng.integers(values, size=(10, WIDTH)).astype(np.uint8):
        distances = np.abs(points.astype(int) - point).sum(axis=1)
        rows, found = index.nearest(point, 40)
        assert found.tolist() == sorted(distances)[:40] == distances[rows].tolist()
        assert len(set(rows)) == len(rows)


def test_a_case_holds_only_what_the_actor_could_know():
    one = made_hand(TO_THE_RIVER, (200, 200), holes=("AhKd", "QcQd"), board="2h7s9hJsKh")
    other = made_hand(TO_THE_RIVER, (200, 200), holes=("AhKd", "3c4c"), board="2h7s9hJs5d")
    first, second = (
        cases_of(hand, [0])[["context", "traits", "action", "size", "cards"]] for hand in (one, other)
    )
    assert (first == second).tolist() == [True, True, True, False]
    assert first["action"].tolist() == [RAISE, RAISE, CALL, CALL]
    assert first["size"].tolist() == [1, 0.5, 0, 0]


def test_a_fold_scores_nothing_and_a_steal_the_pot():
    cases = learnt(made_hand("raise 6, call, check, bet 6, fold", (200, 200)))
    assert cases[["action", "result"]].tolist()[-2:] == [(RAISE, 1), (FOLD, 0)]


def test_an_all_in_scores_its_equity_whoever_wins():
    holes, boards = ("KcKd", "AcAd"), ("2h7s9hJsKh", "2h7s9hJs3d")
    calls = [learnt(made_hand("all-in, call", (20, 20), holes=holes, board=board))[1] for board in boards]
    share = tf.equity("AcAd", "KcKd").equity[0]
    assert [float(case["result"]) for case in calls] == pytest.approx([(40 * share - 18) / 40] * 2, abs=1e-3)


def test_a_lucky_river_is_taken_out_of_earlier_results():
    checks = "call, " + ", ".join(["check"] * 7)
    results = cases_of(made_hand(checks, (200, 200), holes=("3h4h", "QcQd"), board="2hTs9hJsKh"), [0])[
        "result"
    ]
    assert results[-1] == 1
    assert results[-2] < 0.4


def test_luck_averages_zero():
    hole, flop = Hole.parse("Ah5h"), Cards.parse("Qh9h3c")
    turns = [swing(hole, Cards((*flop, card))) for card in set(range(52)) - {*hole, *flop}]
    assert np.mean(turns) == pytest.approx(0, abs=1e-12)
    assert max(turns) > 0.3
    flops = random.Random(1).sample(list(combinations(set(range(52)) - set(hole), 3)), 1500)
    assert np.mean([swing(hole, Cards(cards)) for cards in flops]) == pytest.approx(0, abs=0.015)


def test_hands_known_only_from_a_showdown_are_kept_apart():
    hand = made_hand("fold, raise 6, call, all-in, call", (200,) * 3)
    assert set(learnt(hand)["pool"]) == {TAUGHT}
    cases = learnt(seen_from(hand, 1))
    assert set(cases[["player", "pool"]].tolist()) == {(b"SB", TAUGHT), (b"BB", SHOWN)}
    both = np.concatenate([cases, learnt(seen_from(hand, 2))])
    assert both[retained(both, 100)]["pool"].tolist() == [TAUGHT] * len(cases)


def pools(*hands):
    return [set(cases[["player", "pool"]].tolist()) for cases in learn(hands)]


def test_cards_mucked_at_a_showdown_are_kept_apart_too():
    hand = seen_from(made_hand("fold, raise 6, call, all-in, call", (200,) * 3), 1)
    mucked = replace(hand, players=tuple(player._replace(showed=False) for player in hand.players))
    assert pools(mucked) == [{(b"SB", TAUGHT)}, {(b"BB", SHOWN)}]


def test_the_other_hands_tell_whether_a_log_gives_more_than_showdowns():
    showdown, steal = (made_hand(actions, (200, 200)) for actions in ("all-in, call", "raise 6, fold"))
    small, big = (player.name.encode() for player in showdown.players)
    both, own = {(small, TAUGHT), (big, TAUGHT)}, [{(small, TAUGHT)}, {(big, SHOWN)}]
    assert pools(showdown, steal, showdown) == [both] * 3
    assert pools(replace(showdown, hero=0), replace(steal, hero=0)) == [both] * 2
    assert pools(seen_from(showdown, 0)) == own
    assert pools(steal, seen_from(steal, 0), seen_from(showdown, 0))[2:] == own
    watched = replace(seen_from(steal, None), hero=None)
    assert pools(showdown, watched) == [{(small, SHOWN), (big, SHOWN)}]
    assert score([showdown, watched], starter()).shown == 2


def test_advice_from_shown_hands_is_doubted():
    hand = made_hand("call, check, bet 2, fold", (200, 200))
    hand = replace(hand, setup=replace(hand.setup, limit="fixed-limit"))
    result = score([hand], CaseBase(np.repeat(cases_of(hand, (0, 1), SHOWN), 5), "test"))
    assert (result.total("doubted"), result.total("abstained")) == (4, 0)


def test_any_hand_gives_sound_cases():
    rng = random.Random(3)
    cases = np.concatenate([learnt(random_hand(rng, number)) for number in range(60)])
    assert len(set(cases["key"])) == len(cases) > 100
    assert np.isfinite(cases["result"]).all()
    assert not cases["size"][cases["action"] != RAISE].any()


def test_retention_thins_the_common_and_keeps_the_mix():
    cases = starter().cases.copy()
    cases["key"] = np.random.default_rng(1).integers(2**63, size=len(cases))
    kept = cases[retained(cases, 25_000)]
    assert len(kept) == 25_000
    shares = np.bincount(kept["context"]) / np.bincount(cases["context"])
    assert shares[1] < 0.3
    assert shares[7] > 0.95
    again = np.concatenate([kept, cases[::3]])
    assert retained(again, 25_000).tolist() == [True] * len(kept) + [False] * len(cases[::3])


def river_base(*groups):
    """Copies of one decision facing a bet, each group with its pool, action, result and count."""
    hand = made_hand(TO_THE_RIVER, (200, 200), holes=("AhKd", "QcQd"))
    cases = np.repeat(cases_of(hand, [0])[-1:], sum(group[-1] for group in groups))
    for at, field in enumerate(("pool", "action", "result")):
        cases[field] = np.repeat([group[at] for group in groups], [group[-1] for group in groups])
    cases["size"] = 1
    return CaseBase(cases, "test")


def river_spot(bet=12, stack=200):
    actions = TO_THE_RIVER.replace("bet 12, call", f"bet {bet}")
    return tf.Spot.parse("AhKd", stacks=(stack, stack), blinds="1/2", actions=actions, board="2h7s9hJsKh")


def test_results_revise_the_mix_and_folding_often_does_not():
    def folds(*own):
        return consult(
            river_spot(), river_base((TAUGHT, FOLD, 0, 20), (TAUGHT, CALL, 0, 20), *own)
        ).verdict.mix[FOLD]

    assert folds() == folds((OWN, FOLD, 0, 40)) == pytest.approx(0.5, abs=0.01)
    assert folds((OWN, CALL, 0.75, 30)) < 0.2
    assert folds((OWN, CALL, -0.25, 30)) > 0.7


def test_a_fold_to_a_dearer_bet_is_partly_a_call():
    base = river_base((TAUGHT, FOLD, 0, 40))
    assert consult(river_spot(), base).verdict.mix == [1, 0, 0]
    assert consult(river_spot(bet=4), base).verdict.mix == pytest.approx([0.5, 0.5, 0], abs=0.02)


@pytest.mark.parametrize(
    "spot",
    [
        "AhKh | actions raise 3, call, all-in | board QhJhTh",
        "4c2d | actions raise 3, call, check, check, check, check, bet 4 | board AhKhQhJhTh",
    ],
)
def test_a_hand_that_nothing_beats_is_never_folded(spot):
    fold = advise(tf.Spot.parse(spot, stacks=(100, 100), blinds="0.5/1")).options[0]
    assert (fold.action.kind, fold.probability) == ("fold", 0)


def test_antes_are_no_reason_to_limp_with_junk():
    best = advise(tf.Spot.parse("7h2d", stacks=[100] * 10, blinds="0.5/1", ante=0.1)).best
    assert (best.action.kind, best.probability) == ("fold", 1)


@pytest.mark.parametrize(("bet", "stack", "to"), [(12, 200, 60), (8, 200, 48), (12, 90, 78)])
def test_a_size_is_scaled_to_the_pot_and_the_stack(bet, stack, to):
    spot = river_spot(bet, stack)
    answer = consult(spot, river_base((TAUGHT, RAISE, 0, 40)))
    assert options(spot, answer.source.recalled, answer.verdict.mix)[-1][:2] == (
        tf.Action("raise", to * spot.scale),
        1,
    )


def test_the_starter_base_comes_before_too_few_cases_and_before_shown_ones():
    base = river_base((TAUGHT, CALL, 0, 4), (SHOWN, CALL, 0, 40))
    assert consult(river_spot(), base).source.base is starter()


def test_advice_is_legal_and_the_same_from_many_threads():
    rng = random.Random(5)
    spots = [random_spot(rng) for _ in range(80)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(advise, spots))
    assert answers == list(map(advise, spots))
    assert sum(not advice.abstained for advice in answers) > 40
    for spot, advice in zip(spots, answers, strict=True):
        assert advice.abstained or sum(option.probability for option in advice.options) == pytest.approx(1)
        for option in advice.options:
            assert spot.table().act(option.action).action == option.action


def test_the_starter_base_plays_aces_and_folds_junk():
    table = {"stacks": [100] * 6, "blinds": "0.5/1"}
    aces, junk = (advise(tf.Spot.parse(cards, **table)) for cards in ("AhAd", "7h2d"))
    assert (aces.best.action.kind, junk.best.action.kind, aces.doubt) == ("raise", "fold", "")
    assert "In the 40 most similar spots" in aces.reasons[1]
    assert sum(reason.startswith("Case: ") for reason in aces.reasons) == 5
    unlike = advise(tf.Spot.parse("AhAd", limit="fixed-limit", **table))
    assert unlike.abstained or unlike.doubt


def test_pbot_slides_into_folding_and_cases_does_not():
    def folds(bot):
        curve = learning_curve([entrant(bot), *[entrant("simple")] * 5], 400, 100, 1, lambda _: None)
        return curve.good_folded[-1]

    assert folds("pbot") > 0.75
    assert folds(CasesBot(CaseBase(NO_CASES, ""))) < 0.5


def test_it_beats_a_maniac_and_a_seed_repeats():
    assert tf.match(["cases:starter", "raise"], hands=120, seed=1, strict=True).results[0].interval[0] > 0
    first, second = (tf.match(["cases", "random"], hands=20, seed=2, strict=True) for _ in range(2))
    assert first == second


def test_a_few_pluribus_hands_predict_others_better_than_checking_or_folding(corpus):
    hands = list(islice(scan([corpus / "hands/phh/pluribus.tar.gz"]), 320))
    base = CaseBase(learnt(*hands[:240]), "test")
    result = score(hands[240:], base)
    assert result.share("agreed") > result.share("passive") + 0.1
    assert result.learnt == 0


def test_a_decision_at_an_empty_pot_makes_no_case():
    spot = tf.Spot.parse("AhKh | stacks 9 9 | blinds 0/0 | bet-sizes 2/4")
    table = spot.table()
    table.act(table.bet_or_raise(2))
    table.act(tf.Action("fold"))
    players = (Player("a", 1, spot.hole), Player("b", 2, tf.Hole.parse("7c2d")))
    hand = tf.Hand(
        id="1",
        site="arena",
        setup=spot.setup,
        players=players,
        moves=tuple(table.moves),
        boards=(),
        net=(0, 0),
    )
    assert [case["player"] for cases in learn([hand]) for case in cases] == [b"b"]
