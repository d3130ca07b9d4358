"""Spot files: the JSON that describes a game to solve. `docs/solver.md` lists the fields."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path
from typing import Any

from tankfold.base.amounts import parse_amount, scale_for, to_chips
from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Cards, parse_board
from tankfold.cards.ranges import Range
from tankfold.formats.text import read_text
from tankfold.solve.postflop.spec import STREETS, Lock, Size, Sizing, Spec

VERSION = 1  # a file without a `version` is version 1
MAX_BYTES, MAX_SIZES, MAX_LOCKS = 20_000_000, 50, 1000

Document = dict[str, Any]

USUAL_TREE: Document = {
    "flop": {"bet_pct": [50], "raise_pct": [75], "max_raises": 1},
    "turn": {"bet_pct": [75], "raise_pct": [75], "max_raises": 1, "donk_pct": []},
    "river": {"bet_pct": [75], "raise_pct": [75], "max_raises": 1, "donk_pct": []},
}

_NEEDED = ("oop_range", "ip_range", "board", "pot", "stack")
_PERCENTS = ("add_allin_pct", "force_allin_pct", "rake_pct")
_FIELDS = (*_NEEDED, *_PERCENTS, "tree", "rake_cap", "locks", "version", "name", "comment")
_LISTS = ("bet_pct", "raise_pct", "donk_pct")
_SIDES = ("oop", "ip")
_ALL_IN = ("allin", "a", "jam", "shove", "push")


def read_spot(source: str | Path | Mapping[str, Any] | None, fields: Mapping[str, Any]) -> Document:
    """A spot's fields, with those of `fields` that are not None in their place."""
    given = read_document({name: value for name, value in fields.items() if value is not None})
    return given if source is None else read_document(source) | given


def read_document(source: str | Path | Mapping[str, Any]) -> Document:
    """A copy of the fields, as JSON can hold them."""
    if isinstance(source, Mapping):
        try:
            return {str(name): _plain(value) for name, value in source.items()}
        except RecursionError:
            raise InputError("the spot's fields are nested too deeply") from None
    return parse_document(read_text(Path(source), MAX_BYTES), str(source))


def parse_document(text: str, source: str) -> Document:
    """`source` names the text in a refusal."""
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {error.lineno}, column {error.colno}: not JSON ({_fault(error)})"
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not a spot file: {error}") from None
    return _object(document, source)


def _fault(error: json.JSONDecodeError) -> str:
    """The usual slips by name, since the parser says only what it expected."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not before and not rest:
        return "the file is empty"
    if before.endswith(",") and rest.startswith(("}", "]")):
        return f"remove the comma before the {rest[0]}"
    if rest.startswith(("//", "/*", "#")):
        return 'it cannot have comments; use a field "comment"'
    if rest.startswith("```"):
        return "remove the ``` lines around it"
    if rest.startswith(("'", "\u201c", "\u2018", "\u201e")):
        return 'text needs plain double quotes: "'
    return error.msg


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return read_document(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Cards | Range):
        return [_plain(part) for part in value]
    return value if value is None or type(value) in (bool, int, float) else str(value)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    document: Document = {}
    for name, value in pairs:
        if name in document:
            raise InputError(f"the field {quote(name)} is given twice")
        document[name] = value
    return document


def parse_spec(document: Document) -> Spec:
    if str(document.get("version", VERSION)) != str(VERSION):
        raise InputError(
            f"this spot is in format version {quote(str(document['version']))}; only {VERSION} is known"
        )
    fields = _object(document, "a spot", _FIELDS)
    if missing := [name for name in _NEEDED if name not in fields]:
        raise InputError(f"the spot lacks {', '.join(missing)}")
    board = parse_board(_text(fields["board"], "board"))
    if not board:
        raise InputError("board: the solver starts on a flop, turn or river, so it needs 3 to 5 cards")
    sides = list(_sizing_fields(fields.get("tree", USUAL_TREE), len(board) - 3))
    amounts = {
        name: parse_amount(str(fields[name]), name) for name in ("pot", "stack", "rake_cap") if name in fields
    }
    in_chips = [
        amount
        for where, side in sides
        for name in _LISTS
        for kind, amount in _sizes(side.get(name, []), f"{where}.{name}")
        if kind == "chips"
    ]
    scale = scale_for([amounts["pot"], amounts["stack"], *in_chips])
    percents = {
        name: Fraction(parse_amount(str(fields.get(name, 0)), name, shares=True)) for name in _PERCENTS
    }
    if percents["rake_pct"] >= 100:
        raise InputError("rake_pct must be below 100")
    if not to_chips(amounts["pot"], scale):
        raise InputError("pot must be above 0")
    sizings = [_sizing(side, where, scale) for where, side in sides]
    return Spec(
        ranges=(_range(fields["oop_range"], "oop_range"), _range(fields["ip_range"], "ip_range")),
        board=board,
        pot=to_chips(amounts["pot"], scale),
        stack=to_chips(amounts["stack"], scale),
        sizings=tuple(zip(sizings[::2], sizings[1::2], strict=True)),
        scale=scale,
        add_all_in=percents["add_allin_pct"],
        force_all_in=percents["force_allin_pct"],
        rake=percents["rake_pct"],
        rake_cap=Fraction(amounts["rake_cap"]) * scale if "rake_cap" in amounts else None,
        locks=_locks(fields.get("locks", [])),
    )


def _object(value: object, where: str, known: Iterable[str] | None = None) -> Document:
    """Fields that are null count as absent."""
    if not isinstance(value, dict):
        raise InputError(f"{where} must be an object in {{ }}, not {quote(json.dumps(value))}")
    for name in value if known is not None else ():
        if name not in (names := list(known or ())):
            close = get_close_matches(name[:100].lower(), names, 1)
            hint = f"did you mean {close[0]}?" if close else f"it can have {', '.join(names)}"
            raise InputError(f"{where} has an unknown field {quote(name)}; {hint}")
    return {name: field for name, field in value.items() if field is not None}


def _text(value: object, where: str) -> str:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return ",".join(value)
    if not isinstance(value, str):
        raise InputError(f"{where} must be text in quotes, not {quote(json.dumps(value))}")
    return value


def _range(value: object, where: str) -> Range:
    text = _text(value, where)
    try:
        return Range.parse(text)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _sizing_fields(tree: object, first: int) -> Iterator[tuple[str, Document]]:
    """For each street and player in turn. A player's own fields take the place of the street's."""
    streets = _object(tree, "tree", STREETS)
    for number, name in enumerate(STREETS):
        if number >= first and name not in streets:
            raise InputError(f'tree lacks the {name}; for a street without betting, write "{name}": {{}}')
        street = _object(streets.get(name, {}), f"tree.{name}", (*_LISTS, "max_raises", *_SIDES))
        for side in _SIDES:
            yield (
                f"tree.{name}",
                street | _object(street.get(side, {}), f"tree.{name}.{side}", (*_LISTS, "max_raises")),
            )


def _sizing(fields: Document, where: str, scale: int) -> Sizing:
    bets, raises, donks = (
        tuple(
            Size(kind, Fraction(amount) * (scale if kind == "chips" else 1))
            for kind, amount in _sizes(fields.get(name, []), f"{where}.{name}")
        )
        for name in _LISTS
    )
    if any(size.kind == "times" for size in bets + donks):
        raise InputError(f"{where}: a multiple such as 2.5x is for raises only")
    most = parse_amount(str(fields["max_raises"]), f"{where}.max_raises") if "max_raises" in fields else None
    if most and most % 1:
        raise InputError(f"{where}.max_raises: {most} is not a whole number")
    return Sizing(bets, raises, donks if "donk_pct" in fields else None, None if most is None else int(most))


def _sizes(value: object, where: str) -> list[tuple[Any, Decimal]]:
    if isinstance(value, str):
        value = re.split(r"[\s,;]+", re.sub(r"(?i)(?<=all)[- ](?=in)| (?=%)", "", value).strip(" ,"))
    texts = [
        re.sub(r"(?<=all)[- ]| (?=%)", "", str(size).strip().lower())
        for size in (value if isinstance(value, list) else [value])
    ]
    if len(texts) > MAX_SIZES:
        raise InputError(f"{where} has {len(texts):,} sizes, above the limit of {MAX_SIZES}")
    return [_size(text, where) for text in texts if text not in ("", "none")]


def _size(text: str, where: str) -> tuple[str, Decimal]:
    if text in _ALL_IN:
        return "all-in", Decimal(0)
    kind = {"x": "times", "c": "chips"}.get(text[-1], "percent")
    try:
        amount = parse_amount(text.removesuffix("%") if kind == "percent" else text[:-1], where)
    except InputError:
        amount = Decimal(0)
    if amount <= (kind == "times"):
        raise InputError(
            f"{where}: {quote(text)} is not a size; write a percentage of the pot, 2.5x, 20c or allin"
        )
    if kind == "percent" and amount < 1:
        raise InputError(
            f"{where}: sizes are percentages of the pot, from 1 up; for half of it write 50, not 0.5"
        )
    return kind, amount


def _locks(value: object) -> tuple[Lock, ...]:
    if not isinstance(value, list) or len(value) > MAX_LOCKS:
        raise InputError(f"locks must be a list in [ ] of at most {MAX_LOCKS:,}")
    locks = []
    for number, entry in enumerate(value, 1):
        where = f"lock {number}"
        fields = _object(entry, where, ("line", "strategy", "rest"))
        given = _object(fields.get("strategy", {}), f"the strategy of {where}")
        if not given and not fields.get("rest"):
            raise InputError(f"{where} fixes nothing; give it a strategy, a rest, or both")
        strategy = tuple(
            (action, _range(hands, f"{where}, {quote(action)}")) for action, hands in given.items()
        )
        locks.append(
            Lock(_text(fields.get("line", ""), where), strategy, _text(fields.get("rest", ""), where))
        )
    return tuple(locks)
