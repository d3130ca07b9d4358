"""What a tree may look at: the paper's two counts, or all that the actor could know."""

from typing import NamedTuple

from tankfold.cards.card import RANKS
from tankfold.features.holding import MADE
from tankfold.game.action import STREETS
from tankfold.mining.engine import literal
from tankfold.mining.table import ActionTable

UNKNOWN = -1  # below every known value
_ALWAYS = 0.99  # a few damaged hands must not cost a player all cards


class Predictor(NamedTuple):
    words: str
    formula: str
    levels: tuple[str, ...] = ()  # the names of the values 0, 1, ...; a yes or no has two whole phrases
    is_whole: bool = True

    def sides(self, threshold: float) -> tuple[str, str]:
        """The two branches of a split, in words."""
        last = int(threshold)
        if threshold < 0:
            return f"{self.words}: none or unknown", f"{self.words}: known"
        if len(self.levels) == 2:
            return self.levels[0], self.levels[1]
        if self.levels:
            return f"{self.words}: {_span(self.levels[: last + 1])}", (
                f"{self.words}: {_span(self.levels[last + 1 :])}"
            )
        if self.is_whole:
            return f"{self.words} {'≤' if last else '='} {last}", f"{self.words} ≥ {last + 1}"
        shown = f"{float(f'{threshold:.3g}'):g}"
        return f"{self.words} ≤ {shown}", f"{self.words} > {shown}"


def _span(levels: tuple[str, ...]) -> str:
    return " or ".join(levels) if len(levels) < 3 else f"{levels[0]} to {levels[-1]}"


def _flag(formula: str, no: str, yes: str) -> Predictor:
    return Predictor(yes, formula, (no, yes))


def _size(words: str, formula: str) -> Predictor:
    return Predictor(words, formula, is_whole=False)


def index_of(column: str, values: tuple[str, ...]) -> str:
    cases = " ".join(f"WHEN {literal(value)} THEN {at}" for at, value in enumerate(values))
    return f"(CASE {column} {cases} END)"


PAPER = (Predictor("players in", "activeplayers"), Predictor("players out", "inactiveplayers"))

_PLAY = (
    Predictor("street", index_of("phase", STREETS), STREETS),
    _flag("facing_bet", "free to check", "facing a bet"),
    Predictor("bets and raises", "raises"),
    Predictor("calls", "calls"),
    Predictor("earlier bets and raises", "earlier_raises"),
    Predictor("players all-in", "allins"),
    Predictor("players behind", "behind"),
    _flag("acted", "first turn on the street", "has acted on the street"),
    _flag("initiative", "did not lead the street before", "led the street before"),
    _flag("coalesce(previous = 'check', false)", "did not last check", "last checked"),
    _flag("coalesce(previous IN ('bet', 'raise'), false)", "did not last bet or raise", "last bet or raised"),
    _flag("position IN ('SB', 'BB')", "not in a blind", "in a blind"),
    _flag("betting = 'fixed-limit'", "not fixed-limit", "fixed-limit"),
    _flag("tournament", "cash game", "tournament"),
    _flag("coalesce(wet, false)", "no wet board", "wet board"),
)
_DEPTH = "effective_stack / big_blind"  # rounded below, so that more rows are alike
_MONEY = (
    _size("pot in bb", "pot / big_blind"),
    _size("call in bb", "to_call / big_blind"),
    _size("call / pot", "to_call / nullif(pot, 0)"),
    _size("invested in bb", "invested / big_blind"),
    _size("effective stack in bb", f"round(least({_DEPTH}, 200), -({_DEPTH} >= 25)::INT)"),
)
_FIRST, _SECOND = (f"strpos('{RANKS}', hand{card}val) - 1" for card in (1, 2))
_CARDS = (
    Predictor("higher card", f"greatest({_FIRST}, {_SECOND})", tuple(RANKS)),
    Predictor("lower card", f"least({_FIRST}, {_SECOND})", tuple(RANKS)),
    _flag("hand1val = hand2val", "no pocket pair", "pocket pair"),
    _flag("hand1suit = hand2suit", "offsuit", "suited"),
    Predictor("made hand", index_of("made", MADE), MADE),
    _flag("flush_draw", "no flush draw", "flush draw"),
    Predictor("straight ranks", "straight_ranks"),
)


def rich(table: ActionTable) -> tuple[Predictor, ...]:
    """Whether a log has a value can give away what happened later, so such values are withheld.

    Cards seen at a showdown say that the player did not fold: they count only for sources that show every
    card, and for the log's own player if it has them in folded hands too. A lost bet size says that the bet
    was raised: amounts count only for sources that lose none.
    """
    sources = table.rows(
        "SELECT site || betting, count(hole) = count(*), count(pot) = count(*) FROM everything GROUP BY ALL"
    )
    with_cards, with_money = (
        f"list_contains([{', '.join(literal(row[0]) for row in sources if row[at])}], site || betting)"
        for at in (1, 2)
    )
    patchy = table.rows(
        "SELECT hash(site, player) FROM everything WHERE hero GROUP BY ALL"
        f" HAVING count(hole) < {_ALWAYS} * count(*)"
    )
    own = f"hero AND NOT list_contains({[key for (key,) in patchy]}::UBIGINT[], hash(site, player))"
    guarded = [(with_money, _MONEY), (f"{own} OR {with_cards}", _CARDS)]
    return (
        *PAPER,
        *_PLAY,
        *(p._replace(formula=f"if({test}, {p.formula}, NULL)") for test, some in guarded for p in some),
    )
