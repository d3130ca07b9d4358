"""Lines of play as text, such as `check, bet 50, call, 7h, check`, and where they lead in the tree."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tankfold.base.amounts import to_chips
from tankfold.base.errors import InputError, quote
from tankfold.cards.card import NAMES, Cards, plain_text, require_distinct
from tankfold.game.action import MAX_ACTIONS, parse_actions
from tankfold.solve.postflop.spec import PLAYERS, RIVER, STREETS, Size, Spec
from tankfold.solve.postflop.tree import CLOSED, FOLDED, Node, Round, total_for

ANY_CARD = -1

_CARD = re.compile(r"\[?[2-9tjqka][cdhs]\]?")


class Position(NamedTuple):
    """A node of the tree on a certain run-out."""

    depth: int = 0  # streets since the root
    round: int = 0
    node: int = 0
    dealt: tuple[int, ...] = ()


class Lines:
    def __init__(self, spec: Spec, streets: list[list[Round]]) -> None:
        self.spec, self.streets = spec, streets

    def round_at(self, position: Position) -> Round:
        return self.streets[position.depth][position.round]

    def node_at(self, position: Position) -> Node:
        return self.round_at(position).nodes[position.node]

    def next_round(self, position: Position) -> int:
        """The round that follows a CLOSED node."""
        before = self.streets[position.depth][: position.round]
        return sum(len(round_.endings) for round_ in before) + self.node_at(position).first

    def follow(self, line: str, *, any_card: bool = False) -> list[Position]:
        """Every position from the root to the end of the line. With `any_card`, `*` stands for each card."""
        tokens = [token.strip() for token in re.split(r"[,;/\n]", line) if token.strip()]
        if len(tokens) > MAX_ACTIONS:
            raise InputError(f"a line of {len(tokens):,} steps is above the limit of {MAX_ACTIONS:,}")
        path = [Position()]
        for number, token in enumerate(tokens, 1):
            here, node = path[-1], self.node_at(path[-1])
            try:
                if node.actions:
                    path.append(here._replace(node=node.first + self.choose(here, token)))
                else:
                    path.append(self._deal(here, token, any_card))
            except InputError as error:
                raise InputError(f"step {number} of the line {quote(line)}: {error}") from None
        return path

    def text(self, path: list[Position]) -> str:
        """The line that `follow` followed, written in full."""
        return ", ".join(self._step(*pair) for pair in pairwise(path))

    def _step(self, here: Position, following: Position) -> str:
        node = self.node_at(here)
        if node.actions:
            return node.actions[following.node - node.first].text(self.spec.scale)
        return "*" if following.dealt[-1] == ANY_CARD else NAMES[following.dealt[-1]]

    def choose(self, position: Position, text: str) -> int:
        """Which of the node's actions this is. A size is a street total, or a percentage of the pot."""
        node, sunk = self.node_at(position), self.round_at(position).start.sunk
        options = ", ".join(action.text(self.spec.scale) for action in node.actions)
        refusal = InputError(f"{PLAYERS[node.player]} cannot {quote(text)} here; the tree has {options}")
        try:
            (typed,) = parse_actions(text.removesuffix("%"))
        except ValueError:
            raise refusal from None
        to = None if typed.amount is None else to_chips(typed.amount, self.spec.scale)
        if typed.amount is not None and text.endswith("%"):
            own, faced = node.totals[node.player], node.totals[1 - node.player]
            to = total_for(self.spec, Size("percent", Fraction(typed.amount)), sunk, own, faced)
        if typed.kind == "all-in":
            kinds, to = {"bet", "raise", "call"}, self.spec.stack - sunk if to is None else to
        else:
            kinds = {"bet", "raise"} if typed.kind in ("bet", "raise") else {typed.kind}
        found = [
            at for at, action in enumerate(node.actions) if action.kind in kinds and to in (None, action.to)
        ]
        if len(found) != 1:
            raise refusal
        return found[0]

    def _deal(self, here: Position, token: str, any_card: bool) -> Position:
        node, street = self.node_at(here), self.spec.street + here.depth
        if node.player == FOLDED or (node.player == CLOSED and street == RIVER):
            raise InputError(f"the hand is over before {quote(token)}")
        if any_card and token.lower() in ("*", "any"):
            card = ANY_CARD
        elif _CARD.fullmatch(plain_text(token)):
            (card,) = Cards.parse(token)
            require_distinct(self.spec.board, set(here.dealt) - {ANY_CARD}, [card])
        else:
            hint = ", or * for every card" if any_card else ""
            raise InputError(f"the {STREETS[street + 1]} card comes next, like 7h{hint}; not {quote(token)}")
        return Position(here.depth + 1, self.next_round(here), 0, (*here.dealt, card))
