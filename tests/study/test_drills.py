"""Questions, and their grades."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from drilling import CONTEXT, ask, own_hand, reply, write_mistakes
from made_hands import made_hand

import tankfold as tf
from tankfold.formats.reading import read_hands
from tankfold.formats.writing import write_hands
from tankfold.game.action import Action
from tankfold.game.advice import Advice, Option, abstain
from tankfold.study.drills.dealing import Tables, deal
from tankfold.study.drills.exercise import Exercise, is_correct, pack, unpack
from tankfold.study.drills.mistakes import add_review
from tankfold.study.drills.schedule import DAY, HOUR, Schedule, after, wait_text
from tankfold.study.drills.variations import vary, with_stacks
from tankfold.study.example import FILES
from tankfold.study.grading import Choice, grade
from tankfold.study.payouts import Stakes

FOLD, CALL, PUSH = Action("fold"), Action("call", 200), Action("raise", 2000)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "store.sqlite"


@cache
def any_hand():
    return read_hands(*FILES).hands[0]


def check_graded_as_a_review(exercise):
    for action in exercise.actions:
        choice = Choice(any_hand(), Stakes(exercise.spot.payouts), exercise.spot, action)
        reviewed, drilled = grade(choice, CONTEXT, abstain("solver", "unused")), exercise.judge(action)
        assert (drilled.verdict, drilled.loss, drilled.best) == (
            reviewed.verdict,
            reviewed.loss,
            reviewed.best,
        )


def first_question(hand, db, **options):
    write_hands([hand], db.with_name("hand.txt"), to="pokerstars")
    assert add_review(tf.review(db.with_name("hand.txt"), threads=1, **options), "mistakes", db) == (1, 1)
    return ask(db)


def test_the_gaps_grow_and_a_wrong_answer_starts_again():
    schedule, now, gaps = None, 0, []
    for _ in range(6):
        schedule = after(schedule, True, now)
        gaps.append(wait_text(schedule.due - now))
        assert after(schedule, True, schedule.due - 1) == schedule
        now = schedule.due
    assert gaps == ["in 1 day", *(f"in {days} days" for days in (3, 7, 21, 60, 60))]
    assert after(schedule, False, 5) == Schedule(0, 605)
    assert after(None, True, 0).due == DAY - 4 * HOUR


@pytest.mark.parametrize(
    ("options", "right"),
    [
        ([Option(FOLD, 0, 1900), Option(PUSH, 1, 1904)], [FOLD, PUSH]),  # within the margin
        ([Option(FOLD, 0, 1900), Option(PUSH, 1, 1906)], [PUSH]),
        ([Option(FOLD, 0.05), Option(CALL, 0.2), Option(PUSH, 0.75)], [CALL, PUSH]),  # in the mix
    ],
)
def test_close_and_mixed_answers_are_right(options, right):
    spot = tf.Spot.parse("Kh4d", stacks="2000,2000", blinds="100/200")
    exercise = Exercise(spot=spot, advice=Advice(advisor="any", options=tuple(options), margin=5))
    assert [action for action in exercise.actions if is_correct(exercise.judge(action))] == right
    with pytest.raises(tf.InputError, match="not one of this question's actions"):
        exercise.judge(Action("raise", 400))


def test_random_spots_suit_the_tables_and_lie_on_both_sides_of_the_edge():
    rng, tables = Random(1), Tables.parse("2", "8-12", None)
    dealt = [deal(tables, rng) for _ in range(12)]
    assert all(tables.take(one.spot) and one.can_be_missed for one in dealt)
    assert {one.advice.best.action.kind for one in dealt} == {"fold", "call", "raise"}
    gaps = sorted(abs(one.advice.options[0].ev - one.advice.options[1].ev) for one in dealt)
    assert gaps[len(gaps) // 2] < 0.5 * 200
    for_prizes = deal(Tables.parse("2-3", "10", "icm"), rng)
    spot = for_prizes.spot
    assert (len(spot.stacks), spot.setup.stacks[spot.seat], for_prizes.advice.unit) == (3, 2000, "prize")
    for one in (dealt[0], for_prizes):
        check_graded_as_a_review(one)


def test_mistakes_come_costliest_first_and_then_their_variations(db, tmp_path):
    review = tf.review(write_mistakes(tmp_path / "hands.txt"), budget=0)
    assert [add_review(review, "mistakes", db) for _ in range(2)] == [(2, 2), (2, 0)]
    for decision in review.decisions[:2]:
        question = ask(db)
        assert (question.why, question.exercise.spot) == ("new", decision.spot)
        assert question.exercise.judge(decision.played).loss == decision.loss
        reply(question, db, rightly=True)
    varied = [ask(db, seed=seed) for seed in range(6)]
    assert {question.why for question in varied} == {"variation"}
    assert len({question.exercise.spot.setup.stacks for question in varied}) > 1
    for question in varied:
        check_graded_as_a_review(question.exercise)


def test_a_short_stacks_small_raise_is_asked_as_push_or_fold(db):
    exercise = first_question(own_hand("1", "7c2d", "raise 400, fold", stack=3000), db).exercise
    assert (exercise.played, exercise.actions) == (Action("raise", 400), [FOLD, Action("raise", 3000)])
    check_graded_as_a_review(exercise)


def test_a_charts_variations_are_answered_by_the_chart_that_graded(db):
    original = first_question(own_hand("1", "AcKd", "fold", stack=20_000), db).exercise
    assert original.judge(FOLD).verdict == "off-chart"
    varied = list(filter(None, (vary(original, CONTEXT, Random(seed)) for seed in range(10))))
    assert {"fold", "raise"} <= {one.advice.best.action.kind for one in varied}
    for one in varied:
        assert unpack(pack(one)).spot == one.spot != original.spot
        check_graded_as_a_review(one)
    by_other_charts = replace(original.advice, options=(Option(FOLD, 0), Option(CALL, 1)))
    assert vary(replace(original, advice=by_other_charts), CONTEXT, Random(1)) is None


def test_a_mistake_after_the_flop_is_solved_again_for_another_hand(db):
    actions = "raise 600, call, bet 1400, fold"
    fields = {"hero": 0, "site": "pokerstars", "holes": ("9c9d", "QsQd"), "blinds": "100/200"}
    hand = made_hand(actions, (6000, 2000), **fields)
    review = tf.review(write_mistakes(db.with_name("hand.txt"), hand), threads=1, budget=1)
    add_review(review, "mistakes", db)
    original = ask(db, kind="FLOP").exercise
    assert [original.judge(action).verdict for action in original.actions] == ["mistake", "best"]
    varied = next(filter(None, (vary(original, CONTEXT, Random(seed)) for seed in range(5))))
    assert (varied.advice.advisor, varied.spot.moves) == ("solver", original.spot.moves)
    assert (
        varied.advice.options
        == tf.advise(varied.spot, budget=1, threads=1).options
        != original.advice.options
    )


def test_other_stacks_keep_the_story_or_give_nothing():
    shove = tf.Spot.parse("AhKd", stacks="1000,3000,2000", blinds="100/200", actions="all-in, call")
    assert [move.action.to for move in with_stacks(shove, 1.5).moves] == [1500, 1500]
    assert (
        with_stacks(tf.Spot.parse("AhKd", stacks="1000,2000", blinds="100/200", actions="raise 700"), 0.6)
        is None
    )
