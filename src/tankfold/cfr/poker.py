"""Kuhn and Leduc poker. A state is the cards dealt and the betting."""

from tankfold.cfr.protocol import CHANCE

State = tuple[tuple[str, ...], str]


def _deal(deck: tuple[str, ...], dealt: tuple[str, ...]) -> dict[str, float]:
    return {card: 1 / (len(deck) - len(dealt)) for card in deck if card not in dealt}


class Kuhn:
    """Three cards, an ante of 1, and one bet of 1. To pass after a bet is to fold."""

    def start(self) -> State:
        return (), ""

    def player(self, state: State) -> int | str | None:
        cards, bets = state
        return CHANCE if len(cards) < 2 else len(bets) % 2 if bets in ("", "p", "b", "pb") else None

    def chances(self, state: State) -> dict[str, float]:
        return _deal(("J", "Q", "K"), state[0])

    def actions(self, state: State) -> tuple[str, ...]:
        return "pass", "bet"

    def play(self, state: State, action: str) -> State:
        cards, bets = state
        return ((*cards, action), bets) if len(cards) < 2 else (cards, bets + action[0])

    def view(self, state: State) -> str:
        cards, bets = state
        return f"{cards[len(bets) % 2]} {bets}".strip()

    def payoff(self, state: State) -> float:
        cards, bets = state
        if bets.endswith("bp"):
            return 1 if bets == "bp" else -1
        return (2 if "b" in bets else 1) * (1 if "JQK".index(cards[0]) > "JQK".index(cards[1]) else -1)


class Leduc:
    """Six cards, an ante of 1, and two rounds of up to two raises, of 2 and 4, around a common card."""

    def start(self) -> State:
        return (), ""

    def player(self, state: State) -> int | str | None:
        cards, bets = state
        now = bets.rpartition("/")[2]
        is_settled = len(now) > 1 and now.endswith("c")
        if now.endswith("f") or (is_settled and len(cards) == 3):
            return None
        return CHANCE if len(cards) < 2 or is_settled else len(now) % 2

    def chances(self, state: State) -> dict[str, float]:
        return _deal(("Js", "Jh", "Qs", "Qh", "Ks", "Kh"), state[0])

    def actions(self, state: State) -> tuple[str, ...]:
        raises = state[1].rpartition("/")[2].count("r")
        return ("fold",) * (raises > 0) + ("call",) + ("raise",) * (raises < 2)

    def play(self, state: State, action: str) -> State:
        cards, bets = state
        if action[0].isupper():
            return (*cards, action), bets + "/" * (len(cards) == 2)
        return cards, bets + action[0]

    def view(self, state: State) -> str:
        cards, bets = state
        return " ".join([cards[len(bets.rpartition("/")[2]) % 2], *cards[2:], bets]).strip()

    def payoff(self, state: State) -> float:
        cards, bets = state
        rounds = bets.split("/")
        stake = 1 + sum(size * moves.count("r") for size, moves in zip((2, 4), rounds, strict=False))
        if bets.endswith("f"):
            return (stake - 2 * len(rounds)) * (-1 if len(rounds[-1]) % 2 else 1)
        first, second = ((card[0] == cards[2][0], "JQK".index(card[0])) for card in cards[:2])
        return stake * ((first > second) - (first < second))
