"""Grading an answer, saving it, and the feedback in words."""

from typing import NamedTuple

from tankfold.game.action import Action
from tankfold.store import drills
from tankfold.store.database import Place, create_store
from tankfold.study import wording
from tankfold.study.drills.asking import Question
from tankfold.study.drills.exercise import Exercise, is_correct
from tankfold.study.drills.mistakes import MISSED, entry_for
from tankfold.study.drills.schedule import Schedule, after, wait_text
from tankfold.study.grading import Judgement


class Feedback(NamedTuple):
    judgement: Judgement
    due: float | None  # when the spot comes back, if it does
    remarks: list[str]  # on where it came from, and on its schedule

    @property
    def correct(self) -> bool:
        return is_correct(self.judgement)

    @property
    def headline(self) -> str:
        judged = self.judgement
        if judged.verdict == "best":
            return f"Right: {wording.action_text(judged.spot, judged.played)}."
        if judged.verdict == "close":
            best = wording.action_text(judged.spot, judged.best)
            return f"Right: about as good as the best play, {best}."
        return f"Wrong: {wording.cost(judged)}; {wording.instead(judged)}."


def answer(question: Question, action: Action, now: float, db: Place) -> Feedback:
    """Only the first answer to a question counts. A later one gets the feedback on the first."""
    exercise = question.exercise
    judged = exercise.judge(action)
    with create_store(db) as database, database.writing() as connection:
        saved = drills.schedule_of(connection, exercise.card)
        schedule = saved and Schedule(*saved)
        if first := drills.answer_to(connection, question.id):
            judged = exercise.judge(next(one for one in exercise.actions if _typed(exercise, one) == first))
        else:
            correct, is_made = is_correct(judged), question.why in ("variation", "random")
            drills.record(connection, question.id, now, question.kind, _typed(exercise, action), correct)
            if is_made and not correct:
                drills.put(connection, [entry_for(exercise, question.source, MISSED, judged.loss)])
            if not (is_made and correct):
                schedule = after(schedule, correct, now)
                drills.reschedule(connection, exercise.card, *schedule)
    returns = [f"This spot comes back {wait_text(schedule.due - now)}."] if schedule else []
    return Feedback(judged, schedule.due if schedule else None, [*_history(exercise), *returns])


def _typed(exercise: Exercise, action: Action) -> str:
    return action.text(exercise.spot.scale)


def _history(exercise: Exercise) -> list[str]:
    if exercise.played is not None:
        return [f"Played in hand {exercise.hand}: {wording.action_text(exercise.spot, exercise.played)}."]
    return [f"Varied from hand {exercise.hand}."] if exercise.hand else []
