"""Hands with known mistakes, and a pupil."""

from random import Random

from made_hands import made_hand

from tankfold.bots.advisors import Context
from tankfold.formats.writing import write_hands
from tankfold.study.drills.answering import answer
from tankfold.study.drills.asking import Course, next_question
from tankfold.study.drills.exercise import is_correct

CONTEXT = Context.load(None, None, 0, 1, None, None, None)
NOW = 1_700_000_000


def write_mistakes(path, *extra):
    """The hero folds aces and pushes 72o with 10 big blinds, and rightly folds 32o."""
    plays = [("AcAd", "fold"), ("7c2d", "all-in, fold"), ("3c2d", "fold")]
    hands = [own_hand(str(at), *play) for at, play in enumerate(plays, 1)]
    write_hands([*hands, *extra], path, to="pokerstars")
    return path


def own_hand(number, cards, actions, stack=2000):
    fields = {"id": number, "hero": 0, "site": "pokerstars", "names": ("Hero", "Bea")}
    return made_hand(actions, (stack, stack), blinds="100/200", holes=(cards, "QsQd"), **fields)


def ask(db, source="mistakes", now=NOW, seed=1, **course):
    return next_question(Course(source=source, **course), CONTEXT, Random(seed), now, db)


def reply(question, db, *, rightly, now=NOW):
    exercise = question.exercise
    action = next(action for action in exercise.actions if is_correct(exercise.judge(action)) == rightly)
    return answer(question, action, now, db)
