"""Drills in the terminal: questions, answers, and the progress."""

import sys
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random
from typing import Literal

from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.bots.advisors import Context
from tankfold.cli.advice_view import print_bullets, print_options, setting
from tankfold.cli.grids import print_grids
from tankfold.cli.output import new_table, out, printable
from tankfold.cli.prompt import read_line
from tankfold.features.position import positions
from tankfold.game.action import Action, parse_actions
from tankfold.study import wording
from tankfold.study.drills.answering import Feedback, answer
from tankfold.study.drills.asking import WHY, Course, Question, next_question
from tankfold.study.drills.exercise import Exercise
from tankfold.study.drills.progress import Progress, progress
from tankfold.study.drills.schedule import wait_text

_LONGEST_LINE = 100
_QUIT = ("q", "quit", "exit")
_SOURCES = {"mistakes": "Your mistakes", "example": "The example", "pushfold": "Missed push/fold spots"}


def practise(course: Course, context: Context, rng: Random, most: int | None, db: str | None) -> None:
    """Each answer is saved as it is given, so the end of the input or Ctrl-C loses nothing."""
    results: list[bool] = []
    try:
        for number in count(1) if most is None else range(1, most + 1):
            question = next_question(course, context, rng, time.time(), db)
            _show_question(number, question)
            action = _read_action(question.exercise)
            if action == "stop":
                break
            if action == "skip":
                course = replace(course, skipped=course.skipped | {str(question.exercise.spot)})
                continue
            feedback = answer(question, action, time.time(), db)
            results.append(feedback.correct)
            _show_feedback(feedback)
            if number != most and not _goes_on(feedback):
                break
    finally:
        if results:
            out.print(f"\nThis time: {sum(results):,} of {len(results):,} right. The progress is saved.")
    if results:
        out.print(_totals(progress(time.time(), db)))


def show_progress(state: Progress, now: float) -> None:
    out.print(_totals(state) + "\n", style="bold")
    table = new_table("Source", ">Spots", ">New", ">Due", ">Learnt", "Next")
    for name, pile in state.sources.items():
        soonest = "now" if pile.due or pile.new else wait_text(pile.next_due - now) if pile.next_due else ""
        table.add_row(
            _SOURCES[name], *(f"{n:,}" for n in (pile.spots, pile.new, pile.due, pile.learnt)), soonest
        )
    out.print(table)
    if state.kinds:
        table = new_table("Kind of spot", ">Answers", ">Right", ">Due", ">Learnt")
        for one in state.kinds:
            share = f"{one.correct / one.answered:.0%}" if one.answered else ""
            table.add_row(
                one.kind, f"{one.answered:,}", share, f"{one.due:,}", f"{one.learnt:,}/{one.spots:,}"
            )
        out.print("", table)


def _totals(state: Progress) -> str:
    if not state.answered:
        return "No answers yet."
    return (
        f"In all: {counted(state.answered, 'answer')}, {state.correct / state.answered:.0%} right; "
        f"streak {state.streak:,}, best {state.best_streak:,}."
    )


def _show_question(number: int, question: Question) -> None:
    spot, currency = question.exercise.spot, question.exercise.currency
    out.print(f"\nQuestion {number:,}. {WHY[question.why]}", style="bold underline")
    out.print(setting(spot))
    stacks = (
        f"{name} {words.big_blinds(spot, stack).split()[0]}{' (you)' * (seat == spot.seat)}"
        for seat, (name, stack) in enumerate(zip(positions(spot.setup), spot.setup.stacks, strict=True))
    )
    out.print(f"Stacks at the start, in big blinds: {', '.join(stacks)}.")
    prizes = ", ".join(f"{prize:,.2f}".removesuffix(".00") for prize in spot.payouts)
    stakes = f" Prizes: {f'{prizes} {currency}'.strip()}." if prizes else ""
    out.print(printable(f"Pot {words.chips(spot, spot.pot)}.{stakes}"))
    for at, action in enumerate(question.exercise.actions, 1):
        out.print(f"  {at}) {wording.action_text(spot, action)}")


def _read_action(exercise: Exercise) -> Action | Literal["skip", "stop"]:
    numbers = f"1-{len(exercise.actions)}"
    while (line := read_line(f"Your play ({numbers}; s skips, q stops): ", _LONGEST_LINE)) is not None:
        text = line.strip().lower()
        if text in _QUIT:
            return "stop"
        if text in ("s", "skip"):
            return "skip"
        if len(meant := _meant(text, exercise)) == 1:
            return meant[0]
        if text:
            out.print(f"Only the actions listed can be graded here. Type {numbers}.")
    return "stop"


def _goes_on(feedback: Feedback) -> bool:
    """At a terminal the feedback stays until it is read. Its verdict may scroll away, so it is repeated."""
    if not sys.stdin.isatty():
        return True
    line = read_line(printable(f"\n{feedback.headline} Enter goes on, q stops: "), _LONGEST_LINE)
    return line is not None and line.strip().lower() not in _QUIT


def _meant(text: str, exercise: Exercise) -> list[Action]:
    """By number, as it is listed, or as actions are typed elsewhere: `f`, `call`, `push`, `bet 300`."""
    spot, actions = exercise.spot, exercise.actions
    for at, action in enumerate(actions, 1):
        if text in (str(at), wording.action_text(spot, action)):
            return [action]
    with suppress(InputError, ValueError):
        ((kind, amount, _),) = parse_actions({"a": "all-in", "p": "all-in"}.get(text, text))
        if kind == "all-in":
            return [action for action in actions if action == spot.all_in()]
        if kind in ("bet", "raise"):
            bets = [action for action in actions if action.is_aggressive]
            return [action for action in bets if amount is None or amount * spot.scale == action.to]
        wanted = spot.check_or_call().kind if kind == "call" else kind
        return [action for action in actions if action.kind == wanted]
    return []


def _show_feedback(feedback: Feedback) -> None:
    spot, advice = feedback.judgement.spot, feedback.judgement.advice
    out.print(printable(f"\n{feedback.headline}\n"), style="bold blue" if feedback.correct else "bold red")
    print_options(spot, advice)
    print_bullets(advice.reasons)
    out.print()
    print_grids(advice.ranges[:2], spot.hole.name)
    print_bullets(feedback.judgement.assumptions)
    if feedback.remarks:
        out.print(printable("\n" + " ".join(feedback.remarks)))
