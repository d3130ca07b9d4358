"""What a player does, and its text."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from tankfold.base.amounts import parse_amount, show_chips
from tankfold.base.errors import InputError, quote

ActionKind = Literal["fold", "check", "call", "bet", "raise"]
STREETS = ("preflop", "flop", "turn", "river")
MAX_ACTIONS = 2000


class Action(NamedTuple):
    """`to` is the player's total for the street afterwards, in chips. It is 0 for a fold or a check."""

    kind: ActionKind
    to: int = 0

    def text(self, scale: int = 1) -> str:
        """As typed: `fold`, `call`, `raise 600`."""
        return f"{self.kind} {show_chips(self.to, scale)}" if self.is_aggressive else self.kind

    @property
    def is_aggressive(self) -> bool:
        return self.kind in ("bet", "raise")


class Move(NamedTuple):
    """An action that was played: by which seat, on which street (0 is preflop), and whether all-in."""

    seat: int
    street: int
    action: Action
    all_in: bool = False


TypedKind = ActionKind | Literal["all-in"]


class TypedAction(NamedTuple):
    kind: TypedKind
    amount: Decimal | None  # in the source's unit
    seat: int | None  # of a fold out of turn


_WORDS: dict[str, TypedKind] = {
    **dict.fromkeys(("fold", "f"), "fold"),
    **dict.fromkeys(("check", "x", "k"), "check"),
    **dict.fromkeys(("call", "limp", "c"), "call"),
    **dict.fromkeys(("bet", "b"), "bet"),
    **dict.fromkeys(("raise", "r"), "raise"),
    **dict.fromkeys(("allin", "shove", "push", "jam"), "all-in"),
}
_TYPED = re.compile(r"(?:seat ([0-9]{1,2}) (?=fold))?(all[- ]?in|[a-z]+?)s?(?: to)? ?([$€£]?[0-9.]\S*)?")


def parse_actions(text: str) -> list[TypedAction]:
    """Read `fold, raise 600, call, all-in`."""
    tokens = [token for token in re.split(r"[,;/\n]", text) if token.strip()]
    if len(tokens) > MAX_ACTIONS:
        raise InputError(f"{len(tokens):,} actions are more than the limit of {MAX_ACTIONS:,}")
    actions = []
    for token in tokens:
        found = _TYPED.fullmatch(" ".join(token[:100].lower().split()))
        kind = _WORDS.get(re.sub("[- ]", "", found[2])) if found else None
        if found is None or kind is None or (found[3] and kind in ("fold", "check")):
            raise InputError(
                f"{quote(token.strip())} is not an action; use fold, check, call, bet N, raise N or all-in"
            )
        amount = parse_amount(found[3], quote(token.strip())) if found[3] else None
        actions.append(TypedAction(kind, amount, int(found[1]) if found[1] else None))
    return actions
