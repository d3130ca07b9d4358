"""When a spot comes back: a ladder of growing gaps, from which a wrong answer falls to the bottom."""

from typing import NamedTuple

from tankfold.base.plural import counted

HOUR, DAY = 3600, 86_400
RETRY = 600
DAYS = (1, 3, 7, 21, 60)  # after one right answer in a row, two, and so on
LEARNT = 3  # right answers in a row

_SLACK = 4 * HOUR  # so that who practises each evening need not keep to the hour


class Schedule(NamedTuple):
    step: int  # right answers in a row, each given when the spot was due
    due: float  # seconds since 1970


def after(before: Schedule | None, correct: bool, now: float) -> Schedule:
    """A right answer ahead of time shows little, and moves nothing."""
    if not correct:
        return Schedule(0, now + RETRY)
    if before is not None and now < before.due:
        return before
    step = 1 if before is None else before.step + 1
    return Schedule(step, now + DAYS[min(step, len(DAYS)) - 1] * DAY - _SLACK)


def wait_text(seconds: float) -> str:
    """`in 3 days`."""
    if seconds <= 0:
        return "now"
    if seconds >= DAY - _SLACK - HOUR / 2:
        return f"in {counted(round(seconds / DAY), 'day')}"
    if seconds >= HOUR:
        return f"in {counted(round(seconds / HOUR), 'hour')}"
    return f"in {counted(max(1, round(seconds / 60)), 'minute')}"
