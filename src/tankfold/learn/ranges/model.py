"""A trained model, and what it makes of a player's actions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b, sha256

import numpy as np

from tankfold.base.jit import Floats, Singles
from tankfold.base.plural import counted
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_OF, COMBOS
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.setup import Setup
from tankfold.learn.ranges.holdings import Boards, preflop_features
from tankfold.learn.ranges.network import ILLEGAL, Layer, Network, activations, log_chances
from tankfold.learn.ranges.situations import NO_SIZE, WIDTH, Step, game_of, steps

# With fewer examples than these, the networks would only be guessing.
FEWEST_PLAYERS = 500
FEWEST_KNOWN = 250  # players whose cards were seen; without them, hidden hands are fitted to nothing
FEWEST_ACTIONS = 20

_ONE_OF_EACH = np.unique(CLASS_OF, return_index=True)[1]


@dataclass(frozen=True, eq=False, kw_only=True)
class RangeModel:
    preflop: Network
    postflop: Network
    hands: int  # that it was trained on
    players: int  # who acted in those hands
    known: int  # of them, those whose cards the logs give
    games: dict[str, int]  # players, by `game_of`
    actions: dict[str, int]  # by `Step.name`
    marks: frozenset[bytes] = frozenset()  # of the training hands; they are not saved

    @cached_property
    def digest(self) -> str:
        arrays = [array.tobytes() for layer in (*self.preflop, *self.postflop) for array in layer]
        return sha256(b"".join(arrays) + ascii((self.hands, self.games, self.actions)).encode()).hexdigest()

    def evidence(self, step: Step) -> Floats:
        """For each combination, the log of the chance that it acts so."""
        first, *rest = self.postflop if step.street else self.preflop
        hands = _on_board(step.board) if step.street else preflop_features()[_ONE_OF_EACH]
        biases = np.array(step.seen, np.float32) @ first.weights[:WIDTH] + first.biases
        outputs = activations([Layer(first.weights[WIDTH:], biases), *rest], hands)[-1]
        kinds, sizes = log_chances(outputs, np.where(step.legal, 0, ILLEGAL).astype(np.float32))
        logs: Floats = kinds[step.kind].astype(np.float64)
        if step.size != NO_SIZE:
            count = self.actions.get(step.name, 0)
            logs += sizes[step.size] * (count / (count + FEWEST_ACTIONS))
        return logs if step.street else logs[CLASS_OF]

    def range_after(self, taken: Iterable[Step], gone: Iterable[int]) -> Range:
        """The hands without the cards that are `gone`, weighted so that the likeliest has 1."""
        return weighted(sum(map(self.evidence, taken), np.zeros(len(COMBOS))), gone)

    def doubt(self, setup: Setup, moves: Sequence[Move], board: Cards, seat: int) -> str:
        """Why its reading of this seat is not to be trusted, if there is a reason."""
        if (count := self.games.get(game := game_of(setup, seat), 0)) < FEWEST_PLAYERS:
            return f"it has seen {'too little' if count else 'nothing'} of this game ({game})"
        if self.known < FEWEST_KNOWN:
            return f"it has seen the cards of only {counted(self.known, 'player')}, and needs {FEWEST_KNOWN}"
        for step in steps(setup, moves, board):
            if step.seat == seat and self.actions.get(step.name, 0) < FEWEST_ACTIONS:
                play = f"{positions(setup)[seat]}'s {STREETS[step.street]} play"
                return f"it has hardly seen the like of the {play}"
        return ""


def mark_of(hand: Hand) -> bytes:
    """The same for two copies of a hand."""
    holes = [sorted(player.hole or ()) for player in hand.players]
    return blake2b(ascii((hand.id, holes, hand.boards, hand.moves)).encode(), digest_size=8).digest()


def weighted(logs: Floats, gone: Iterable[int]) -> Range:
    is_gone = np.zeros(52, bool)
    is_gone[list(gone)] = True
    logs = np.where(is_gone[COMBOS[:, 0]] | is_gone[COMBOS[:, 1]], -np.inf, logs.clip(logs.max() - 500))
    return Range(np.exp(logs - logs.max()))


@lru_cache(maxsize=16)
def _on_board(board: Cards) -> Singles:
    return Boards([board]).features(np.zeros(len(COMBOS), np.int64), np.arange(len(COMBOS)))
