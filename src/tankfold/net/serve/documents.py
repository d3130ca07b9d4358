"""The JSON of ADVISE and ADVICE."""

import json
from typing import Any, NamedTuple

from tankfold.base.amounts import to_units
from tankfold.base.errors import InputError, quote
from tankfold.game.action import Action
from tankfold.game.advice import Advice, Option

_TYPES: dict[str, tuple[type, ...]] = {
    "spot": (str,),
    "advisor": (str,),
    "versus": (str,),
    "budget": (int, float),
}
_PLAIN = ("advisor", "unit", "scale", "margin")


class Question(NamedTuple):
    spot: str
    advisor: str | None = None
    versus: str | None = None
    budget: float | None = None


def read_question(text: str) -> Question:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"ADVISE holds no JSON: {error}") from None
    if not isinstance(document, dict) or document.get("spot") is None:
        raise InputError('ADVISE needs a JSON object with a "spot"')
    for name, value in document.items():
        if name not in _TYPES:
            raise InputError(f"ADVISE has no field {quote(name)}; it has {', '.join(_TYPES)}")
        if value is not None and type(value) not in _TYPES[name]:
            raise InputError(f"the {name} must be {'a number' if name == 'budget' else 'text'}")
    return Question(**document)


def write_advice(advice: Advice) -> str:
    """The fields of `advise --json` but the ranges, and each amount in whole chips as well."""
    actions = [
        {"action": kind, "to": to_units(to, advice.scale), "chips": to, "probability": probability, "ev": ev}
        for (kind, to), probability, ev, _ in advice.options
    ]
    texts = {"reasons": advice.reasons, "assumptions": advice.assumptions, "doubt": advice.doubt or None}
    document = {name: getattr(advice, name) for name in _PLAIN} | {"actions": actions} | texts
    return json.dumps(document, allow_nan=False, default=lambda number: number.item())  # for NumPy's


def read_advice(text: str) -> Advice:
    try:
        document: dict[str, Any] = json.loads(text)
        return Advice(
            options=tuple(
                Option(Action(one["action"], one["chips"]), one["probability"], one["ev"])
                for one in document["actions"]
            ),
            reasons=tuple(document["reasons"]),
            assumptions=tuple(document["assumptions"]),
            doubt=document["doubt"] or "",
            **{name: document[name] for name in _PLAIN},
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"the server's answer is no advice: {quote(text)}") from None
