"""What the quantities of a spot are worked out from. Amounts are in big blinds."""

from functools import cached_property

from tankfold.features.holding import Holding, holding
from tankfold.features.position import positions, turn_after_flop
from tankfold.features.price import pot_within
from tankfold.features.texture import Texture, texture
from tankfold.game.spot import Spot

BIG_BLIND = 6  # the paper's number for that seat; those before it count down, below 1 at a large table
RATINGS = ("random", "regular", "weak limper", "good limper")
COLOURS = {
    **dict.fromkeys(("orange", "lime", "green", "cyan", "dark blue", "white"), 1),
    **dict.fromkeys(("grey", "gray"), 2),
    "purple": 3,
}
_RATING_OF = COLOURS | {name: number for number, name in enumerate(RATINGS)}


class Situation:
    def __init__(self, spot: Spot) -> None:
        self.spot, self.seat = spot, spot.seat
        self.blind = spot.setup.bet_sizes[0]
        self.starts = [stack / self.blind for stack in spot.setup.stacks_in_play]
        self.stacks, self.bets, self.opponents = spot.stacks, spot.bets, spot.opponents
        self.low, self.high = sorted(card >> 2 for card in spot.hole)

    @cached_property
    def entries(self) -> dict[int, int]:
        """What each opponent who chose to enter and is still in put in before the flop, by first entry."""
        return {
            seat: action.to
            for seat, street, action, _ in self.spot.moves
            if not street and action.to and seat in self.opponents
        }

    @cached_property
    def raisers(self) -> list[int]:
        """As in the paper, everyone with more than the blind in, so also who called a raise."""
        blind = max((post.chips for post in self.spot.setup.posts if post.kind == "straddle"), default=0)
        above = (m.seat for m in self.spot.moves if not m.street and m.action.to > max(blind, self.blind))
        return [seat for seat in dict.fromkeys(above) if seat in self.opponents]

    @cached_property
    def limpers(self) -> list[int]:
        return [seat for seat in self.entries if seat not in self.raisers]

    @cached_property
    def behind(self) -> list[int]:
        """The opponents with chips who have not yet acted on this street."""
        acted = {move.seat for move in self.spot.moves if move.street == self.spot.street}
        return [seat for seat in self.opponents if self.stacks[seat] and seat not in acted]

    @cached_property
    def stacks_behind(self) -> list[float]:
        return [min(self.starts[seat], self.starts[self.seat]) for seat in self.behind]

    @cached_property
    def aggressors(self) -> list[int]:
        """Who bet or raised on this street, in order."""
        return [m.seat for m in self.spot.moves if m.street == self.spot.street and m.action.is_aggressive]

    @cached_property
    def antes(self) -> float:
        posts = self.spot.setup.posts
        return sum(chips for _, kind, chips in posts if kind in ("ante", "table-ante")) / self.blind

    @cached_property
    def holding(self) -> Holding:
        return holding(self.spot.hole, self.spot.board)

    @cached_property
    def texture(self) -> Texture:
        return texture(self.spot.board)

    @property
    def effective(self) -> float:
        return min(self.starts[self.seat], max(self.starts[seat] for seat in self.opponents))

    @property
    def first_pot(self) -> float:
        return sum(post.chips for post in self.spot.setup.posts) / self.blind or 1

    @property
    def pot_odds(self) -> float:
        call = self.spot.to_call
        return call and 100 * call / (
            pot_within(self.spot.pot, self.bets, self.bets[self.seat] + call) + call
        )

    @property
    def stack_to_pot(self) -> float:
        deepest = max(self.stacks[seat] + self.bets[seat] for seat in self.opponents) - self.bets[self.seat]
        return max(0, min(self.stacks[self.seat], deepest)) / max(1, self.spot.pot)

    @property
    def faces_all_in(self) -> bool:
        """Whether a call would put in the player's last chip, or match an opponent's."""
        call, most = self.spot.to_call, max(self.bets)
        matched = (self.bets[seat] == most and not self.stacks[seat] for seat in self.opponents)
        return bool(call) and (call >= self.stacks[self.seat] or any(matched))

    @property
    def in_position(self) -> bool:
        setup = self.spot.setup
        own = turn_after_flop(setup, self.seat)
        return all(turn_after_flop(setup, seat) < own for seat in self.opponents if self.stacks[seat])

    @property
    def has_initiative(self) -> bool:
        """Whether the last bet or raise of an earlier street was the player's."""
        earlier = [m.seat for m in self.spot.moves if m.street < self.spot.street and m.action.is_aggressive]
        return earlier[-1:] == [self.seat]

    @property
    def rated(self) -> int:
        """The opponent who matters most: the bettor, the first raiser or limper, or else the last to act."""
        bettors = [seat for seat in self.aggressors if seat in self.opponents and self.spot.street]
        return (bettors[-1:] or self.raisers or self.limpers or self.opponents[-1:])[0]

    def position(self, seat: int) -> int:
        last = len(self.starts) - 1
        no_small_blind = last > 1 and self.spot.setup.button == last - 1
        return BIG_BLIND - (last - seat) - (no_small_blind and seat != last)

    def early_position(self, seat: int) -> int | None:
        """0 for UTG, 1 for UTG+1, and None for a seat with another name."""
        return seat if positions(self.spot.setup)[seat].startswith("UTG") else None

    def rating(self, seat: int) -> int:
        label = self.spot.labels[seat] if self.spot.labels else ""
        return _RATING_OF.get(" ".join(label.lower().replace("-", " ").split()).removesuffix(" player"), 0)
