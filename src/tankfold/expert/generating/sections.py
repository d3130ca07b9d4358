"""The sections of a generated strategy: which decisions each covers, and what its rules may ask about."""

from typing import NamedTuple

from tankfold.expert.generating.tables import Decision

SCOPE, FIRST_IN, ONE_IN, SEVERAL_IN = "Short stacks", "First in short", "One shove", "Several shoves"

# These leave out what no section fits: a last opponent who is all-in from posting, and a big blind who
# shoves over a straddle. The closing Fold rules would throw away any hand there.
SITUATIONS = {
    FIRST_IN: "Unopened, players behind >= 1, all-ins = 0 OR players behind >= 2",
    ONE_IN: "Facing all-in, raisers = 1, raiser players behind >= 1",
    SEVERAL_IN: "Facing all-in, raisers >= 2",
}

# Rules compare a quantity only with multiples of its step, which a person can remember.
STEPS = {
    "effective stack": 0.1,
    "average stack behind": 0.25,
    "raiser effective stack": 0.5,
    "m": 0.25,
    "pot odds": 0.5,
    "to call": 0.5,
    "antes": 0.05,
    "players behind": 1,
    "raiser players behind": 1,
    "players": 1,
    "stack": 0.5,
    "raiser stack": 0.5,
    "largest stack behind": 0.5,
    "shortest stack behind": 0.5,
}

_SEATS = {
    1: ("SB", "the small blind"),
    2: ("BTN", "the button"),
    3: ("CO", "the cutoff"),
    4: ("HJ", "the hijack"),
    5: ("LJ", "the lojack, or the first seat of six"),
}


class Section(NamedTuple):
    """Sorts in the order of the file."""

    antes: bool | None  # None where the strategy does not part tables by their antes
    is_table: bool  # more than two players
    all_ins: int
    behind: int  # players behind the first to go in, where that sets the section; otherwise 0

    @classmethod
    def of(cls, decision: Decision, players: int, antes: bool | None) -> "Section":
        all_ins, first = len(decision.all_in), min(decision.all_in, default=decision.seat)
        return cls(antes, players > 2, all_ins, players - 1 - first if all_ins < 2 else 0)

    @property
    def name(self) -> str:
        if self.all_ins == 2:
            name = "Facing several"
        elif not self.is_table:
            name = "Heads-up facing SB" if self.all_ins else "Heads-up first in"
        else:
            name = f"Facing {self._seat[0]}" if self.all_ins else f"{self._seat[0]} first in"
        return name + " with antes" * bool(self.antes)

    @property
    def title(self) -> str:
        if self.all_ins == 2:
            title = "Two or more players are in, and you call or fold"
        elif self.all_ins:
            title = f"Facing an all-in from {self._seat[1]}"
        else:
            title = f"First in from {self._seat[1]}"
        return title + ", heads-up" * (not self.is_table) + ", with antes" * bool(self.antes)

    @property
    def conditions(self) -> list[str]:
        conditions = [list(SITUATIONS)[self.all_ins]]
        if self.is_table and self.behind:
            conditions.append(f"{'raiser ' * self.all_ins}players behind = {self.behind}")
        if self.behind == 1:
            conditions.append("players > 2" if self.is_table else "players = 2")
        if self.antes is not None:
            conditions.append("antes > 0" if self.antes else "antes = 0")
        return conditions

    def quantities(self, *, antes: bool, prizes: bool) -> tuple[str, ...]:
        """Few, so that rules stay short. More of them matched hardly more decisions."""
        names: tuple[str, ...]
        if self.behind == 1:
            names = ("effective stack",)
        elif not self.all_ins:
            names = ("m", "average stack behind") if antes else ("average stack behind",)
        else:
            names = ("pot odds", "players behind", "raiser effective stack")
            names = names if self.behind else (*names, "raiser players behind", "to call")
        if prizes and self.is_table:  # who covers whom now counts, and so do those who have folded
            others = ("raiser stack",) if self.all_ins else ("largest stack behind", "shortest stack behind")
            names = ("players", *names, "stack", *others)
        return (*names, "antes") if antes else names

    @property
    def _seat(self) -> tuple[str, str]:
        return _SEATS.get(
            self.behind, (f"EP{self.behind}", f"an early seat with {self.behind} players behind")
        )
