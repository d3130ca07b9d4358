"""What a rule can tell the player to do."""

import re
from typing import Literal, NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.game.action import Action
from tankfold.game.spot import Spot

Kind = Literal["fold", "check", "call", "all-in", "min", "bb", "x", "%", "abstain"]

_PLAIN: dict[str, Kind] = {
    **dict.fromkeys(("raise", "all-in", "allin", "push", "shove", "raiseall-in", "betall-in"), "all-in"),
    **dict.fromkeys(("call", "limp"), "call"),
    **dict.fromkeys(("raisemin", "betmin", "minraise"), "min"),
    "fold": "fold",
    "check": "check",
    "abstain": "abstain",
}
_SIZED = re.compile(r"(?:bet|raise)(?:to)?([0-9]{1,6}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})?(bb|x|%|%pot|pot)")


class Conclusion(NamedTuple):
    kind: Kind
    size: float = 0

    def action(self, spot: Spot) -> Action | None:
        """A size is moved into the legal limits. Where no raise is allowed, a raise is a call."""
        level = max(spot.bets)
        match self.kind:
            case "abstain":
                return None
            case "fold" | "check":
                return spot.check_or_fold()
            case "call":
                return spot.check_or_call()
            case "all-in":
                return spot.all_in()
            case "bb":
                chips = self.size * spot.setup.bet_sizes[0]
            case "x":
                chips = self.size * (level or spot.setup.bet_sizes[0])
            case "%":
                chips = level + self.size / 100 * (spot.pot + spot.to_call)
            case "min":
                chips = 0
        return spot.raise_to(round(chips))


def parse_conclusion(text: str) -> Conclusion:
    word = "".join(text.lower().split())
    if word in _PLAIN:
        return Conclusion(_PLAIN[word])
    found = _SIZED.fullmatch(word)
    if found and found[2] == "pot":
        return Conclusion("%", 100 * float(found[1] or 1))
    if found and float(found[1] or 0):
        kinds: dict[str, Kind] = {"bb": "bb", "x": "x"}
        return Conclusion(kinds.get(found[2], "%"), float(found[1]))
    if re.fullmatch(r"(?:bet|raise)(?:to)?(?:[0-9.].{0,12})?", word):
        raise InputError(
            f"{quote(text)} needs a size above 0 with its unit, like 2.5BB, 3x or 66%, then a `;`"
        )
    raise InputError(
        f"{quote(text)} is not a conclusion; start a rule with Raise, Raise 2.5BB, Bet 66%, Call, Check, "
        "Fold, Abstain or `Fact: NAME`, then a `;`"
    )
