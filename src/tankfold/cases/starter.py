"""The cases that come with Tankfold. `scripts/build_cases.py` has its bots play them."""

from functools import cache
from importlib.resources import files

from tankfold.cases.case import unpack
from tankfold.cases.recall import CaseBase

STARTER = "the starter base"


@cache
def starter() -> CaseBase:
    return CaseBase(unpack([(files("tankfold.cases") / "starter.cases").read_bytes()], STARTER), STARTER)
