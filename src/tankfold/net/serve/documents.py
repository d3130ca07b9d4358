"""The JSON of ADVISE and ADVICE."""

import json
from math import isfinite
from types import NoneType
from typing import Any, NamedTuple, get_args

from tankfold.base.amounts import to_units
from tankfold.base.errors import InputError, quote
from tankfold.game.action import Action, ActionKind
from tankfold.game.advice import Advice, Option, Unit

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
        document = _load(text)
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
        document = _load(text)
        advice = Advice(
            options=tuple(map(_option, document["actions"])),
            reasons=tuple(_typed(line, str) for line in _typed(document["reasons"], list)),
            assumptions=tuple(_typed(line, str) for line in _typed(document["assumptions"], list)),
            doubt=_typed(document["doubt"] or "", str),
            advisor=_typed(document["advisor"], str),
            unit=document["unit"],
            scale=_typed(document["scale"], int),
            margin=_typed(document["margin"], int, float),
        )
        if advice.unit not in get_args(Unit) or advice.scale < 1:
            raise ValueError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"the server's answer is no advice: {quote(text)}") from None
    return advice


def _option(fields: dict[str, Any]) -> Option:
    action, probability = Action(fields["action"], _typed(fields["chips"], int)), fields["probability"]
    if action.kind not in get_args(ActionKind) or action.to < 0 or not 0 <= probability <= 1 + 1e-6:
        raise ValueError
    return Option(action, probability, _typed(fields["ev"], int, float, NoneType))


def _typed(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError
    return value


def _load(text: str) -> Any:
    """Python's reader alone would take NaN and Infinity, and numbers beyond any float."""

    def finite(number: str) -> str:
        if not isfinite(float(number)):
            raise ValueError(f"{quote(number)} is not a finite number")
        return number

    return json.loads(
        text,
        parse_constant=finite,
        parse_float=lambda n: float(finite(n)),
        parse_int=lambda n: int(finite(n)),
    )
