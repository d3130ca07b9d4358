"""Rules as text. They can include the shipped strategies and no other file."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field, StringConstraints

from tankfold.base.amounts import to_units
from tankfold.game.action import ActionKind
from tankfold.game.spot import Spot
from tankfold.study.wording import action_text
from tankfold.web.api.spot.building import EXAMPLE
from tankfold.web.bodies import Body, Name, Text, new_router

if TYPE_CHECKING:
    from tankfold.expert.proof import Step
    from tankfold.expert.strategy import Strategy

router = new_router("spot")

MOST_SHOWN = 500  # problems, and steps of a proof

RuleText = Annotated[
    str,
    StringConstraints(max_length=1_000_000),
    Field(description="The text of a rule file", examples=["Raise; Preflop, [22+, A2s+]\nInclude: deep"]),
]


class RuleDraft(Body):
    rules: RuleText
    spot: Text | None = Field(default=None, description="A spot for them to answer", examples=[EXAMPLE])


class RuleProblem(BaseModel):
    kind: str = Field(description="`error` keeps the rules from loading. Others are warnings")
    file: str = Field(description="`rules` for the text itself, or else an included strategy")
    line: int
    text: str


class ProofStep(BaseModel):
    depth: int = Field(description="The steps that follow at a greater depth are its reasons")
    text: str
    holds: bool
    note: str
    file: str | None
    line: int | None


class Why(BaseModel):
    """As `tankfold rules why --json`."""

    action: ActionKind | None
    to: float | None
    text: str | None
    proof: list[ProofStep]
    closest: list[list[ProofStep]]


class Quantity(BaseModel):
    names: list[str]
    meaning: str
    words: list[str]
    value: str | None


class CheckedRules(BaseModel):
    rules: int | None = Field(description="How many, if they load")
    problems: list[RuleProblem]
    problem_count: int = Field(description="With those that are not listed")
    why: Why | None


class Glossary(BaseModel):
    """As `tankfold rules facts --json`."""

    quantities: list[Quantity]
    facts: dict[str, str]


class ShippedRules(BaseModel):
    text: str


@router.post("/rules/check")
def check_rules(draft: RuleDraft) -> CheckedRules:
    """Check rules as they are typed, and prove their answer to a spot."""
    from tankfold.expert.checking import check_text

    spot = None if draft.spot is None else Spot.parse(draft.spot)
    strategy, problems = check_text(draft.rules)
    problems.sort(key=lambda problem: problem.line.file != "rules")
    return CheckedRules(
        rules=strategy.graph.rules if strategy else None,
        problems=[RuleProblem.model_validate(problem.document()) for problem in problems[:MOST_SHOWN]],
        problem_count=len(problems),
        why=why(strategy, spot) if strategy and spot else None,
    )


@router.get("/rules/facts")
def list_rule_facts(spot: Text | None = None) -> Glossary:
    """What rules can test, with the values in a spot if one is given."""
    from tankfold.expert.glossary import quantities
    from tankfold.expert.quantities import FACTS

    rows = quantities(None if spot is None else Spot.parse(spot))
    return Glossary.model_validate({"quantities": rows, "facts": FACTS})


@router.get("/rules/show")
def show_rules(name: Name = "basic") -> ShippedRules:
    """A shipped strategy: always-fold, basic, sit-and-go, or its parts pushfold and deep."""
    from tankfold.expert.source import find

    return ShippedRules(text=find(name, None).read_text(encoding="utf-8"))


def why(strategy: "Strategy", spot: Spot) -> Why:
    verdict = strategy.decide(spot)
    action = verdict.action
    return Why(
        action=action.kind if action else None,
        to=to_units(action.to, spot.scale) if action else None,
        text=action_text(spot, action) if action else None,
        proof=_tree(verdict.proof()),
        closest=list(map(_tree, verdict.near_misses())),
    )


def _tree(steps: Iterator["Step"]) -> list[ProofStep]:
    shown = [ProofStep.model_validate(step.document()) for step in islice(steps, MOST_SHOWN)]
    if next(steps, None):
        note = f"only the first {MOST_SHOWN} steps are given"
        shown.append(ProofStep(depth=1, text="...", holds=shown[0].holds, note=note, file=None, line=None))
    return shown
