"""Drills: questions from a player's mistakes, variations of them, and random push/fold spots."""

from typing import Literal, get_args

Source = Literal["mistakes", "example", "pushfold"]
SOURCES: tuple[Source, ...] = get_args(Source)

Prizes = Literal["mixed", "chips", "icm"]
